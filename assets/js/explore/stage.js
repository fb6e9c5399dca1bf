// Which cards are showing and how much room their plots have, and the requests that draw them.
pcaLab.stage = (() => {
  const { actions, spec } = pcaLab;
  const byId = (id) => document.getElementById(id);
  const searches = {};
  let tabsOfCards;
  let asked; // the last request to draw
  let postponed;
  let webgl;

  function sizes() {
    const plots = [...document.querySelectorAll(".card:not([hidden]) .plot")];
    return Object.fromEntries(
      plots.map((plot) => [plot.closest(".card").dataset.view, [plot.clientWidth, plot.clientHeight]]),
    );
  }

  function request() {
    webgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
    const font_size = pcaLab.isPresenting() ? 16 : 12;
    return {
      spec: spec.current(),
      sizes: sizes(),
      searches: { ...searches },
      dark: pcaLab.isDark(),
      font_size,
      webgl,
    };
  }

  // The cards are shown at once, rather than by a callback, so that the request can carry their sizes.
  function arrange(slugs) {
    const { tab, expanded } = spec.current().display;
    const stage = byId("stage");
    if (stage.dataset.tab !== tab) stage.scrollTop = 0;
    stage.dataset.tab = tab;
    stage.classList.toggle("single", slugs.length < 2);
    for (const card of stage.querySelectorAll(".card")) {
      const slug = card.dataset.view;
      card.hidden = !slugs.includes(slug);
      card.classList.toggle("expanded", slug === expanded);
      card.classList.toggle("filling", slug === expanded || slug === tab);
    }
  }

  const quick = new pcaLab.Line("draw", {
    answered({ shown, slow: more }) {
      arrange(shown);
      if (postponed || resized()) return draw();
      if (more) {
        // Resampling goes on while its result is still wanted, and the new request waits for it.
        if (fit(asked.spec) !== fit(slow.spec)) slow.cancel();
        slow.spec = asked.spec;
        slow.send(asked);
      } else slow.cancel();
      showWhetherBusy();
    },
    cancelled: () => actions.undo(),
  });
  const slow = new pcaLab.Line("slow", {
    answered: () => (resized() ? draw() : showWhetherBusy()),
    cancelled: () => slow.send({ ...asked, cancelled: true }),
  });
  const fit = (of) => of && JSON.stringify([of.dataset, of.metadata, of.recipe, of.display.tab]);

  function showWhetherBusy() {
    byId("stage").ariaBusy = Boolean(quick.busy || postponed || spec.waiting());
    byId("stage").classList.toggle("resampling", slow.busy);
  }

  function draw() {
    postponed = clearTimeout(postponed);
    asked = request();
    quick.send(asked);
    showWhetherBusy();
  }

  // A burst of changes, as from a slider, is drawn as the last answer arrives or soon after.
  function refresh() {
    if (!quick.busy) draw();
    else postponed ??= setTimeout(draw, 150);
  }

  function show({ display: { tab, expanded } }) {
    if (tab !== asked?.spec.display.tab || expanded !== asked.spec.display.expanded) {
      const slugs = Object.keys(tabsOfCards).filter((slug) => tabsOfCards[slug].includes(tab));
      arrange(slugs.includes(expanded) ? [expanded] : slugs);
    }
    refresh();
  }

  function narrow(control, text) {
    searches[control] = text;
    refresh();
  }

  // A little spare room is let be, or a caption that wraps could set two sizes alternating.
  const resized = () =>
    Object.entries(sizes()).some(([slug, size]) =>
      size.some((now, side) => {
        const spare = now - (asked.sizes[slug]?.[side] ?? 0);
        return spare < 0 || spare > 20;
      }),
    );

  function showOptions(card, open) {
    card.classList.toggle("open", open);
    card.querySelector("[data-action=options]").ariaExpanded = open;
  }
  actions.options = (button) => showOptions(button.closest(".card"), button.ariaExpanded !== "true");

  function onClick({ target }) {
    for (const card of document.querySelectorAll(".card.open")) {
      if (target.isConnected && !card.contains(target)) showOptions(card, false);
    }
    // Only dbc's own items close a menu, and ours are plain buttons.
    target
      .closest(".dropdown-menu.show :is(button)")
      ?.closest(".dropdown")
      .querySelector(".dropdown-toggle")
      .click();
  }

  function onKey({ key, target }) {
    if (key !== "Escape" || target.closest(".modal, .dropdown")) return;
    const card = document.querySelector(".card.open");
    if (card) showOptions(card, false);
    else if (spec.get("expanded")) spec.change({ expanded: null });
  }

  function start(setup) {
    tabsOfCards = setup.cards;
    const observer = new ResizeObserver(() => asked && !quick.busy && resized() && draw());
    for (const plot of document.querySelectorAll(".plot")) observer.observe(plot);
    for (const event of ["themechange", "presentchange"]) document.addEventListener(event, refresh);
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
  }

  return { narrow, request, show, showWhetherBusy, start };
})();

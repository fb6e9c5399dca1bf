// Which cards are showing and how much room their plots have, and the requests that draw them.
pcaLab.stage = (() => {
  const { actions, spec } = pcaLab;
  const byId = (id) => document.getElementById(id);
  const searches = {};
  const panes = {}; // the main one, and the open tab's
  const awaitingAnswers = [];
  let setup;
  let place = {};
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
      pixel_ratio: devicePixelRatio,
      touch: matchMedia("(pointer: coarse)").matches,
    };
  }

  // The cards are shown at once, rather than by a callback, so that the request can carry their sizes.
  function arrange(slugs, leading) {
    const { tab, expanded } = spec.current().display;
    const stage = byId("stage");
    if (stage.dataset.tab !== tab) stage.scrollTop = 0;
    stage.dataset.tab = tab;
    stage.ariaLabel = tab;
    for (const button of document.querySelectorAll("[role=tab]"))
      button.ariaSelected = button.dataset.tab === tab;
    stage.classList.toggle("single", slugs.length < 2);
    for (const card of stage.querySelectorAll(".card")) {
      const slug = card.dataset.view;
      card.hidden = !slugs.includes(slug);
      if (leading) card.classList.toggle("leading", leading.includes(slug));
      card.classList.toggle("expanded", slug === expanded);
      card.classList.toggle("filling", slug === expanded || (slug === tab && tab !== "scaling"));
    }
  }

  const open = () => Object.values(panes).filter(Boolean);
  const pane = (name) => new pcaLab.Pane(name, { drawn: arrange, progressed: showWhetherBusy });

  function refresh() {
    for (const pane of open()) pane.refresh();
  }

  function showWhetherBusy() {
    const busy = Boolean(spec.waiting() || place.mounting || open().some((pane) => pane.busy));
    byId("stage").ariaBusy = busy;
    if (!busy) for (const resume of awaitingAnswers.splice(0)) resume();
    byId("stage").classList.toggle(
      "resampling",
      open().some((pane) => pane.slow.busy),
    );
  }

  const drawn = () => new Promise((resume) => awaitingAnswers.push(resume)).then(pcaLab.painted);

  const resizing = new ResizeObserver(() => {
    for (const pane of open()) if (pane.asked && !pane.busy && pane.resized()) pane.draw();
  });

  async function show({ display: { tab, expanded } }) {
    if (tab === place.tab && expanded === place.expanded) return place.mounting || refresh();
    if (tab !== place.tab) {
      panes.tab?.close();
      panes.tab = tab in setup.panes ? pane(tab) : null;
      dash_clientside.set_props("open-tab", { children: structuredClone(setup.panes[tab] ?? []) });
    }
    const wanted = { tab, expanded, mounting: true };
    place = wanted;
    showWhetherBusy();
    const slugs = Object.keys(setup.cards).filter((slug) => setup.cards[slug].includes(tab));
    while (place === wanted && !slugs.every((slug) => byId(`${slug}-card`)))
      await new Promise((resume) => setTimeout(resume));
    if (place !== wanted) return;
    place.mounting = false;
    arrange(slugs.includes(expanded) ? [expanded] : slugs);
    resizing.disconnect();
    for (const plot of document.querySelectorAll(".plot")) resizing.observe(plot);
    refresh();
  }

  function narrow(control, text) {
    searches[control] = text;
    refresh();
  }

  function showOptions(card, open) {
    card.classList.toggle("open", open);
    card.querySelector("[data-action=options]").ariaExpanded = open;
  }
  actions.options = (button) => showOptions(button.closest(".card"), button.ariaExpanded !== "true");

  actions.saveGroup = (button) =>
    spec.change({ save_group: button.parentElement.querySelector("input").value });

  function onClick({ target }) {
    for (const card of document.querySelectorAll(".card.open")) {
      if (target.isConnected && !card.contains(target)) showOptions(card, false);
    }
    for (const help of document.querySelectorAll(".help[open]")) help.open = help.contains(target);
    // Only dbc's own items close a menu, and ours are plain buttons.
    target
      .closest(".dropdown-menu.show :is(button)")
      ?.closest(".dropdown")
      .querySelector(".dropdown-toggle")
      .click();
  }

  function onKey({ key, target }) {
    if (target.role === "tab") {
      const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[
        key
      ];
      if (!neighbour?.offsetParent) return;
      neighbour.focus();
      neighbour.click();
    }
    if (key !== "Escape" || target.closest(".modal, .dropdown")) return;
    const card = document.querySelector(".card.open");
    const help = document.querySelector(".help[open]");
    if (help) help.open = false;
    else if (card) showOptions(card, false);
    else if (spec.get("expanded")) spec.change({ expanded: null });
  }

  function start(given) {
    setup = given;
    panes.main = pane("main");
    for (const event of ["themechange", "presentchange"]) document.addEventListener(event, refresh);
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
  }

  return { drawn, narrow, request, show, showWhetherBusy, sizes, start };
})();

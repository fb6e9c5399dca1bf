// The browser holds a Spec and the changes made since. The server applies them, and answers with a Screen.
pcaLab.explore = (() => {
  "use strict";
  const { painter, say, element, Ticket } = pcaLab;
  const byId = (id) => document.getElementById(id);
  const state = { spec: null, changes: [], windows: {}, pages: {}, searches: {}, sizes: {} };
  let waiting = null; // the ticket of the only request whose answer will be painted
  let slow = null; // the same, for the slow view under way
  let slowQueue = [];
  let cancelled = false; // the slow views, until the next change
  let queued = false;

  // Calls `use` with the server's JSON, or the file that it sends, unless the ticket is closed by then.
  async function ask(route, ticket, more, use, refused = () => {}) {
    const request = { ...state, dark: pcaLab.isDark(), font_size: pcaLab.isPresenting() ? 16 : 12, ticket: ticket.id, ...more };
    const response = await pcaLab.post(`explore/${route}`, request, () => !ticket.closed);
    const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
    const failure = { refusal: `The server answered ${response.status} ${response.statusText}. Reload the page.` };
    const answer = name ? new File([await response.blob()], name) : await response.json().catch(() => failure);
    if (ticket.closed) return;
    ticket.close();
    if (!answer.refusal) return use(answer);
    say("refusal", answer.refusal);
    refused();
  }

  const settle = () => (byId("stage").ariaBusy = Boolean(waiting || queued));

  // A burst of changes, as from a slider, is sent as the last answer arrives or soon after.
  function refresh() {
    if (!waiting) return send();
    queued ||= setTimeout(send, 150);
  }

  function send() {
    clearTimeout(queued);
    queued = false;
    waiting?.close();
    waiting = new Ticket(byId("messages"), abandon);
    state.sizes = painter.sizes();
    settle();
    ask("screen", waiting, {}, receiveScreen, () => {
      [waiting, state.changes] = [null, []];
      settle();
    });
  }

  function abandon() {
    state.changes = [];
    send();
  }

  function change(settings) {
    state.changes.push(settings);
    [state.searches, cancelled] = [{}, false];
    say("refusal");
    if ("tab" in settings || "expanded" in settings) {
      // Showing the cards now lets the request carry their sizes.
      const tab = settings.tab ?? byId("stage").dataset.tab;
      const slugs = settings.expanded ? [settings.expanded] : byId(`${tab}-tab`).dataset.views.split(" ");
      const arriving = slugs.map((slug) => byId(`${slug}-card`)).filter((card) => card.hidden);
      for (const card of arriving) card.classList.add("arriving");
      painter.showCards(tab, slugs, settings.expanded);
    } else if (!["lasso", "selected", "case", "color", "labels", "ellipses"].some((name) => name in settings)) {
      state.windows = {};
    }
    refresh();
  }

  async function receiveScreen(screen) {
    if (queued) return send();
    waiting = null;
    const { spec } = screen;
    const refitted = painter.differs("fit", [spec.dataset, spec.metadata, spec.recipe]);
    const switched = painter.differs("dataset", spec.dataset) && state.spec;
    Object.assign(state, { spec, changes: [] });
    pcaLab.saveSpec(spec);
    if (screen.message) say("refusal", element("span", { innerHTML: screen.message }));
    painter.showCards(spec.display.tab, screen.shown, screen.shown.length === 1 && spec.display.expanded);
    painter.paintText(screen);
    for (const slug of screen.shown) {
      const { classList } = byId(`${slug}-card`);
      classList.toggle("zoomed", slug in state.windows);
      if (screen.slow.includes(slug)) classList.add("stale");
      else classList.remove("arriving");
    }
    if (switched && Object.keys(state.pages).length) return clearSearches();
    if (resized()) return send(); // the text that arrived has changed the plots' room

    // Resampling goes on where its result is still wanted, and the new request waits for it.
    if (slow && (refitted || !screen.slow.includes(slow.view))) slow.cancel();
    slow?.close();
    [slow, slowQueue] = [null, screen.slow];
    await painter.paintFigures(screen.figures, pcaLab.listenToPlot);
    settle();
    requestAnimationFrame(() => setTimeout(sendSlow));
  }

  function clearSearches() {
    for (const slug of Object.keys(state.pages)) painter.paintText({ html: {}, props: { [`${slug}-search`]: { value: "" } } });
    state.pages = {};
    send();
  }

  function sendSlow() {
    if (slow || waiting || !slowQueue.length) return;
    const view = slowQueue.shift();
    const card = byId(`${view}-card`);
    // A tab's slow views share their work, so cancelling one cancels them all.
    const giveUp = () => {
      const again = '<p class="needs">Cancelled. <button class="link" data-change="{}">Start again</button></p>';
      const figures = card.matches(".figure") ? { [view]: null } : {};
      cancelled = true;
      receiveSlow({ html: { [`${view}-content`]: again, [`${view}-caption`]: "" }, props: {}, figures });
    };
    slow = Object.assign(new Ticket(card.querySelector(".body"), giveUp), { view });
    if (cancelled) return slow.close(), giveUp();
    ask("slow", slow, { view }, receiveSlow, giveUp);
  }

  async function receiveSlow(screen) {
    const card = byId(`${slow.view}-card`);
    slow = null;
    if (waiting) return; // it shows the Spec before the one on its way
    painter.paintText(screen);
    await painter.paintFigures(screen.figures, pcaLab.listenToPlot);
    card.classList.remove("stale", "arriving");
    sendSlow();
  }

  // A little spare room is let be, or a caption that wraps could set two sizes alternating.
  const resized = () =>
    Object.entries(painter.sizes()).some(([slug, size]) =>
      size.some((now, side) => {
        const spare = now - (state.sizes[slug]?.[side] ?? 0);
        return spare < 0 || spare > 20;
      }),
    );

  function page(slug, paging) {
    state.pages[slug] = { ...state.pages[slug], ...paging };
    refresh();
  }

  function narrow(id, text) {
    state.searches[id] = text;
    refresh();
  }

  function zoom(slug, windows) {
    if (windows) state.windows[slug] = { ...state.windows[slug], ...windows };
    else delete state.windows[slug];
    painter.forget(`${slug}-plot`);
    refresh();
  }

  function openLink() {
    if (!location.hash.startsWith("#s=")) return refresh();
    change({ link: location.hash.slice(3) });
    history.replaceState(null, "", location.pathname); // from here on, a reload keeps the work
  }

  function start() {
    state.spec = pcaLab.savedSpec();
    pcaLab.acceptFiles();
    pcaLab.listenToPage();
    const { tab = "overview" } = state.spec?.display ?? {};
    painter.showCards(tab, byId(`${tab}-tab`).dataset.views.split(" "));
    const observer = new ResizeObserver(() => waiting || !resized() || refresh());
    for (const plot of document.querySelectorAll(".plot")) observer.observe(plot);
    for (const event of ["themechange", "presentchange"]) document.addEventListener(event, refresh);
    addEventListener("hashchange", openLink);
    openLink();
    return "en"; // Dash runs a callback on a new page only if it has an output
  }

  dash_clientside.explore = { start };
  return { ask, change, narrow, page, state, zoom };
})();

// Puts a Screen from the server on the page, touching only what differs from the last one.
pcaLab.painter = (() => {
  "use strict";
  const byId = (id) => document.getElementById(id);
  const last = new Map();
  const TOOLS = [["lasso2d", "zoom2d", "pan2d"]];

  // Remembers `value` under `key`, and tells whether that is news.
  function differs(key, value) {
    const text = JSON.stringify(value ?? null);
    return last.get(key) !== text && Boolean(last.set(key, text));
  }

  function showCards(tab, slugs, expanded) {
    const stage = byId("stage");
    if (stage.dataset.tab !== tab) stage.scrollTop = 0;
    stage.dataset.tab = tab;
    stage.setAttribute("aria-labelledby", `${tab}-tab`);
    stage.classList.toggle("single", slugs.length < 2);
    for (const button of document.querySelectorAll("[role=tab]")) {
      button.ariaSelected = button.dataset.tab === tab;
    }
    for (const card of stage.querySelectorAll(".card")) {
      const slug = card.dataset.view;
      card.hidden = !slugs.includes(slug);
      card.classList.toggle("filling", slug === expanded || slug === tab);
      const expand = card.querySelector("[data-action=expand]");
      if (expand && !card.hidden) expand.textContent = slug === expanded ? "Close" : "Expand";
    }
  }

  // The room of each plot that is showing.
  function sizes() {
    const plots = [...document.querySelectorAll(".card:not([hidden]) .plot")];
    return Object.fromEntries(
      plots.map((plot) => [plot.closest(".card").dataset.view, [plot.clientWidth, plot.clientHeight]]),
    );
  }

  // Replacing markup drops the keyboard's focus and the scroll, so both are put back.
  function setMarkup(target, markup) {
    const focusable = () => [...target.querySelectorAll("button, select")];
    const focused = focusable().indexOf(document.activeElement);
    const { scrollLeft, scrollTop } = target.querySelector(".scroll") ?? {};
    const paged = document.activeElement.closest(".pager");
    target.innerHTML = markup;
    if (target.matches(".content")) target.closest(".card").classList.toggle("unmet", Boolean(target.querySelector(".needs")));
    target.querySelector(".scroll")?.scrollTo(scrollLeft, paged ? 0 : scrollTop);
    focusable()[focused]?.focus({ preventScroll: true });
  }

  function paintText(screen) {
    for (const [id, markup] of Object.entries(screen.html)) {
      if (differs(id, markup)) setMarkup(byId(id), markup);
    }
    for (const [id, props] of Object.entries(screen.props)) {
      byId(`${id}-field`).hidden = !props;
      const news = Object.entries(props ?? {}).filter(([name, value]) => differs(`${id}.${name}`, value));
      if (news.length) dash_clientside.set_props(id, Object.fromEntries(news));
    }
  }

  // `listen` is called once for each plot, when plotly has given it events.
  function paintFigures(figures, listen) {
    // A 3D view goes first, so that the graphics process works on it while the flat ones are drawn.
    const solid = ([, figure]) => Boolean(figure?.layout.scene);
    const drawing = Object.entries(figures).sort((a, b) => solid(b) - solid(a)).map(async ([slug, figure]) => {
      const plot = byId(`${slug}-plot`);
      plot.classList.toggle("absent", !figure);
      if (!figure || !differs(plot.id, figure)) return;
      const fresh = !plot.on;
      const tools = figure.layout.dragmode === "lasso" ? { displayModeBar: "hover", modeBarButtons: TOOLS } : {};
      if (plot.dragmode && tools.modeBarButtons) figure.layout.dragmode = plot.dragmode;
      if (!tools.modeBarButtons && !figure.layout.scene) figure.layout.dragmode = false;
      await pcaLab.plot(plot, figure, { doubleClick: false, showAxisDragHandles: false, ...tools });
      if (fresh && plot.on) listen(plot, slug);
    });
    return Promise.all(drawing);
  }

  return { differs, forget: (key) => last.delete(key), paintFigures, paintText, showCards, sizes };
})();

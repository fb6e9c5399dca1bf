// Clicks, keys and gestures on the Explore page, turned into changes.
(() => {
  "use strict";
  const { actions } = pcaLab;
  const change = (settings) => pcaLab.explore.change(settings);
  const viewOf = (target) => target.closest(".card").dataset.view;
  const expanded = () => pcaLab.explore.state.spec?.display.expanded;

  document.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if (data.change) change(JSON.parse(data.change));
    if (data.tab) change({ tab: data.tab, expanded: null });
    if (data.paging) pcaLab.explore.page(viewOf(target), JSON.parse(data.paging));
    for (const card of document.querySelectorAll(".card.open")) {
      if (target.isConnected && !card.contains(target) && !target.closest("[role=dialog], [role=listbox]")) showOptions(card, false);
    }
  });

  document.addEventListener("change", ({ target }) => {
    const { column, search } = target.dataset;
    if (column === undefined && search === undefined) return;
    pcaLab.painter.forget(target.closest("[id]").id);
    if (target.value) change({ role: { role: target.value, column, search } });
  });

  document.addEventListener("keydown", ({ key, target }) => {
    if (target.role === "tab") {
      const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
      neighbour?.focus();
      neighbour?.click();
    }
    if (key !== "Escape" || target.closest("dialog, [role=dialog], [role=listbox]")) return;
    const [card, popup] = [".card.open", ".popup[open]"].map((selector) => document.querySelector(selector));
    if (popup) popup.open = false;
    else if (card) showOptions(card, false);
    else if (expanded()) change({ expanded: null });
  });

  function showOptions(card, open) {
    card.classList.toggle("open", open);
    card.querySelector("[data-action=options]").ariaExpanded = open;
  }

  actions.options = (button) => showOptions(button.closest(".card"), button.ariaExpanded !== "true");
  actions.expand = (button) => change({ expanded: expanded() === viewOf(button) ? null : viewOf(button) });
  actions.unzoom = (button) => pcaLab.explore.zoom(viewOf(button), null);

  pcaLab.listenToPlot = (plot, view) => {
    plot.on("plotly_click", ({ points: [point] }) => {
      const setting = point.data.meta?.click;
      if (setting && !plot.layout.scene) change({ [setting]: point.customdata });
    });

    plot.on("plotly_selected", (selection) => {
      const outline = plot.layout.selections?.at(-1);
      if (!selection?.lassoPoints || !outline) return;
      const { [outline.xref]: x, [outline.yref]: y } = selection.lassoPoints;
      pcaLab.painter.forget(plot.id);
      change({ lasso: { view, axis: outline.xref, x, y } });
    });

    plot.on("plotly_relayout", (update) => {
      if (update.dragmode) plot.dragmode = update.dragmode;
      const moved = Object.keys(update).flatMap((key) => key.match(/^[xy]axis(\d*)\.range/)?.[1] ?? []);
      const window = (number) => [...plot.layout[`xaxis${number}`].range, ...plot.layout[`yaxis${number}`].range];
      if (moved.length) pcaLab.explore.zoom(view, Object.fromEntries(moved.map((number) => [`x${number}`, window(number)])));
    });
  };
})();

// Clicks, keys and gestures on the Explore page, turned into changes.
(() => {
  "use strict";
  const { actions } = pcaLab;
  const change = (settings) => pcaLab.explore.change(settings);
  const EARLIEST = { radio: "click", checkbox: "click", search: "input", range: "input" }; // event, by type of input
  const viewOf = (target) => target.closest(".card").dataset.view;
  const expanded = () => pcaLab.explore.state.spec?.display.expanded;

  function onClick({ target }) {
    const data = target.closest("button")?.dataset ?? {};
    if (data.change) change(JSON.parse(data.change));
    if (data.tab) change({ tab: data.tab, expanded: null });
    if (data.paging) pcaLab.explore.page(viewOf(target), JSON.parse(data.paging));
    for (const card of document.querySelectorAll(".card.open")) {
      if (target.isConnected && !card.contains(target)) showOptions(card, false);
    }
  }

  // The browser's own events come from the user alone, while a Dash callback would echo the server too.
  function onEdit({ target, type }) {
    if (type !== (EARLIEST[target.type] ?? "change")) return;
    const field = target.closest(".control");
    if (!field) return chooseRole(target);
    const { setting, kind } = field.dataset;
    const id = field.id.replace(/-field$/, "");
    if (setting === "search") pcaLab.explore.page(viewOf(field), { search: target.value, page: 0 });
    else if (target.type === "search") pcaLab.explore.narrow(id, target.value);
    else {
      const value = valueOf(kind, field, target);
      // The painter notes what the control now shows, so that a refused value is put back.
      if (pcaLab.painter.differs(`${id}.value`, value)) change({ [setting]: value });
    }
  }

  function valueOf(kind, field, input) {
    if (kind === "switch") return input.checked;
    if (kind === "checks") return [...field.querySelectorAll(":checked")].map((box) => box.value);
    return kind === "number" && !input.value ? null : input.value;
  }

  function chooseRole(menu) {
    const { column, search } = menu.dataset;
    if ((column ?? search) === undefined || !menu.value) return;
    pcaLab.painter.forget(menu.closest("[id]").id);
    change({ role: { role: menu.value, column, search } });
  }

  function onKey({ key, target }) {
    if (target.role === "tab") {
      const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
      neighbour?.focus();
      neighbour?.click();
    }
    if (key !== "Escape" || target.closest("dialog")) return;
    const [card, popup] = [".card.open", ".popup[open]"].map((selector) => document.querySelector(selector));
    if (popup) popup.open = false;
    else if (card) showOptions(card, false);
    else if (expanded()) change({ expanded: null });
  }

  pcaLab.listenToPage = () => {
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
    // Before React, which puts a controlled input back to its old value for a moment.
    for (const type of ["click", "input", "change"]) document.addEventListener(type, onEdit, true);
  };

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

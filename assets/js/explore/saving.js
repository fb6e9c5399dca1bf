// The "Save figure" dialog, which is on the page only while it is open. See saving.py.
(() => {
  const { actions } = pcaLab;
  const set = (id, props) => dash_clientside.set_props(id, props);
  const byId = (id) => document.getElementById(id);
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const showBusy = (busy) => byId("saving-body")?.setAttribute("aria-busy", busy);
  let view; // null while the dialog is closed

  const line = new pcaLab.Line("saving", {
    answered: () => showBusy(false),
    cancelled: () => set("saving", { is_open: false }),
  });

  actions.figure = (button) => {
    view = button.closest(".card").dataset.view;
    set("saving", { is_open: true });
  };

  // A number that was typed reaches the Spec only after the click that took the focus from its box.
  actions.saveFigure = async () => {
    const saved = view;
    do await pause(100);
    while (pcaLab.spec.waiting());
    pcaLab.download("figure", saved);
  };

  actions.copyCaption = async (button) => {
    getSelection().selectAllChildren(byId("saving-caption"));
    // Browsers give the clipboard only to https and localhost. Elsewhere the caption is left selected.
    const copied = await navigator.clipboard?.writeText(byId("saving-caption").textContent).then(
      () => true,
      () => false,
    );
    button.textContent = copied ? "Copied" : "Press Ctrl-C";
    await pause(3000);
    button.textContent = "Copy";
  };

  // A color picker changes its value all through a drag, and says "change" once, when it is closed.
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#saving-colors input")) return;
    pcaLab.spec.change({ group_colors: { ...pcaLab.spec.get("group_colors"), [target.name]: target.value } });
  });

  dash_clientside.saving = {
    refresh() {
      if (view) {
        showBusy(true);
        line.send({ spec: pcaLab.spec.current(), view });
      }
      return dash_clientside.no_update;
    },

    toggled(open, body) {
      if (open) return structuredClone(body);
      view = null;
      line.cancel();
      return [];
    },
  };
})();

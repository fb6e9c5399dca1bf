// The clientside callbacks, which components/web/explore/callbacks.py wires up.
(() => {
  const props = (id) => dash_component_api.getLayout(id).props;
  const triggers = () =>
    dash_clientside.callback_context.triggered.map(({ prop_id, value }) => {
      const dot = prop_id.lastIndexOf(".");
      return { id: prop_id.slice(0, dot), prop: prop_id.slice(dot + 1), value };
    });
  let controls;

  // A menu's entries are JSON, so that it can tell null from "" and 3 from "3".
  const FORMS = {
    menu: { shown: JSON.stringify, meant: JSON.parse },
    search: { shown: JSON.stringify, meant: JSON.parse },
    slider: { shown: (value) => value, meant: Number },
    number: { shown: (value) => String(value ?? ""), meant: (text) => text || null },
    text: { shown: (value) => value ?? "", meant: (text) => text ?? "" },
    list: { shown: (value) => value.join("; "), meant: (text) => text ?? "" },
  };
  const formOf = (kind) => FORMS[kind] ?? { shown: (value) => value, meant: (value) => value };

  function start(setup) {
    controls = setup.controls;
    pcaLab.uploads.start();
    pcaLab.stage.start(setup);
    pcaLab.spec.start(setup);
    return pcaLab.library.tables();
  }

  // Keeps the controls and the Spec in step, whichever of them has changed.
  function sync(stored, ...values) {
    const { spec } = pcaLab;
    const edited = new Set(triggers().map(({ id }) => id));
    const wanted = ([, , setting, kind]) => formOf(kind).shown(spec.get(setting));
    const differs = (control, place) => String(wanted(control)) !== String(values[place]);
    controls.forEach((control, place) => {
      const [id, , setting, kind] = control;
      if (!stored || !edited.has(id) || !differs(control, place)) return;
      const closing = setting === "tab" ? { expanded: null } : {};
      spec.change({ [setting]: formOf(kind).meant(values[place]), ...closing }, { merge: kind === "slider" });
    });
    // While the server checks a change, the controls go on showing what the user chose.
    const follows = (control, place) => !spec.waiting() && differs(control, place);
    const { no_update } = dash_clientside;
    return [
      no_update,
      ...controls.map((control, place) => (follows(control, place) ? wanted(control) : no_update)),
    ];
  }

  function pressed() {
    for (const { id, prop, value } of triggers().filter(({ value }) => value)) {
      const key = JSON.parse(id);
      if (prop === "value") dash_clientside.set_props(key, { value: null });
      pcaLab.spec.change(JSON.parse(prop === "value" ? value : props(key).value));
    }
  }

  function narrowed() {
    for (const { id, value } of triggers()) pcaLab.stage.narrow(id.replace(/-narrow$/, ""), value ?? "");
  }

  // What a click, a lasso, a zoom or a turn on a graph changes.
  const POINTING = {
    clickData({ points: [point] }, _, { data, layout }) {
      const setting = data[point?.curveNumber]?.meta?.click;
      if (!setting || layout.scene) return null;
      const again = setting === "case" && pcaLab.spec.get(setting) === point.customdata;
      return { [setting]: again ? null : point.customdata };
    },

    selectedData({ lassoPoints }, view) {
      const axis = Object.keys(lassoPoints ?? {}).find((name) => name.startsWith("x"));
      return axis && { lasso: { view, axis, x: lassoPoints[axis], y: lassoPoints[axis.replace("x", "y")] } };
    },

    relayoutData(update, view, { layout }) {
      if (update["scene.camera"]) return { camera: update["scene.camera"] };
      const moved = Object.keys(update).flatMap((key) => key.match(/^[xy]axis(\d*)\.range/)?.[1] ?? []);
      if (!moved.length) return null;
      const range = (axis) => [0, 1].map((end) => update[`${axis}.range[${end}]`] ?? layout[axis].range[end]);
      const windows = layout.meta.zoomed ? { ...pcaLab.spec.get(`zoom.${view}.windows`) } : {};
      for (const number of moved)
        windows[`x${number}`] = [...range(`xaxis${number}`), ...range(`yaxis${number}`)];
      return { [`zoom.${view}`]: { axes: layout.meta.axes, windows } };
    },
  };

  function pointed() {
    for (const { id, prop, value } of triggers().filter(({ value }) => value)) {
      const change = POINTING[prop](value, id.replace(/-graph$/, ""), props(id).figure);
      if (change) pcaLab.spec.change(change);
    }
  }

  function answered(answer) {
    pcaLab.Line.named[triggers()[0].id.replace(/-answer$/, "")].receive(answer);
  }

  dash_clientside.explore = { start, sync, pressed, narrowed, pointed, answered };
})();

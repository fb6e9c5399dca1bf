// The clientside callbacks, which components/web/explore/callbacks.py wires up.
(() => {
  const props = (id) => dash_component_api.getLayout(id).props;
  // What has set a callback off. Components that have only just come onto the page have no value yet.
  const triggers = () =>
    dash_clientside.callback_context.triggered.flatMap(({ prop_id, value }) => {
      const dot = prop_id.lastIndexOf(".");
      const id = prop_id.startsWith("{") ? JSON.parse(prop_id.slice(0, dot)) : prop_id.slice(0, dot);
      return value === undefined ? [] : { id, prop: prop_id.slice(dot + 1), value };
    });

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
    pcaLab.uploads.start();
    pcaLab.stage.start(setup);
    pcaLab.spec.start(setup);
    return pcaLab.library.tables();
  }

  // Keeps the controls and the Spec in step, whichever of them has changed.
  function sync(values, stored) {
    const { spec } = pcaLab;
    const { callback_context, no_update } = dash_clientside;
    if (!stored) return values.map(() => no_update);
    const name = ({ setting }) => setting.replaceAll("/", ".");
    const wanted = (control) => formOf(control.kind).shown(spec.get(name(control)));
    const differs = (control, value) => String(wanted(control)) !== String(value);
    for (const { id, value } of triggers()) {
      if (id.setting && value !== null && (differs(id, value) || spec.waiting())) {
        const options = { merge: id.kind === "slider", followed: !spec.waiting() };
        spec.change({ [name(id)]: formOf(id.kind).meant(value) }, options);
      }
    }
    // While the server checks a change, the controls go on showing what the user chose.
    const followed = (control, value) =>
      !spec.waiting() && differs(control, value) ? wanted(control) : no_update;
    return callback_context.inputs_list[0].map(({ id, value }) => followed(id, value));
  }

  function pressed() {
    for (const { id, prop, value } of triggers().filter(({ value }) => value)) {
      if (prop === "value") dash_clientside.set_props(id, { value: null });
      pcaLab.spec.change(JSON.parse(prop === "value" ? value : props(id).value));
    }
  }

  function narrowed() {
    for (const { id, value } of triggers()) pcaLab.stage.narrow(id.narrow, value ?? "");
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
      const change = POINTING[prop](value, id.graph, props(id).figure);
      if (change) pcaLab.spec.change(change);
    }
  }

  function answered() {
    for (const { id, value } of triggers().filter(({ value }) => value))
      pcaLab.Line.named[id.answer].receive(value);
  }

  dash_clientside.explore = { start, sync, pressed, narrowed, pointed, answered };
})();

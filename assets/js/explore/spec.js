// The Spec and its history. Every change comes through here, in the order that the user made it.
pcaLab.spec = (() => {
  const { actions, library, perTab, say } = pcaLab;
  const MOST_UNDONE = 200;
  const EXAMPLE = "usarrests";
  const [past, future, queue] = [[], [], []];
  let current;
  let checked; // the names that only the server can apply
  let merging = ""; // the slider whose drag is one step of the history

  // A name may go on into a setting that holds several, as in "zoom.biplot".
  function path(name) {
    const keys = name.split(".");
    const section = ["recipe", "display"].find((part) => keys[0] in current[part]);
    return section ? [section, ...keys] : keys;
  }

  function get(name) {
    const value = path(name).reduce((holder, key) => holder?.[key], current);
    return name === "case" ? (value?.rows?.[0] ?? value) : value;
  }

  function written(holder, [key, ...rest], value, depth = 0) {
    const copy = { ...holder, [key]: rest.length ? written(holder?.[key], rest, value, depth + 1) : value };
    if (value === null && !rest.length && depth > 1) delete copy[key];
    return copy;
  }

  const line = new pcaLab.Line("gesture", {
    answered({ spec, refusal }) {
      if (refusal) say("refusal", refusal);
      advance(spec ?? current);
    },
    cancelled: () => advance(current),
  });

  // `options` are { merge } for a step of a drag, { quiet } for what the browser's own history has done, and
  // { followed } where the controls already show the change.
  function change(settings, options = {}) {
    say("refusal");
    queue.push({ settings, ...options });
    if (queue.length === 1) begin();
  }

  function begin() {
    const { dataset, ...settings } = queue[0].settings;
    if (dataset && dataset !== current.dataset)
      settings.open = { key: dataset, saved: library.saved(dataset) };
    if (Object.keys(settings).some((name) => checked.includes(name))) {
      queue[0].followed = false;
      line.send({ ...pcaLab.stage.request(), change: settings });
      pcaLab.stage.showWhetherBusy();
    } else {
      advance(
        Object.entries(settings).reduce((spec, [name, value]) => written(spec, path(name), value), current),
      );
    }
  }

  function advance(spec) {
    const { settings, merge, quiet, followed } = queue.shift();
    pcaLab.uploads.noteChange(settings, spec.dataset !== current.dataset);
    const dragged = merge ? Object.keys(settings)[0] : "";
    const continued = dragged && dragged === merging;
    if (JSON.stringify(spec) !== JSON.stringify(current) && !("restore" in settings) && !continued) {
      past.splice(0, past.push(current) - MOST_UNDONE);
      future.length = 0;
    }
    merging = dragged;
    show(spec, quiet, followed);
    if (queue.length) begin();
  }

  function show(spec, quiet, followed) {
    const place = ({ dataset, display: { tab, expanded } }) => ({ dataset, tab, expanded });
    const moved = JSON.stringify(place(spec)) !== JSON.stringify(place(current));
    history[moved && !quiet ? "pushState" : "replaceState"](place(spec), "", location.pathname);
    current = spec;
    try {
      perTab.setItem("pca-lab-spec", JSON.stringify(spec));
      library.remember(spec);
    } catch {
      say(
        "refusal",
        "This browser has no room to keep these settings. Save them under Export, or remove a table.",
      );
    }
    document.getElementById("undo").ariaDisabled = !past.length;
    document.getElementById("redo").ariaDisabled = !future.length;
    if (!queue.length) pcaLab.stage.show(spec);
    // Dash's work for the Store would hold up the plots, so it waits for them if nothing else waits for it.
    const turn =
      followed && !document.querySelector(".modal.show") ? pcaLab.stage.drawn() : Promise.resolve();
    turn.then(() => setTimeout(() => dash_clientside.set_props("spec", { data: current })));
  }

  function step(from, to) {
    const interrupted = queue.splice(0).length;
    line.cancel();
    merging = "";
    say("refusal");
    if (interrupted || !from.length) return show(current);
    to.push(current);
    show(from.pop());
  }
  actions.undo = () => step(past, future);
  actions.redo = () => step(future, past);

  // A removed table leaves the page, and is no step to go back to.
  function forget(keys) {
    const files = (spec) => ["dataset", "metadata", "new_cases"].filter((name) => keys.includes(spec[name]));
    for (const steps of [past, future])
      steps.splice(0, steps.length, ...steps.filter((spec) => !files(spec).length));
    const emptied = { ...current, ...Object.fromEntries(files(current).map((name) => [name, null])) };
    change({ restore: emptied.dataset ? emptied : (library.saved(EXAMPLE) ?? { version: current.version }) });
  }

  function onKey(event) {
    const typing = event.target.matches("textarea, input:is([type=text], [type=search], :not([type]))");
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    actions[key === "z" && !event.shiftKey ? "undo" : "redo"]();
  }

  const linked = () => location.hash.startsWith("#s=");

  function start(setup) {
    [current, checked] = [setup.start, setup.checked];
    const link = linked() && location.hash.slice(3);
    const restore = pcaLab.savedSpec() ?? library.saved(current.dataset);
    if (restore) change({ restore }, { quiet: true });
    else if (!link) show(current, true);
    if (link) change({ link }, { quiet: true });
    document.addEventListener("keydown", onKey);
    document.addEventListener("pointerdown", () => {
      merging = "";
    });
    // Back returns to the table and the tab before, and undoes no setting.
    addEventListener("popstate", ({ state }) => {
      if (linked()) change({ link: location.hash.slice(3) }, { quiet: true });
      else if (state?.tab) change(state, { quiet: true });
    });
  }

  return { change, current: () => current, forget, get, start, waiting: () => queue.length > 0 };
})();

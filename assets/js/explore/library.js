// The tables that this browser has uploaded or opened by a link, each with its last settings.
pcaLab.library = (() => {
  const { actions, lasting, perTab, prefix, say } = pcaLab;
  const isExample = (key) => !/^[0-9a-f]{32}$/.test(key);
  const storage = (key) => (isExample(key) ? perTab : lasting); // an example starts afresh on another day
  let doomed = [];

  function tables() {
    const uploadsOfVersion1 = JSON.parse(lasting.getItem("pca-lab-uploads")) ?? [];
    return (
      JSON.parse(lasting.getItem("pca-lab-tables")) ?? uploadsOfVersion1.map((key) => ({ key, own: true }))
    );
  }

  function keep(list) {
    lasting.setItem("pca-lab-tables", JSON.stringify(list));
    dash_clientside.set_props("library-tables", { data: list });
  }

  const add = (table) => keep([table, ...tables()]);
  const saved = (key) => JSON.parse(storage(key).getItem(`pca-lab-spec ${key}`));

  function remember(spec) {
    const key = spec.dataset;
    storage(key).setItem(`pca-lab-spec ${key}`, JSON.stringify(spec));
    if (!isExample(key) && !tables().some((table) => table.key === key)) add({ key });
  }

  actions.askToRemove = (button, key) => {
    doomed = tables().filter((table) => !key || table.key === key);
    const what = key ? `“${button.previousElementSibling.textContent}”` : "all your tables";
    const children = doomed.some((table) => table.own)
      ? `Delete ${what} from the server? The settings go too, links stop working, and this cannot be undone.`
      : `Take ${what} off this list? What others have shared with you stays on the server.`;
    dash_clientside.set_props("removal-text", { children });
    dash_clientside.set_props("removal", { is_open: true });
  };

  actions.keep = () => dash_clientside.set_props("removal", { is_open: false });

  actions.remove = async () => {
    actions.keep();
    const unreached = { refusal: "The server could not be reached, so your data is still there." };
    const deletion = ({ key, token = "" }) =>
      fetch(`${prefix}uploads/${key}`, { method: "DELETE", headers: { "X-Owner": token } })
        .then((response) => response.json())
        .catch(() => unreached);
    const answers = await Promise.all(doomed.filter((table) => table.own).map(deletion));
    const first = (name) => answers.find((answer) => answer[name])?.[name];
    if (first("refusal")) return say("refusal", first("refusal"));
    const keys = doomed.map(({ key }) => key);
    for (const key of keys) lasting.removeItem(`pca-lab-spec ${key}`);
    keep(tables().filter(({ key }) => !keys.includes(key)));
    pcaLab.spec.forget(keys);
    say("done", first("delayed") ?? (answers.length ? "Deleted from the server." : "Taken off the list."));
  };

  // Another tab has added or removed a table.
  addEventListener("storage", ({ key }) => {
    if (key === "pca-lab-tables" && document.getElementById("library")) keep(tables());
  });

  return { add, remember, saved, tables };
})();

// Files dropped, chosen or pasted stream to the server, with progress.
pcaLab.uploads = (() => {
  const { actions, element, perTab, prefix, say } = pcaLab;
  const change = (settings) => pcaLab.spec.change(settings);
  let sending;

  // Settings that were loaded from a file wait for the next table that is dropped.
  function noteChange(settings, tableChanged) {
    if ("settings_file" in settings) perTab.setItem("pca-lab-settings-wait", "yes");
    else if (tableChanged && !("restore" in settings)) perTab.removeItem("pca-lab-settings-wait");
  }

  function upload(file, setting = "dataset") {
    const mostBytes = document.getElementById("drop").dataset.limit;
    if (file.size > mostBytes) {
      const limit = (mostBytes / 2 ** 20).toLocaleString("en");
      return say(
        "refusal",
        `The file is over the limit of ${limit} MB. Keep fewer rows or columns, or raise PCA_LAB_MAX_FILE_MB.`,
      );
    }
    sending?.abort();
    const transfer = new XMLHttpRequest();
    sending = transfer;
    const ticket = new pcaLab.Ticket(() => transfer.abort(), "Uploading");
    transfer.upload.onprogress = ({ loaded, total }) =>
      ticket.closed || ticket.show("Uploading", loaded / total);
    transfer.onloadend = () => ticket.close();
    transfer.onerror = () => say("refusal", "The upload was cut off. Check the connection, and try again.");
    transfer.onload = () => {
      const { key, token, refusal } = transfer.response ?? {};
      if (!key)
        return say(
          "refusal",
          refusal ?? `The server refused the upload: ${transfer.status} ${transfer.statusText}.`,
        );
      pcaLab.library.add({ key, token, name: file.name, own: true });
      change({
        upload: { key, as: setting, keep_settings: Boolean(perTab.getItem("pca-lab-settings-wait")) },
      });
    };
    transfer.open("POST", `${prefix}uploads?name=${encodeURIComponent(file.name)}`);
    transfer.responseType = "json";
    transfer.send(file);
  }

  function fileInput(receive, properties) {
    const input = element("input", { type: "file", ...properties });
    input.onchange = () => {
      if (input.files.length) receive(input.files[0]);
      input.value = ""; // so that the same file can be chosen again
    };
    return input;
  }

  actions.metadata = () => fileInput((file) => upload(file, "metadata")).click();
  actions.new_cases = () => fileInput((file) => upload(file, "new_cases")).click();
  actions.settings = () =>
    fileInput(async (file) => change({ settings_file: await file.slice(0, 2 ** 24).text() }), {
      accept: ".json",
    }).click();

  function start() {
    const zone = document.getElementById("drop");
    zone.append(fileInput(upload, { id: "table-file" }));
    for (const type of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("ready", type === "dragover");
        if (type === "drop") upload(event.dataTransfer.files[0]);
      });
    }
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (target.closest?.("input:not([type=file], [type=radio], [type=checkbox]), textarea")) return;
      // A spreadsheet offers a picture of the cells too, so the text comes first.
      const text = clipboardData.getData("text/plain");
      const file = text.includes("\n") ? new File([text], "Pasted cells") : clipboardData.files[0];
      if (file) upload(file);
    });
  }

  return { noteChange, start };
})();

// Files dropped, chosen or pasted stream to the server, with progress.
(() => {
  "use strict";
  const { actions, element, prefix, say } = pcaLab;
  const change = (settings) => pcaLab.explore.change(settings);
  let sending;

  // This browser's uploads, so that it can remove them and nobody else's.
  const ownKeys = () => JSON.parse(pcaLab.lasting.getItem("pca-lab-uploads")) ?? [];
  function keepKeys(keys) {
    pcaLab.lasting.setItem("pca-lab-uploads", JSON.stringify(keys));
    document.querySelector(".keeping").hidden = !keys.length;
  }

  function upload(file, setting = "dataset") {
    const { mostBytes } = document.getElementById("drop").dataset;
    if (file.size > mostBytes) {
      const limit = (mostBytes / 2 ** 20).toLocaleString("en");
      return say("refusal", `The file is over the limit of ${limit} MB. Keep fewer rows or columns, or raise PCA_LAB_MAX_FILE_MB.`);
    }
    sending?.abort();
    const transfer = (sending = new XMLHttpRequest());
    const ticket = new pcaLab.Ticket(document.getElementById("messages"), () => transfer.abort(), "Uploading");
    transfer.upload.onprogress = ({ loaded, total }) => ticket.closed || ticket.show("Uploading", loaded / total);
    transfer.onloadend = () => ticket.close();
    transfer.onerror = () => say("refusal", "The upload was cut off. Check the connection, and try again.");
    transfer.onload = () => {
      const { key, refusal } = transfer.response ?? {};
      if (!key) return say("refusal", refusal ?? `The server refused the upload: ${transfer.status} ${transfer.statusText}.`);
      keepKeys([...ownKeys(), key]);
      change({ upload: { [setting]: key } });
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
  actions.settings = () => fileInput(async (file) => change({ settings: await file.slice(0, 2 ** 24).text() }), { accept: ".json" }).click();

  actions.remove = async () => {
    const keys = ownKeys();
    const { spec } = pcaLab.explore.state;
    const removals = keys.map((key) => fetch(`${prefix}uploads/${key}`, { method: "DELETE" }).then(({ ok }) => ok, () => false));
    if ((await Promise.all(removals)).includes(false)) return say("refusal", "The server could not be reached, so your data is still there.");
    keepKeys([]);
    const emptied = { dataset: "usarrests", metadata: null, new_cases: null };
    change(Object.fromEntries(Object.entries(emptied).filter(([setting]) => keys.includes(spec[setting]))));
    say("done", "Your files were deleted from the server.");
  };

  pcaLab.acceptFiles = () => {
    keepKeys(ownKeys());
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
  };
})();

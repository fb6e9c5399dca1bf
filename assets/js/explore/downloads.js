// Exports, tables and figures, which come by plain routes.
(() => {
  const { actions, element, say } = pcaLab;

  pcaLab.download = async (route, view) => {
    const ticket = new pcaLab.Ticket(() => {}, "Preparing");
    const request = { ...pcaLab.stage.request(), view, ticket: ticket.id };
    try {
      const response = await pcaLab.post(`downloads/${route}`, request, () => !ticket.closed);
      const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
      if (ticket.closed) return;
      if (name) save(name, await response.blob());
      else say("refusal", (await response.json()).refusal);
    } catch (error) {
      say("refusal", `That could not be saved: ${error.message}`);
    } finally {
      ticket.close();
    }
  };

  function save(name, content) {
    const href = URL.createObjectURL(content);
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  actions.csv = (button) => pcaLab.download("table", button.closest(".card").dataset.view);
  actions.export = (_, name) => pcaLab.download(`export/${name}`);
})();

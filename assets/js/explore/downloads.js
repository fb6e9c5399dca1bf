// Exports and images, which come by plain routes.
(() => {
  const { actions, element, say } = pcaLab;
  const PRINT_WIDTH = 3000; // pixels: 300 dots an inch across a full page
  const viewOf = (button) => button.closest(".card").dataset.view;

  async function download(route, view, use = (file) => save(file.name, file)) {
    const ticket = new pcaLab.Ticket(() => {}, "Preparing");
    const request = { ...pcaLab.stage.request(), view, dark: false, ticket: ticket.id };
    try {
      const response = await pcaLab.post(`downloads/${route}`, request, () => !ticket.closed);
      const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
      if (ticket.closed) return;
      if (name) await use(new File([await response.blob()], name));
      else say("refusal", (await response.json()).refusal);
    } catch (error) {
      say("refusal", `That could not be saved: ${error.message}`);
    } finally {
      ticket.close();
    }
  }

  function save(name, content) {
    const href = content instanceof Blob ? URL.createObjectURL(content) : content;
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // The figure is asked for again on white, at the size and zoom on screen, so its labels are the same.
  function saveImage(button, format) {
    const view = viewOf(button);
    download("figure", view, async (file) => {
      const figure = JSON.parse(await file.text());
      const { width, height } = figure.layout;
      const scale = format === "png" ? Math.ceil(PRINT_WIDTH / width) : 1;
      const config = { plotGlPixelRatio: 4 };
      const options = { format, width, height, scale, imageDataOnly: format === "svg" };
      const image = await Plotly.toImage({ ...figure, config }, options);
      save(`${view}.${format}`, format === "svg" ? await withVectorCells(image, figure) : image);
    });
  }

  // plotly paints a heatmap as a bitmap, which a journal would not take for a vector figure.
  async function withVectorCells(markup, figure) {
    const svg = new DOMParser().parseFromString(markup, "image/svg+xml");
    const heatmaps = figure.data.filter(({ type }) => type === "heatmap");
    for (const [place, image] of svg.querySelectorAll(".hm image").entries()) {
      const [columns, rows] = [heatmaps[place].x.length, heatmaps[place].y.length];
      const bitmap = element("img", { src: image.href.baseVal });
      await bitmap.decode();
      const canvas = element("canvas", { width: columns, height: rows }).getContext("2d");
      canvas.imageSmoothingEnabled = false;
      canvas.drawImage(bitmap, 0, 0, columns, rows);
      const { data } = canvas.getImageData(0, 0, columns, rows);
      const cells = Array.from(
        { length: columns * rows },
        (_, cell) =>
          `<path d="M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z" fill="rgb(${data.slice(4 * cell, 4 * cell + 3)})"/>`,
      );
      const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => image.getAttribute(name));
      const transform = `translate(${x} ${y}) scale(${width / columns} ${height / rows})`;
      image.outerHTML = `<g transform="${transform}" shape-rendering="crispEdges">${cells.join("")}</g>`;
    }
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }

  actions.svg = (button) => saveImage(button, "svg");
  actions.png = (button) => saveImage(button, "png");
  actions.csv = (button) => download("table", viewOf(button));
  actions.export = (_, name) => download(`export/${name}`);
})();

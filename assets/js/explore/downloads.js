// Exports, images, links and the methods paragraph.
(() => {
  "use strict";
  const { actions, element, prefix, say } = pcaLab;
  const PRINT_WIDTH = 3000; // pixels: 300 dots an inch across a full page
  const viewOf = (button) => button.closest(".card").dataset.view;

  function ask(route, view, use = (file) => save(file.name, file)) {
    const ticket = new pcaLab.Ticket(document.getElementById("messages"), () => {}, "Preparing");
    pcaLab.explore.ask(route, ticket, { view, dark: false }, use).catch((error) => say("refusal", `That could not be saved: ${error.message}`));
  }

  function save(name, content) {
    const href = content instanceof Blob ? URL.createObjectURL(content) : content;
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // The figure is asked for again on white, at the size and zoom on screen, so its labels are the same.
  function saveImage(button, format) {
    const view = viewOf(button);
    ask("figure", view, async (figure) => {
      const { width, height, scene } = figure.layout;
      if (scene) scene.camera = pcaLab.camera(document.getElementById(`${view}-plot`)) ?? scene.camera;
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
      const cells = Array.from({ length: columns * rows }, (_, cell) =>
        `<path d="M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z" fill="rgb(${data.slice(4 * cell, 4 * cell + 3)})"/>`);
      const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => image.getAttribute(name));
      const transform = `translate(${x} ${y}) scale(${width / columns} ${height / rows})`;
      image.outerHTML = `<g transform="${transform}" shape-rendering="crispEdges">${cells.join("")}</g>`;
    }
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }

  async function offerCopy(title, text, explanation) {
    const dialog = element("dialog", { ariaLabel: title, onclose: () => dialog.remove() });
    const box = element("textarea", { value: text, readOnly: true, ariaLabel: title, rows: text.includes(" ") ? 11 : 3 });
    const status = element("p", { role: "status" });
    const close = element("button", { className: "tool", textContent: "Close", onclick: () => dialog.close() });
    dialog.append(element("h2", { textContent: title }), element("p", { textContent: explanation }), box, status, close);
    document.body.append(dialog);
    dialog.showModal();
    box.select();
    // Browsers give the clipboard only to https and localhost.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    status.textContent = copied ? "Copied to the clipboard." : "Press Ctrl-C or ⌘C to copy it.";
  }

  actions.svg = (button) => saveImage(button, "svg");
  actions.png = (button) => saveImage(button, "png");
  actions.csv = (button) => ask("table", viewOf(button));
  actions.export = (button, name) => ask(`export/${name}`);
  actions.methods = () => ask("methods", "", ({ text }) => offerCopy("Methods paragraph", text, "All that was done to the data, ready to paste."));
  actions.link = () =>
    ask("link", "", ({ text }) =>
      offerCopy("Link to this view", `${location.origin}${prefix}#s=${text}`, "Anyone with this link can see this data on this server, until it expires or you remove it."),
    );
})();

// Hover and click where the cases are an image: the server says which case is under the pointer.
(() => {
  const REACH = 12; // pixels
  const REST = 70; // milliseconds that the pointer is still before it asks
  const CLICK = 5; // pixels that a click may move
  const name = pcaLab.element("span");
  const marker = pcaLab.element("div", { id: "hovered-case", role: "tooltip" });
  marker.append(name);
  let [line, asked, resting, pressed] = [];

  // The panel under the pointer, if it holds an image, and where the pointer is on its axes.
  function pointer({ target, clientX, clientY }) {
    const plot = target.matches?.(".nsewdrag") ? target.closest(".js-plotly-plot") : null;
    if (!plot?.layout.meta?.axes || !plot.layout.images?.length) return null;
    const axis = target.dataset.subplot.split("y")[0];
    const [x, y] = ["x", "y"].map((side) => plot.layout[`${side}axis${axis.slice(1)}`].range);
    const box = target.getBoundingClientRect();
    const unit = [(x[1] - x[0]) / box.width, (y[1] - y[0]) / box.height];
    return {
      plot,
      view: plot.closest(".card").dataset.view,
      change: {
        axis,
        place: [x[0] + unit[0] * (clientX - box.left), y[0] + unit[1] * (box.bottom - clientY)],
        reach: unit.map((size) => REACH * Math.abs(size)),
      },
      onScreen: (at) => [box.left + (at[0] - x[0]) / unit[0], box.bottom - (at[1] - y[0]) / unit[1]],
    };
  }

  // plotly itself answers for an arrow or a new case.
  const taken = ({ plot }) => plot.querySelector(".hoverlayer .hovertext");

  function ask(where, clicked) {
    line ??= new pcaLab.Line("hover", { answered, cancelled: () => {} });
    asked = { ...where, clicked };
    line.send({ ...pcaLab.stage.request(), view: where.view, change: where.change });
  }

  function answered({ row, name: text, at }) {
    if (!asked) return;
    const { clicked, onScreen } = asked;
    asked = null;
    if (!at) return;
    if (clicked) return pcaLab.spec.change({ case: pcaLab.spec.get("case") === row ? null : row });
    const [left, top] = onScreen(at);
    name.textContent = text;
    Object.assign(marker.style, { left: `${left}px`, top: `${top}px` });
    marker.classList.toggle("leftward", left > 0.8 * innerWidth);
    document.body.append(marker);
  }

  function forget() {
    clearTimeout(resting);
    marker.remove();
    if (!asked?.clicked) asked = null;
  }

  document.addEventListener("pointermove", (event) => {
    forget();
    const where = !event.buttons && pointer(event);
    if (where) resting = setTimeout(() => asked || taken(where) || ask(where, false), REST);
  });
  document.addEventListener("scroll", forget, true);
  document.addEventListener("pointerdown", (event) => {
    forget();
    const where = event.button === 0 && pointer(event);
    pressed = where &&
      !where.plot._hoverdata?.[0]?.data.meta && { where, x: event.clientX, y: event.clientY };
  });
  document.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (pressed && Math.hypot(clientX - pressed.x, clientY - pressed.y) < CLICK) ask(pressed.where, true);
    pressed = null;
  });
})();

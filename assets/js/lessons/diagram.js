// Paints one diagram on its canvas: scale, axes and marks. It returns the surface, which maps pixels to data.
pcaLab.paintDiagram = (() => {
  "use strict";
  const MARGIN = 3; // pixels
  const MOST_LETTERS = 100; // of a name that is too long for its room

  function roundTicks(low, high, most) {
    const rough = (high - low) / Math.max(4.5, most);
    const power = 10 ** Math.floor(Math.log10(rough));
    const spacing = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
    const first = Math.ceil(low / spacing);
    const count = Math.floor(high / spacing) - first + 1;
    return Array.from({ length: Math.min(40, count) || 0 }, (_, index) => {
      const value = Number(((first + index) * spacing).toPrecision(13));
      const plain = value === 0 || (spacing >= 1e-3 && spacing < 1e5);
      return [value, (plain ? String(value) : value.toExponential().replace("+", "")).replaceAll("-", "−")];
    });
  }

  // The box inside the axes, its ticks, and the maps between data and pixels.
  function layOut(diagram, { width, height, em, textless }, tickRoom) {
    const { across, up } = textless ? {} : diagram;
    let left = MARGIN;
    let bottom = MARGIN;
    if (up) left = tickRoom + (up.title ? 1.75 : 0.5) * em;
    if (across) bottom = (across.title ? 2.5 : 1.35) * em;
    const box = {
      left,
      top: MARGIN,
      width: Math.max(10, width - left - MARGIN),
      height: Math.max(10, height - bottom - MARGIN),
    };
    let [x0, x1, y0, y1] = diagram.window.data;
    if (diagram.equal) {
      const unit = Math.max((x1 - x0) / box.width, (y1 - y0) / box.height) / 2;
      const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
      [x0, x1] = [x - unit * box.width, x + unit * box.width];
      [y0, y1] = [y - unit * box.height, y + unit * box.height];
    }
    return {
      box,
      across,
      up,
      tickRoom,
      acrossTicks: across ? (across.ticks ?? roundTicks(x0, x1, box.width / (3.4 * em))) : [],
      upTicks: up ? (up.ticks ?? roundTicks(y0, y1, box.height / (2.6 * em))) : [],
      x: (value) => left + ((value - x0) / (x1 - x0)) * box.width,
      y: (value) => box.top + ((y1 - value) / (y1 - y0)) * box.height,
      toData: (u, v) => [
        x0 + ((u - left) / box.width) * (x1 - x0),
        y1 - ((v - box.top) / box.height) * (y1 - y0),
      ],
    };
  }

  // Round ticks get grid lines, and named ones none. A label that would touch the one before is left out.
  function paintTicks({
    pen,
    em,
    box,
    across,
    up,
    x,
    y,
    color,
    shortened,
    tickRoom,
    width,
    acrossTicks,
    upTicks,
  }) {
    function gridLine(value, ...rectangle) {
      pen.fillStyle = color(value === 0 ? "rule" : "grid");
      pen.fillRect(...rectangle.map(Math.round));
    }
    function label(text, u, v) {
      pen.fillStyle = color("muted");
      pen.fillText(text, u, v);
    }
    let freeFrom = 0;
    for (const [value, text] of acrossTicks) {
      if (!across.ticks) gridLine(value, x(value), box.top, 1, box.height);
      const half = pen.measureText(text).width / 2;
      const middle = Math.max(half, Math.min(width - half, x(value)));
      if (middle - half < freeFrom) continue;
      label(text, middle, box.top + box.height + 0.75 * em);
      freeFrom = middle + half + 0.25 * em;
    }
    pen.textAlign = "right";
    let last = -Infinity;
    for (const [value, text] of upTicks) {
      if (!up.ticks) gridLine(value, box.left, y(value), box.width, 1);
      if (Math.abs(y(value) - last) < 0.85 * em) continue;
      last = y(value);
      label(up.ticks ? shortened(text, tickRoom) : text, box.left - 0.3 * em, Math.max(0.5 * em, last));
    }
    pen.textAlign = "center";
  }

  function paintTitles({ pen, em, box, across, up, color, font, shortened, height }) {
    pen.fillStyle = color("ink");
    pen.font = font(em);
    if (across) pen.fillText(shortened(across.title, box.width), box.left + box.width / 2, height - 0.6 * em);
    if (!up) return;
    pen.rotate(-Math.PI / 2);
    pen.fillText(shortened(up.title, box.height), -box.top - box.height / 2, 0.6 * em);
    pen.rotate(Math.PI / 2);
  }

  function blankSurface(canvas, sharpness) {
    const { clientWidth: width, clientHeight: height } = canvas;
    const pixels = [width, height].map((length) => Math.round(length * sharpness));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const pen = canvas.getContext("2d");
    // Safari has no reset() before 17.2. This undoes the last painting's clip and styles.
    pen.restore();
    pen.save();
    pen.clearRect(0, 0, ...pixels);
    pen.beginPath();
    pen.scale(sharpness, sharpness);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    const style = getComputedStyle(canvas);
    const colors = {}; // reading a style is slow, and a matrix asks once for each tile
    return {
      pen,
      width,
      height,
      em: parseFloat(style.fontSize),
      font: (size, weight = 400) => `${weight} ${size}px ${style.fontFamily}`,
      color(name) {
        colors[name] ??= style.getPropertyValue(`--${name}`);
        return colors[name];
      },
      shortened(text, room) {
        const fits = (candidate) => pen.measureText(candidate).width <= room;
        if (fits(text)) return text;
        const letters = [...text].slice(0, MOST_LETTERS);
        while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
        return `${letters.join("")}…`;
      },
    };
  }

  // `textless` is for the small pictures of the index. Without `traced`, a traced curve is shown whole.
  return function paintDiagram(canvas, diagram, { textless, traced, sharpness = devicePixelRatio }) {
    const surface = { ...blankSurface(canvas, sharpness), textless, traced, labelBoxes: [] };
    const { pen, em, width } = surface;
    pen.font = surface.font(0.88 * em);
    // The ticks depend on the room, and the room on the ticks' widths: so lay out twice.
    const widths = layOut(diagram, surface, 1.5 * em).upTicks.map(([, text]) => pen.measureText(text).width);
    Object.assign(surface, layOut(diagram, surface, Math.min(0.4 * width, Math.max(1.5 * em, ...widths))));
    paintTicks(surface);
    paintTitles(surface);
    const { box } = surface;
    pen.rect(box.left - MARGIN, box.top - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN);
    pen.clip();
    // Labels go on top.
    for (const mark of diagram.marks) if (mark.kind !== "labels") pcaLab.paintMark(surface, mark);
    for (const mark of diagram.marks)
      if (mark.kind === "labels" && !textless) pcaLab.paintMark(surface, mark);
    return surface;
  };
})();

// A canvas keeps what it was painted with, and labels are placed by their widths in this font.
pcaLab.lessonFonts = (holder) => {
  const { fontFamily } = getComputedStyle(holder);
  return Promise.allSettled([400, 700].map((weight) => document.fonts.load(`${weight} 1em ${fontFamily}`)));
};

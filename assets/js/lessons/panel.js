// Paints one panel on its canvas: scale, axes and marks. It returns the way back from pixels to data.
pcaLab.paintPanel = (() => {
  "use strict";
  function roundTicks(low, high, most) {
    const rough = (high - low) / Math.max(4.5, most);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
    const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
    return Array.from({ length: Math.min(40, last - first + 1) || 0 }, (_, place) => {
      const value = Number(((first + place) * step).toPrecision(13));
      const plain = !value || (step >= 1e-3 && step < 1e5);
      return [value, (plain ? String(value) : value.toExponential().replace("+", "")).replaceAll("-", "−")];
    });
  }

  // The part of the canvas inside the axes, and the window that it shows.
  function fitted(panel, { width, height, em, bare }, tickRoom) {
    const { across, up } = bare ? {} : panel;
    let [x0, x1, y0, y1] = panel.window.data;
    const left = up ? tickRoom + (up.title ? 1.75 : 0.5) * em : 3;
    const bottom = across ? (across.title ? 2.5 : 1.35) * em : 3;
    const box = { left, top: 3, width: Math.max(10, width - left - 3), height: Math.max(10, height - bottom - 3) };
    if (panel.equal) {
      const unit = Math.max((x1 - x0) / box.width, (y1 - y0) / box.height) / 2;
      const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
      [x0, x1, y0, y1] = [x - unit * box.width, x + unit * box.width, y - unit * box.height, y + unit * box.height];
    }
    return {
      box, across, up, tickRoom,
      acrossTicks: across ? (across.ticks ?? roundTicks(x0, x1, box.width / (3.4 * em))) : [],
      upTicks: up ? (up.ticks ?? roundTicks(y0, y1, box.height / (2.6 * em))) : [],
      x: (value) => left + ((value - x0) / (x1 - x0)) * box.width,
      y: (value) => box.top + ((y1 - value) / (y1 - y0)) * box.height,
      toData: (u, v) => [x0 + ((u - left) / box.width) * (x1 - x0), y1 - ((v - box.top) / box.height) * (y1 - y0)],
    };
  }

  function axes({ pen, em, box, across, up, x, y, colors, shortened, tickRoom, width, height, acrossTicks, upTicks }) {
    const rule = (value, ...rectangle) => {
      pen.fillStyle = colors(value ? "grid" : "rule");
      pen.fillRect(...rectangle.map(Math.round));
      pen.fillStyle = colors("muted");
    };
    let free = 0;
    for (const [value, text] of acrossTicks) {
      rule(value, x(value), box.top, across.ticks ? 0 : 1, box.height);
      const half = pen.measureText(text).width / 2;
      const middle = Math.max(half, Math.min(width - half, x(value)));
      if (middle - half < free) continue;
      pen.fillText(text, middle, box.top + box.height + 0.75 * em);
      free = middle + half + 0.25 * em;
    }
    pen.textAlign = "right";
    let last = -Infinity;
    for (const [value, text] of upTicks) {
      rule(value, box.left, y(value), up.ticks ? 0 : box.width, 1);
      if (Math.abs(y(value) - last) < 0.85 * em) continue;
      last = y(value);
      pen.fillText(up.ticks ? shortened(text, tickRoom) : text, box.left - 0.3 * em, Math.max(0.5 * em, last));
    }
    Object.assign(pen, { textAlign: "center", fillStyle: colors("ink"), font: pen.font.replace(/[\d.]+px/, `${em}px`) });
    if (across) pen.fillText(shortened(across.title, box.width), box.left + box.width / 2, height - 0.6 * em);
    pen.rotate(-Math.PI / 2);
    if (up) pen.fillText(shortened(up.title, box.height), -box.top - box.height / 2, 0.6 * em);
    pen.rotate(Math.PI / 2);
  }

  // `bare` leaves out all text, for the small pictures of the index.
  return function paintPanel(canvas, panel, { bare, visited } = {}) {
    const [pen, style, known] = [canvas.getContext("2d"), getComputedStyle(canvas), {}];
    const [width, height, em] = [canvas.clientWidth, canvas.clientHeight, parseFloat(style.fontSize)];
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const frame = {
      pen, width, height, em, bare, visited, taken: [],
      colors: (name) => (known[name] ??= style.getPropertyValue(`--${name}`)),
      font: (size, weight = 400) => `${weight} ${size}px ${style.fontFamily}`,
      shortened(text, room) {
        const share = room / pen.measureText(text).width;
        return share >= 0.999 ? text : `${text.slice(0, Math.max(1, text.length * share - 2))}…`;
      },
    };
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: frame.font(0.88 * em), textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    // The ticks depend on the room, and the room on the ticks' widths: so fit twice.
    const widths = fitted(panel, frame, 1.5 * em).upTicks.map(([, text]) => pen.measureText(text).width);
    Object.assign(frame, fitted(panel, frame, Math.min(0.4 * width, Math.max(1.5 * em, ...widths))));
    axes(frame);
    const { left, top, width: across, height: up } = frame.box;
    pen.rect(left - 3, top - 3, across + 6, up + 6);
    pen.clip();
    const labels = panel.marks.filter((mark) => mark.kind === "words");
    for (const mark of panel.marks) if (!labels.includes(mark)) pcaLab.marks(frame, mark);
    if (!bare) for (const mark of labels) pcaLab.marks(frame, mark);
    return frame;
  };
})();

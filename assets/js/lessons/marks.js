// Paints each kind of mark that components/lessons/engine/scene.py describes.
// A surface (diagram.js) holds the canvas's pen, its type size `em`, and x() and y() from data to pixels.
pcaLab.paintMark = (() => {
  "use strict";
  const entry = (matrix, i, j) => pcaLab.tape.at(matrix, i, j);
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const along = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];

  function pixels({ x, y }, matrix, count = matrix.rows) {
    return Array.from({ length: count }, (_, i) => [x(entry(matrix, i, 0)), y(entry(matrix, i, 1))]);
  }

  function polygon(pen, corners) {
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
  }

  function starCorners(center, radius) {
    const corner = (k) => along(center, ((k - 2.5) * Math.PI) / 5, (k % 2 ? 0.6 : 1.45) * radius);
    return Array.from({ length: 10 }, (_, k) => corner(k));
  }

  function dots(surface, { at, style: { size = 1, shape } }) {
    const { pen, em, width, height } = surface;
    const shrink = clamp(Math.max(width, height) / (24 * em), 0.6, 1); // on a small canvas
    const radius = size * em * shrink * clamp(2.8 / Math.sqrt(at.rows), 0.11, 0.33);
    if (at.rows > 12 && size <= 1) pen.globalAlpha *= 0.82;
    const opacity = pen.globalAlpha;
    pixels(surface, at).forEach(([x, y], i) => {
      const depth = at.columns > 2 ? entry(at, i, 2) : 0;
      const r = radius * (1 + 0.22 * depth);
      if (depth && at.rows > 100) pen.globalAlpha = opacity * Math.min(1, 0.72 + 0.5 * depth);
      if (at.rows > 700) {
        // Specks this small look the same square, and draw several times faster.
        pen.fillRect(x - 0.85 * r, y - 0.85 * r, 1.7 * r, 1.7 * r);
        return;
      }
      pen.beginPath();
      if (shape === "star") polygon(pen, starCorners([x, y], r));
      else pen.arc(x, y, r, 0, 2 * Math.PI);
      if (shape === "ring") pen.stroke();
      else pen.fill();
    });
  }

  function lines(surface, { at, style }) {
    const { pen } = surface;
    const starts = pixels(surface, style.start, at.rows);
    pixels(surface, at).forEach((end, i) => {
      const [dx, dy] = [starts[i][0] - end[0], starts[i][1] - end[1]];
      const backward = Math.atan2(dy, dx);
      const head = style.head ? Math.min(4.4 * pen.lineWidth, Math.hypot(dx, dy)) : 0;
      polygon(pen, [starts[i], along(end, backward, 0.8 * head)]);
      pen.stroke();
      if (!head) return;
      polygon(pen, [end, along(end, backward - 0.42, head), along(end, backward + 0.42, head)]);
      pen.fill();
    });
  }

  function path(surface, { at, style }) {
    const { pen, traced } = surface;
    const isShown = (i) => !style.traced || !traced || traced(i);
    pen.beginPath();
    pixels(surface, at).forEach(([x, y], i) => {
      if (isShown(i) && isShown(i - 1)) pen.lineTo(x, y);
      else pen.moveTo(x, y);
    });
    if (style.filled) pen.fill();
    else pen.stroke();
  }

  function boxes(surface, { at, style }) {
    const starts = pixels(surface, style.start, at.rows);
    const gap = style.spaced ? 2 : 0;
    pixels(surface, at).forEach(([right, top], i) => {
      const [left, bottom] = starts[i];
      const rectangle = [left, top, Math.max(0, right - left - gap), bottom - top];
      if (style.outlined) surface.pen.strokeRect(...rectangle);
      else surface.pen.fillRect(...rectangle);
    });
  }

  function tiles({ pen, em, x, y, color, font, textless }, mark) {
    const {
      at,
      style: { limit, like },
    } = mark;
    const numbered = Boolean(like);
    const opacity = pen.globalAlpha;
    const gap = numbered ? 1 : 0;
    const negative = mark.color === "ink" ? "paper" : "violet";
    let texts = [];
    if (numbered && !textless) {
      texts = pcaLab.numberTexts(at, "number", like);
      // Measuring "−0.00" too keeps the type from changing size as a sign comes and goes.
      pen.font = font(em);
      const widest = Math.max(...["−0.00", ...texts].map((text) => pen.measureText(text).width)) / em;
      pen.font = font(Math.min(2 * em, (0.76 * (x(1) - x(0))) / widest, 0.62 * (y(0) - y(1))));
    }
    at.data.forEach((value, index) => {
      const [i, j] = [Math.floor(index / at.columns), index % at.columns];
      const [left, top, right, bottom] = [x(j), y(-i), x(j + 1), y(-i - 1)].map(Math.round);
      const strength = Math.min(1, Math.abs(value) / limit) || 0;
      pen.fillStyle = color(value >= 0 ? mark.color : negative);
      pen.globalAlpha = opacity * (numbered ? 0.05 + 0.5 * strength : strength);
      pen.fillRect(left + gap, top + gap, right - left - 2 * gap, bottom - top - 2 * gap);
      if (!texts.length) return;
      Object.assign(pen, { globalAlpha: opacity, fillStyle: color("ink") });
      pen.fillText(texts[index], (left + right) / 2, (top + bottom) / 2);
    });
  }

  // The first place inside the axes and clear of earlier labels, turning further and further from `angle`.
  function freePlace({ box, labelBoxes }, [x, y], angle, gap, { halfWidth, halfHeight }) {
    for (const turn of [0, 0.7, -0.7, 1.5, -1.5, Math.PI]) {
      const [cos, sin] = [Math.cos(angle + turn), Math.sin(angle + turn)];
      for (const distance of [gap, 2.6 * gap]) {
        const wantedU = x + cos * distance + clamp(1.5 * cos, -1, 1) * halfWidth;
        const wantedV = y + sin * distance + clamp(1.5 * sin, -1, 1) * halfHeight;
        const u = clamp(wantedU, box.left + halfWidth, box.left + box.width - halfWidth);
        const v = clamp(wantedV, box.top + halfHeight, box.top + box.height - halfHeight);
        const isClearOf = (other) =>
          Math.abs(u - other.u) > other.halfWidth + halfWidth ||
          Math.abs(v - other.v) > other.halfHeight + halfHeight;
        if (labelBoxes.every(isClearOf)) return { u, v, halfWidth, halfHeight };
      }
    }
    return null;
  }

  function labels(surface, { at, style: { texts, toward, large } }) {
    const { pen, em, box } = surface;
    const size = (large ? 1.35 : 1) * em;
    const gap = (large ? 0.9 : 0.55) * em;
    const { fillStyle, globalAlpha } = pen;
    pen.font = surface.font(size, 700);
    pixels(surface, at).forEach((point, i) => {
      const text = surface.shortened(texts[i], Math.min(14 * em, box.width));
      const halfWidth = pen.measureText(text).width / 2 + 2;
      const halfHeight = 0.58 * size;
      const angle = Math.atan2(-entry(toward, i, 1), entry(toward, i, 0));
      const place = freePlace(surface, point, angle, gap, { halfWidth, halfHeight });
      if (!place) return;
      surface.labelBoxes.push(place);
      Object.assign(pen, { fillStyle: surface.color("paper"), globalAlpha: 0.65 * globalAlpha });
      pen.fillRect(place.u - halfWidth, place.v - 0.8 * halfHeight, 2 * halfWidth, 1.7 * halfHeight);
      Object.assign(pen, { fillStyle, globalAlpha });
      pen.fillText(text, place.u, place.v);
    });
  }

  const KINDS = { dots, lines, path, boxes, tiles, labels };
  return function paintMark(surface, mark) {
    const { pen, em } = surface;
    const { opacity = 1, width = 2, dashed } = mark.style;
    pen.fillStyle = surface.color(mark.color);
    pen.strokeStyle = pen.fillStyle;
    pen.globalAlpha = opacity;
    pen.lineWidth = (width * em) / 15;
    pen.setLineDash(dashed ? [0.45 * em, 0.35 * em] : []);
    KINDS[mark.kind](surface, mark);
  };
})();

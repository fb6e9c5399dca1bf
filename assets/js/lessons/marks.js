// Draws each kind of mark that components/lessons/scene.py describes.
// `frame` holds the canvas's pen, its type size `em`, the colors, and x() and y() from data to pixels.
pcaLab.marks = (() => {
  "use strict";
  const places = ({ x, y }, m, count = m.rows) =>
    Array.from({ length: count }, (_, i) => [x(pcaLab.tape.at(m, i, 0)), y(pcaLab.tape.at(m, i, 1))]);
  const polygon = (pen, corners) => (pen.beginPath(), corners.forEach(([x, y]) => pen.lineTo(x, y)));
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const spoke = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];

  function dots(frame, { at, style: { size = 1, shape } }) {
    const { pen, em, width, height } = frame;
    const roomy = clamp(Math.max(width, height) / (24 * em), 0.6, 1);
    const radius = size * em * roomy * clamp(2.8 / Math.sqrt(at.rows), 0.11, 0.33);
    const opacity = pen.globalAlpha * (at.rows > 12 && size <= 1 ? 0.82 : 1);
    pen.globalAlpha = opacity;
    places(frame, at).forEach((place, i) => {
      const depth = at.columns > 2 ? pcaLab.tape.at(at, i, 2) : 0;
      const r = radius * (1 + 0.22 * depth);
      if (depth && at.rows > 100) pen.globalAlpha = opacity * Math.min(1, 0.72 + 0.5 * depth);
      // Specks this small look the same square, and draw several times faster.
      if (at.rows > 700) return pen.fillRect(place[0] - 0.85 * r, place[1] - 0.85 * r, 1.7 * r, 1.7 * r);
      const points = shape === "star" ? [...Array(10).keys()] : [];
      polygon(pen, points.map((k) => spoke(place, ((k - 2.5) * Math.PI) / 5, k % 2 ? 0.6 * r : 1.45 * r)));
      if (!points.length) pen.arc(...place, r, 0, 2 * Math.PI);
      shape === "ring" ? pen.stroke() : pen.fill();
    });
  }

  function lines(frame, { at, style }) {
    const { pen } = frame;
    const starts = places(frame, style.start, at.rows);
    places(frame, at).forEach((end, i) => {
      const [dx, dy] = [starts[i][0] - end[0], starts[i][1] - end[1]];
      const [back, head] = [Math.atan2(dy, dx), style.head ? Math.min(4.4 * pen.lineWidth, Math.hypot(dx, dy)) : 0];
      polygon(pen, [starts[i], spoke(end, back, 0.8 * head)]);
      pen.stroke();
      if (!head) return;
      polygon(pen, [end, spoke(end, back - 0.42, head), spoke(end, back + 0.42, head)]);
      pen.fill();
    });
  }

  function path(frame, { at, style }) {
    const { pen } = frame;
    const seen = (i) => !style.traced || frame.bare || frame.visited.has(i % 360);
    pen.beginPath();
    places(frame, at).forEach((place, i) => (seen(i) && seen(i - 1) ? pen.lineTo(...place) : pen.moveTo(...place)));
    style.filled ? pen.fill() : pen.stroke();
  }

  function boxes(frame, { at, style }) {
    const [starts, gap] = [places(frame, style.start, at.rows), style.spaced ? 2 : 0];
    places(frame, at).forEach(([x, y], i) =>
      frame.pen[style.outlined ? "strokeRect" : "fillRect"](starts[i][0], y, Math.max(0, x - starts[i][0] - gap), starts[i][1] - y),
    );
  }

  function cells({ pen, em, x, y, colors, font, bare }, { at, color, style: { limit, numbered } }) {
    const [opacity, gap] = [pen.globalAlpha, numbered ? 1 : 0];
    const texts = numbered && !bare ? Array.from(at.data, (value) => pcaLab.tape.written(value, "number", limit)) : [];
    const widest = Math.max(5, ...texts.map((text) => text.length));
    pen.font = font(Math.min(2 * em, (1.72 * (x(1) - x(0))) / widest, 0.62 * (y(0) - y(1))));
    at.data.forEach((value, place) => {
      const [i, j] = [Math.floor(place / at.columns), place % at.columns];
      const [left, top, right, bottom] = [x(j), y(-i), x(j + 1), y(-i - 1)].map(Math.round);
      const strength = Math.min(1, Math.abs(value) / limit) || 0;
      pen.fillStyle = colors(value >= 0 ? color : color === "ink" ? "paper" : "violet");
      pen.globalAlpha = opacity * (numbered ? 0.05 + 0.5 * strength : strength);
      pen.fillRect(left + gap, top + gap, right - left - 2 * gap, bottom - top - 2 * gap);
      if (!texts.length) return;
      Object.assign(pen, { globalAlpha: opacity, fillStyle: colors("ink") });
      pen.fillText(texts[place], (left + right) / 2, (top + bottom) / 2);
    });
  }

  // A label stays inside the panel, and moves on outward until it clears those before it.
  function words(frame, { at, style: { texts, toward, large } }) {
    const { pen, em, box, taken } = frame;
    const size = large ? 1.35 * em : em;
    const [color, opacity] = [pen.fillStyle, pen.globalAlpha];
    pen.font = frame.font(size, 700);
    places(frame, at).forEach(([x, y], i) => {
      const text = frame.shortened(texts[i], Math.min(14 * em, box.width));
      const [across, up] = [pen.measureText(text).width / 2 + 2, 0.58 * size];
      const angle = Math.atan2(-pcaLab.tape.at(toward, i, 1), pcaLab.tape.at(toward, i, 0));
      const tries = [0, 0.7, -0.7, 1.5, -1.5, Math.PI].flatMap((turn) => [1, 2.6].map((far) => [turn, far]));
      const spots = tries.map(([turn, far]) => {
        const [cos, sin, gap] = [Math.cos(angle + turn), Math.sin(angle + turn), far * (large ? 0.9 : 0.55) * em];
        return [
          clamp(x + cos * gap + clamp(1.5 * cos, -1, 1) * across, box.left + across, box.left + box.width - across),
          clamp(y + sin * gap + clamp(1.5 * sin, -1, 1) * up, box.top + up, box.top + box.height - up),
        ];
      });
      const spot = spots.find(([u, v]) => taken.every(([s, t, w, h]) => Math.abs(u - s) > w + across || Math.abs(v - t) > h + up));
      if (!spot) return;
      taken.push([...spot, across, up]);
      Object.assign(pen, { fillStyle: frame.colors("paper"), globalAlpha: 0.65 * opacity });
      pen.fillRect(spot[0] - across, spot[1] - 0.8 * up, 2 * across, 1.7 * up);
      Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
      pen.fillText(text, ...spot);
    });
  }

  const KINDS = { dots, lines, path, boxes, cells, words };
  return function draw(frame, mark) {
    const { pen, em } = frame;
    const { opacity = 1, width = 2, dashed } = mark.style;
    const color = frame.colors(mark.color);
    Object.assign(pen, { fillStyle: color, strokeStyle: color, globalAlpha: opacity, lineWidth: (width * em) / 15 });
    pen.setLineDash(dashed ? [0.45 * em, 0.35 * em] : []);
    KINDS[mark.kind](frame, mark);
  };
})();

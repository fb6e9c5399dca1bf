// How the marks of the 3D view move from one drawing to the next, for glide.js.
// WebGL takes too long over a frame. The scene has no perspective, so a plain canvas stands in for it meanwhile.
pcaLab.solidMotions = (() => {
  const MARK = 0.82; // the radius that plotly draws, for each unit of a marker's size
  const moving = new WeakMap(); // a gliding plot's marks, where they are now

  const dot = (one, other) => one.reduce((sum, value, side) => sum + value * other[side], 0);
  const mixed = (from, to, t) => to.map((value, side) => pcaLab.flatMotions.between(from[side], value, t));

  // From a place in the scene to the plot's pixels, and how near it is to the eye.
  function projection({ layout: { scene, width, height } }, { x, y, z }) {
    const [bearing, rise] = [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
    const [east, north] = [Math.cos(bearing), Math.sin(bearing)];
    const right = [-north, east, 0];
    const up = [-east * Math.sin(rise), -north * Math.sin(rise), Math.cos(rise)];
    const [[left, end], [bottom, top]] = [scene.domain.x, scene.domain.y];
    const unit = (height * (top - bottom)) / 2;
    return (place) => {
      const offset = [..."xyz"].map((name, side) => {
        const [low, high] = scene[`${name}axis`].range;
        return ((place[side] - low) / (high - low) - 0.5) * scene.aspectratio[name] * unit;
      });
      return [
        (width * (left + end)) / 2 + dot(offset, right),
        height * (1 - (bottom + top) / 2) - dot(offset, up),
        dot(offset, [x, y, z]),
      ];
    };
  }

  function marksOf(plot, eye) {
    const pixel = projection(plot, eye);
    const places = ({ x, y, z }) => Array.from(x, (value, place) => pixel([value, y[place], z[place]]));
    return {
      ...Object.fromEntries(plot._fullData.map((trace) => [trace.name, places(trace)])),
      names: plot.layout.scene.annotations.slice(0, 3).map(({ x, y, z }) => pixel([x, y, z])),
    };
  }

  // Only plotly's private scene knows where a drag has left the eye.
  const snapshot = (plot) => moving.get(plot) ?? marksOf(plot, plot._fullLayout.scene._scene.getCamera().eye);

  // A line's ends and a plane's corners have no order of their own, so each sets out from the nearest.
  function nearestOrder(from, to) {
    const orders = [from, from.toReversed()].flatMap((order) =>
      order.map((_, first) => [...order.slice(first), ...order.slice(0, first)]),
    );
    const way = (order) =>
      order.reduce((sum, [x, y], place) => sum + (x - to[place][0]) ** 2 + (y - to[place][1]) ** 2, 0);
    return orders.reduce((best, order) => (way(order) < way(best) ? order : best));
  }

  function starts(before, after) {
    const start = { ...after };
    for (const name in after) if (before[name]?.length === after[name].length) start[name] = before[name];
    for (const name of ["line", "plane"])
      if (after[name]) start[name] = nearestOrder(start[name], after[name]);
    // What is new grows out of the cases.
    if (start.cases) {
      if (after.measured && !before.measured) start.measured = start.cases;
      if (after.residuals && !before.residuals)
        start.residuals = start.cases.flatMap((place) => [place, place, [NaN, NaN, NaN]]);
    }
    return start;
  }

  function paint(pen, { type, marker, line, color, opacity }, places) {
    if (marker) {
      const farthestFirst = [...places.keys()].sort((one, other) => places[one][2] - places[other][2]);
      for (const place of farthestFirst) {
        pen.beginPath();
        pen.arc(places[place][0], places[place][1], MARK * marker.size, 0, 2 * Math.PI);
        pen.fillStyle = Array.isArray(marker.color) ? marker.color[place] : marker.color;
        pen.fill();
      }
      return;
    }
    pen.save();
    pen.beginPath();
    places.forEach(
      ([x, y], place) => void pen[Number.isNaN(places[place - 1]?.[0]) ? "moveTo" : "lineTo"](x, y),
    );
    if (type === "mesh3d") Object.assign(pen, { fillStyle: color, globalAlpha: opacity }).fill();
    else Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width / 2 }).stroke();
    pen.restore();
  }

  function motionsFrom(plot, before) {
    const { width, height } = plot.layout;
    const [after, traces] = [marksOf(plot, plot.layout.scene.camera.eye), plot._fullData];
    const start = starts(before, after);
    const shifted = (name) =>
      after[name]?.some(
        ([x, y], place) => Math.hypot(x - start[name][place][0], y - start[name][place][1]) > 1,
      );
    if (!Object.keys(after).some(shifted)) return [];
    const rescaled = shifted("axes");
    const canvas = pcaLab.element("canvas", { className: "stand-in" });
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    plot.querySelector(".gl-container").after(canvas);

    const step = (t) => {
      const now = {};
      for (const name in after) now[name] = after[name].map((to, place) => mixed(start[name][place], to, t));
      moving.set(plot, now);
      pen.clearRect(0, 0, width, height);
      for (const trace of traces) paint(pen, trace, now[trace.name]);
      // The axes' names go with them. Their numbers are true only once the marks have arrived.
      for (const words of plot.querySelectorAll(".annotation-scene")) {
        const [from, to] = [now, after].map(({ names }) => names[words.dataset.index]);
        if (to) words.style.translate = `${from[0] - to[0]}px ${from[1] - to[1]}px`;
        else if (rescaled) words.style.opacity = Math.max(0, (t - 0.6) / 0.4);
      }
    };
    const end = () => {
      moving.delete(plot);
      canvas.remove();
    };
    return [{ step, end }];
  }

  return { snapshot, motionsFrom };
})();

// Moves a step's sliders with the pointer, as a Drag in components/lessons/engine/scene.py describes.
// Where the page scrolls, a finger drags only from a handle or by setting out sideways.
(() => {
  "use strict";
  const GRIP = 30; // pixels around a handle
  const SLOP = 8; // pixels that a finger may wander and still have tapped
  const entry = (matrix, i, j) => pcaLab.tape.at(matrix, i, j);

  function distances({ x, y }, points, [u, v]) {
    return Array.from({ length: points.rows }, (_, row) =>
      Math.hypot(x(entry(points, row, 0)) - u, y(entry(points, row, 1)) - v),
    );
  }

  // Begins a drag at `from`, and returns the function that takes it to a place.
  function grab(drag, surface, player, from) {
    const shifted = Object.keys(drag.shift);
    function nearest(place) {
      const gaps = distances(surface, drag.among, place);
      return player.widget(drag.pick)?.low + gaps.indexOf(Math.min(...gaps));
    }
    // Another case starts from its own place, not from where the last one was taken.
    if (drag.pick && nearest(from) !== player.value(drag.pick)) {
      player.set({ [drag.pick]: nearest(from), ...Object.fromEntries(shifted.map((name) => [name, 0])) });
    }
    const start = player.values();
    const [x0, y0] = surface.toData(...from);
    return (place) => {
      const [x1, y1] = surface.toData(...place);
      const changes = {};
      for (const [name, [gainAcross, gainUp]] of Object.entries(drag.shift)) {
        changes[name] = start[name] + gainAcross * (x1 - x0) + gainUp * (y1 - y0);
      }
      if (drag.turn) changes[drag.turn] = (Math.atan2(y1, x1) * 180) / Math.PI;
      if (drag.pick && !shifted.length) changes[drag.pick] = nearest(place);
      player.set(changes);
    };
  }

  // `painted()` gives the diagram on the canvas now, and its surface.
  pcaLab.makeDraggable = (canvas, player, painted) => {
    function placeOf({ clientX, clientY }) {
      const { left, top } = canvas.getBoundingClientRect();
      return [clientX - left, clientY - top];
    }

    function isOnHandle(place) {
      const [diagram, surface] = painted();
      const handle = diagram?.drag && diagram.marks.find(({ name }) => name === "handle");
      return Boolean(handle) && distances(surface, handle.at, place)[0] < GRIP;
    }

    const keepFromScrolling = (event) => isOnHandle(placeOf(event.touches[0])) && event.preventDefault();
    canvas.addEventListener("touchstart", keepFromScrolling, { passive: false });

    canvas.onpointerdown = (press) => {
      const [diagram, surface] = painted();
      if (!diagram?.drag || press.button !== 0 || !press.isPrimary) return;
      const from = placeOf(press);
      const mayScroll = press.pointerType !== "mouse" && getComputedStyle(canvas).touchAction !== "none";
      let dragTo = null;
      let wandered = false;
      function follow(event) {
        dragTo ??= grab(diagram.drag, surface, player, from);
        dragTo(placeOf(event));
      }
      canvas.onpointermove = (event) => {
        if (event.pointerId !== press.pointerId) return;
        const [across, up] = placeOf(event).map((end, axis) => Math.abs(end - from[axis]));
        wandered ||= Math.hypot(across, up) > SLOP;
        if (dragTo || across > Math.max(SLOP, up)) follow(event);
      };
      canvas.onpointerup = (event) => event.pointerId === press.pointerId && !wandered && follow(event);
      canvas.onlostpointercapture = () => Object.assign(canvas, { onpointermove: null, onpointerup: null });
      canvas.setPointerCapture(press.pointerId);
      if (!mayScroll || isOnHandle(from)) follow(press);
    };
  };
})();

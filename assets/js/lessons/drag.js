// Moves a step's sliders with the pointer, as a Drag in components/lessons/engine/scene.py describes.
pcaLab.followDrag = (press, drag, { x, y, toData }, player) => {
  if (press.button !== 0 || !press.isPrimary) return;
  const { at } = pcaLab.tape;
  const shifted = Object.keys(drag.shift);

  function nearest({ offsetX, offsetY }) {
    const distances = Array.from({ length: drag.among.rows }, (_, row) =>
      Math.hypot(x(at(drag.among, row, 0)) - offsetX, y(at(drag.among, row, 1)) - offsetY),
    );
    return player.widget(drag.pick).low + distances.indexOf(Math.min(...distances));
  }

  // Another case starts from its own place, not from where the last one was taken.
  if (drag.pick && nearest(press) !== player.value(drag.pick)) {
    player.set({ [drag.pick]: nearest(press), ...Object.fromEntries(shifted.map((name) => [name, 0])) });
  }
  const start = player.values();
  const [x0, y0] = toData(press.offsetX, press.offsetY);

  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    const [x1, y1] = toData(event.offsetX, event.offsetY);
    const changes = {};
    for (const [name, [gainAcross, gainUp]] of Object.entries(drag.shift)) {
      changes[name] = start[name] + gainAcross * (x1 - x0) + gainUp * (y1 - y0);
    }
    if (drag.turn) changes[drag.turn] = (Math.atan2(y1, x1) * 180) / Math.PI;
    if (drag.pick && !shifted.length) changes[drag.pick] = nearest(event);
    player.set(changes);
  }

  const canvas = press.target;
  canvas.onpointermove = move;
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
  };
  canvas.setPointerCapture(press.pointerId);
  move(press);
};

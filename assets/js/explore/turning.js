// The arrow keys turn a 3D view, and Home turns it back.
(() => {
  const STEP = Math.PI / 12;
  const STEEPEST = 0.48 * Math.PI;
  const TURNS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  function turned({ x, y, z }, [round, up]) {
    const bearing = Math.atan2(y, x) + STEP * round;
    const rise = Math.max(-STEEPEST, Math.min(STEEPEST, Math.atan2(z, Math.hypot(x, y)) + STEP * up));
    return {
      x: Math.cos(rise) * Math.cos(bearing),
      y: Math.cos(rise) * Math.sin(bearing),
      z: Math.sin(rise),
    };
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const scene = target.matches(".plot") && target.querySelector(".js-plotly-plot")?.layout?.scene;
    if (!scene || !(key in TURNS || key === "Home")) return;
    event.preventDefault();
    const eye = pcaLab.spec.get("camera")?.eye ?? scene.camera.eye;
    pcaLab.spec.change({ camera: key === "Home" ? null : { eye: turned(eye, TURNS[key]) } }, { merge: true });
  });

  document.addEventListener("plotted", ({ target }) => {
    const frame = target.closest(".plot");
    if (target.layout.scene) frame?.setAttribute("tabindex", 0);
    else frame?.removeAttribute("tabindex");
  });
})();

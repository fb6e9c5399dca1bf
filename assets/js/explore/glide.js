// Moves a figure's marks from where they were to where they now are. See views/drawing/glide.py.
(() => {
  const DURATION = 550; // milliseconds
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const running = new WeakMap(); // a plot's function that ends its glide

  function play(plot, motions) {
    let [frame, start] = [];
    const show = (t) => {
      for (const { step } of motions) step(t);
    };
    const end = () => {
      cancelAnimationFrame(frame);
      running.delete(plot);
      plot.classList.remove("gliding");
      show(1);
      for (const motion of motions) motion.end?.();
    };
    const advance = (time) => {
      start ??= time;
      const t = (time - start) / DURATION;
      if (t >= 1) return end();
      show((1 - Math.cos(Math.PI * t)) / 2);
      frame = requestAnimationFrame(advance);
    };
    running.set(plot, end);
    plot.classList.add("gliding");
    show(0);
    // The first frame is slow, since the other plots are drawn in it, so the clock starts after it.
    frame = requestAnimationFrame(() => (frame = requestAnimationFrame(advance)));
  }

  // After a drag, Dash draws the figure that it has once more. That must not turn a 3D view back.
  function asTurned(plot, figure) {
    const { scene } = figure.layout;
    const camera = scene && plot._fullLayout.scene?._scene.getCamera();
    return camera ? { ...figure, layout: { ...figure.layout, scene: { ...scene, camera } } } : figure;
  }

  async function draw(react, plot, figure) {
    const [old, wanted] = [plot.layout?.meta?.glide, figure.layout?.meta?.glide];
    const alike = old && wanted && old.subject === wanted.subject;
    const moved = alike && !still.matches && (old.state !== wanted.state || running.has(plot));
    const glides = moved && plot.checkVisibility?.() !== false; // last, since it forces a layout
    const { snapshot, motionsFrom } = figure.layout.scene ? pcaLab.solidMotions : pcaLab.flatMotions;
    // An interrupted glide hands over its marks where they are.
    const before = glides && snapshot(plot);
    running.get(plot)?.();
    await react(plot, alike && old.state === wanted.state ? asTurned(plot, figure) : figure);
    plot.dispatchEvent(new Event("plotted", { bubbles: true }));
    if (!glides || plot.layout.meta?.glide !== wanted) return plot;
    const motions = motionsFrom(plot, before, old);
    if (motions.length) play(plot, motions);
    return plot;
  }

  // Dash loads plotly late. This hears of that before Dash does.
  function wrap() {
    if (!window.Plotly) return;
    document.removeEventListener("load", wrap, true);
    const { react } = Plotly;
    Plotly.react = (plot, figure, ...rest) => {
      if (!figure?.layout?.meta) return react(plot, figure, ...rest);
      // plotly would draw WebGL at twice the resolution even where the screen cannot show it.
      const config = { ...figure.config, plotGlPixelRatio: devicePixelRatio > 1 ? 2 : 1 };
      return draw(react, plot, { ...figure, config });
    };
  }
  document.addEventListener("load", wrap, true);
  // What is pressed or dragged must be where it seems to be.
  document.addEventListener(
    "pointerdown",
    ({ target }) => running.get(target.closest?.(".gliding"))?.(),
    true,
  );
  wrap();
})();

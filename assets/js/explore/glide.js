// Moves a figure's marks from where they were to where they now are. See views/drawing/glide.py.
(() => {
  const DURATION = 550; // milliseconds
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const running = new WeakMap(); // a plot's function that ends its glide

  const casesIn = (plot) => plot._fullData.find(({ name }) => name === "cases");
  const rowsOf = ({ x, y, z }) => Array.from(x, (value, place) => [value, y[place], z[place]]);
  const columnsOf = (rows) =>
    Object.fromEntries([..."xyz"].map((name, side) => [name, rows.map((row) => row[side])]));
  const solidSnapshot = (plot) => (casesIn(plot) ? rowsOf(casesIn(plot)) : []);

  // WebGL has no elements to move, so here plotly does draw each frame.
  function solidMotions(plot, from, figure, react) {
    const to = solidSnapshot(plot);
    if (to.length !== from.length) return [];
    const residuals = plot._fullData.find(({ name }) => name === "residuals");
    const lines = residuals ? rowsOf(residuals) : [];
    const step = (t) => {
      const now = to.map((row, place) =>
        row.map((value, side) => pcaLab.flatMotions.between(from[place][side], value, t)),
      );
      const moved = {
        cases: now,
        residuals: lines.map((row, place) => (place % 3 === 1 ? now[(place - 1) / 3] : row)),
      };
      const data = figure.data.map((trace) =>
        trace.name in moved ? { ...trace, ...columnsOf(moved[trace.name]) } : trace,
      );
      react(plot, { ...figure, data });
    };
    return [{ step }];
  }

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

  async function draw(react, plot, figure) {
    const [old, wanted] = [plot.layout?.meta?.glide, figure.layout?.meta?.glide];
    const alike = old && wanted && old.subject === wanted.subject && plot.checkVisibility?.() !== false;
    const glides = alike && !still.matches && (old.state !== wanted.state || running.has(plot));
    const solid = Boolean(figure.layout?.scene);
    // An interrupted glide hands over its marks where they are.
    const before = glides && (solid ? solidSnapshot(plot) : pcaLab.flatMotions.snapshot(plot));
    running.get(plot)?.();
    await react(plot, figure);
    plot.dispatchEvent(new Event("plotted", { bubbles: true }));
    if (!glides || plot.layout.meta?.glide !== wanted) return plot;
    const motions = solid
      ? solidMotions(plot, before, figure, react)
      : pcaLab.flatMotions.motionsFrom(plot, before, old);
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
  wrap();
})();

// Times any Dash page from a gesture to the frame that shows its last plot.
(() => {
  const watch = (window.stopwatch = { started: 0, painted: 0, plots: new Set(), busy: 0, longestTask: 0 });
  const frame = () => new Promise(requestAnimationFrame);
  watch.reset = () => Object.assign(watch, { started: 0, painted: 0, plots: new Set(), longestTask: 0 });
  for (const gesture of ["click", "change"]) {
    document.addEventListener(gesture, () => (watch.started ||= performance.now()), true);
  }
  new PerformanceObserver((tasks) => {
    watch.longestTask = Math.max(watch.longestTask, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ entryTypes: ["longtask"] });

  // Dash loads plotly late, and draws at once.
  let plotly;
  const set = (library) => {
    if (library === plotly) return;
    const { react } = (plotly = library);
    plotly.react = (plot, ...rest) => {
      watch.busy += 1;
      const drawing = react(plot, ...rest);
      // A frame's callback runs before its paint, so only the second one follows it.
      drawing.then(frame).then(frame).then(() => {
        watch.painted = performance.now();
        watch.plots.add(plot);
        watch.busy -= 1;
      });
      return drawing;
    };
  };
  Object.defineProperty(window, "Plotly", { get: () => plotly, set });
})();

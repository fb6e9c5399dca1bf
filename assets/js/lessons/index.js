// The index of the lessons. Each picture is a panel from the lesson itself.
pcaLab.showLessonIndex = async (main) => {
  const scenes = await (await pcaLab.post("scenes/covers", {}, () => true)).json();
  for (const holder of main.querySelectorAll("[data-cover]")) {
    const scene = scenes[holder.dataset.cover];
    const knobs = Object.fromEntries(scene.controls.map(({ name, value }) => [name, value]));
    const [panel] = pcaLab.tape.play(scene, knobs).panels;
    const canvas = holder.appendChild(pcaLab.element("canvas", { role: "img", ariaLabel: panel.alt }));
    const paint = () => pcaLab.paintPanel(canvas, panel, { bare: true });
    new ResizeObserver(paint).observe(canvas);
    document.addEventListener("themechange", paint);
  }
};

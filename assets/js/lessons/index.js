// The index of the lessons. Each picture is a diagram from the lesson itself.
pcaLab.showLessonIndex = async (main) => {
  const response = await pcaLab.post("scenes/covers", {}, () => true);
  const scenes = await response.json();
  for (const holder of main.querySelectorAll("[data-cover]")) {
    const scene = scenes[holder.dataset.cover];
    const values = Object.fromEntries(scene.widgets.map(({ name, value }) => [name, value]));
    const [diagram] = pcaLab.tape.play(scene, values).diagrams;
    const canvas = holder.appendChild(pcaLab.element("canvas", { role: "img", ariaLabel: diagram.alt }));
    const paint = () => pcaLab.paintDiagram(canvas, diagram, { textless: true });
    new ResizeObserver(paint).observe(canvas);
    document.addEventListener("themechange", paint);
  }
};

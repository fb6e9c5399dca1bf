// Typesets the words of a lesson's handout, and paints its figures.
pcaLab.handout = (() => {
  "use strict";
  const SHARPNESS = 3; // about 300 dots an inch on paper

  // Where the widgets stand in the printed figure.
  function settings(widgets) {
    const texts = widgets.map(({ kind, label, value, low, high, increment, unit, options }) => {
      if (options) return `${label}: ${options[value - low]}`;
      if (kind === "switch") return `${label}: ${value ? "on" : "off"}`;
      if (kind !== "slider") return null;
      return `${label}: ${pcaLab.numberText(value, increment === 1 ? "whole" : "number", high - low)}${unit}`;
    });
    return texts.filter(Boolean).join("; ");
  }

  async function fill(section, { words, scene }) {
    for (const holder of section.querySelectorAll("[data-words]"))
      holder.innerHTML = words[holder.dataset.words];
    section.querySelector(".settings").textContent = settings(scene.widgets);
    const played = pcaLab.tape.play(
      scene,
      Object.fromEntries(scene.widgets.map(({ name, value }) => [name, value])),
    );
    new pcaLab.Readouts(section.querySelector(".readouts")).show(played.readouts);
    const board = new pcaLab.Board(section.querySelector(".board"));
    board.mount(scene);
    board.paint(played.diagrams, 1, { sharpness: SHARPNESS });
    for (const [index, { figure }] of scene.diagrams.entries()) {
      if (figure) await Plotly.react(board.picture(index), figure.data, figure.layout, { staticPlot: true });
    }
  }

  function showAnswers(on) {
    document.getElementById("lessons").toggleAttribute("data-answers", on);
    history.replaceState(null, "", location.pathname + (on ? "?answers" : ""));
  }

  async function show(main) {
    const { slug } = main.dataset;
    Object.assign(document.documentElement.dataset, { handout: "", bsTheme: "light" }); // paper is white
    document.title = `${main.querySelector("h2").textContent} · PCA Lab`;
    const answers = new URLSearchParams(location.search).has("answers");
    showAnswers(answers);
    dash_clientside.set_props("handout-answers", { value: answers });
    pcaLab.actions.print = () => print();
    const request = pcaLab.post(`scenes/handout/${slug}`, {}, () => true);
    const [response] = await Promise.all([request, pcaLab.lessonFonts(main)]);
    const sections = main.querySelectorAll("section");
    await Promise.all((await response.json()).map((step, index) => fill(sections[index], step)));
    main.ariaBusy = false;
  }

  return { show, showAnswers };
})();

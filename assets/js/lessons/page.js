// A lesson's page: the address, the keys, Present mode and the talk with the server.
(() => {
  "use strict";
  const { actions, element, post, prefix } = pcaLab;
  const part = (name) => document.getElementById(`lesson-${name}`);

  function showLesson(main) {
    const query = new URLSearchParams(location.search);
    let place = [location.pathname.split("/").filter(Boolean).at(-1), query.get("step") ?? "1"];
    let [answer, wanted, asking, timer, edition] = [{}, null, false, null, 0];
    const step = (pcaLab.step = new pcaLab.Step({ part, ask, remember }));
    const table = new pcaLab.OwnTable(part("table"), () => go(place));
    const plot = () => main.querySelector(".plot");
    for (const [name, text] of query) {
      const numbers = text.split(",").map(Number);
      if (!["step", "present"].includes(name) && numbers.every(Number.isFinite)) step.settings[name] = numbers;
    }

    function remember() {
      clearTimeout(timer);
      timer = setTimeout(writeAddress, 250); // browsers limit how often the address may change
    }

    function writeAddress() {
      const short = (value) => [value].flat().map((number) => Number(number.toPrecision(8)));
      const settings = Object.entries(step.settings).map(([name, value]) => `&${name}=${encodeURIComponent(short(value))}`);
      const present = pcaLab.isPresenting() ? "&present" : "";
      history.replaceState(null, "", `${prefix}lessons/${place[0]}?step=${encodeURIComponent(place[1])}${settings.join("")}${present}`);
    }

    const question = () => ({
      slug: place[0],
      step: String(place[1]),
      settings: Object.fromEntries(Object.entries(step.settings).map(([name, value]) => [name, [value].flat()])),
      dark: pcaLab.isDark(),
      plot_size: plot() ? [plot().clientWidth, plot().clientHeight] : undefined,
      font_size: Math.round(parseFloat(getComputedStyle(part("board")).fontSize)),
      ...table.question(),
    });

    // One question is out at a time, so answers cannot cross. One about a step that was left is dropped.
    async function ask(how = {}) {
      wanted = { fresh: how.fresh || wanted?.fresh, animate: how.animate || wanted?.animate };
      if (asking) return;
      asking = main.ariaBusy = true;
      while (wanted) {
        const [manner, asked] = [wanted, edition];
        const ticket = new pcaLab.Ticket(document.getElementById("messages"), () => {});
        if (!table.choice.own) ticket.close(); // examples need no progress bar
        wanted = null;
        const response = await post("scenes/step", { ...question(), ticket: ticket.id }, () => !wanted);
        const reply = await response.json().catch(() => ({ refusal: "The server could not answer. Reset to try again." }));
        ticket.close();
        if (asked === edition && response.status !== 204) show(reply, manner);
        else wanted.fresh ||= manner.fresh;
      }
      asking = main.ariaBusy = false;
    }

    function show(reply, manner) {
      const { lesson, words, scene, refusal, notes = [] } = (answer = reply);
      manner.fresh ||= !step.scene;
      if (manner.fresh) showWords(lesson, words);
      part("refusal").replaceChildren(refusal ?? "");
      if (!lesson) part("refusal").append(" ", element("a", { href: location.pathname, textContent: "Go to its first step." }));
      part("notes").textContent = notes.join(" ");
      main.classList.toggle("refused", !scene);
      table.show(reply.table);
      if (!scene) return (step.scene = null);
      step.load(scene, manner);
      showPlot(scene.panels.find((panel) => panel.figure)?.figure, manner);
    }

    function showWords(lesson = { title: "", steps: [] }, words = { title: "No such step" }) {
      for (const [name, markup] of Object.entries(words)) part(name).innerHTML = markup;
      part("side").hidden = !words.text;
      part("quiz").open = false;
      part("name").textContent = lesson.title;
      document.title = `${part("title").textContent} · PCA Lab`;
      const focused = part("steps").contains(document.activeElement);
      part("steps").replaceChildren(...lesson.steps.map((title, index) => element("button", {
        className: "tool", textContent: index + 1, title, ariaCurrent: index + 1 === Number(place[1]) ? "step" : null,
        onclick: () => go([place[0], index + 1]),
      })));
      if (focused) part("steps").querySelector("[aria-current]").focus();
      for (const way of ["previous", "next"]) main.querySelector(`[data-action$=${way}]`).disabled = !neighbor(way);
    }

    // Explore's figures are laid out by the server, which must first be told how much room there is.
    function showPlot(figure, { animate }) {
      if (!figure) return;
      const { width, height } = figure.layout;
      if (width !== Math.max(160, plot().clientWidth) || height !== Math.max(120, plot().clientHeight)) return ask();
      if (animate && step.progress(step.began) < 1) figure.layout.transition = { duration: 300 };
      figure.layout.dragmode = false;
      pcaLab.plot(plot(), figure).then((drawn) => {
        drawn.removeAllListeners("plotly_click");
        drawn.on("plotly_click", ({ points }) => step.set({ k: points[0].x }));
      });
    }

    function go(to, how = { fresh: true }) {
      if (!to) return;
      [place, edition] = [to, edition + 1];
      step.clear();
      writeAddress();
      ask(how);
    }

    // Keys pressed faster than the server answers each still count.
    actions.lessonGo = (_, way) => go(neighbor(way));
    const neighbor = (way) => answer.order?.[answer.order.findIndex((other) => String(other) === String(place)) + (way === "next" ? 1 : -1)];
    actions.lessonReset = () => ((part("quiz").open = false), go(place, { animate: true }));
    document.addEventListener("presentchange", writeAddress);
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
      const arrows = event.target.matches("[type=range]") ? {} : { ArrowLeft: "previous", ArrowRight: "next" };
      const clicker = pcaLab.isPresenting() ? { PageUp: "previous", PageDown: "next" } : {};
      const way = { ...arrows, ...clicker }[event.key];
      if (way) event.preventDefault(), go(neighbor(way));
      if (event.key.toLowerCase() === "r") actions.lessonReset();
    });
    const refresh = () => (plot() && step.scene ? ask() : null, step.redraw());
    document.addEventListener("themechange", refresh);
    new ResizeObserver(refresh).observe(part("board"));
    pcaLab.present(query.has("present"));
    ask({ fresh: true });
  }

  window.dash_clientside.lessons = {
    start() {
      const main = document.getElementById("lessons");
      (main.matches(".lesson") ? showLesson : pcaLab.showLessonIndex)(main);
      return "en";
    },
  };
})();

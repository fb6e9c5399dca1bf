// A lesson's page: which step it is on, its words, its keys and its requests to the server.
(() => {
  "use strict";
  const { actions, element } = pcaLab;
  const byName = (name) => document.getElementById(`lesson-${name}`);
  const ADDRESS_DELAY = 250; // milliseconds; browsers limit how often the address may change
  const NO_REPLY = { refusal: "The server could not answer. Reset to try again." };

  function showLesson(main) {
    const opened = pcaLab.lessonAddress.read();
    let current = { slug: opened.slug, step: opened.step };
    let order = []; // every step of every lesson
    let wanted = null; // how to show the next scene, while one is still to be requested
    let requesting = false;
    let addressTimer;

    const chooser = new pcaLab.Chooser(byName("chooser"), () => go(current));
    const player = new pcaLab.Player(
      { board: byName("board"), widgets: byName("widgets"), readouts: byName("readouts") },
      { onMove: writeAddressSoon, needScene },
    );
    player.positions = opened.positions;
    pcaLab.player = player;
    const plot = () => main.querySelector(".plot");
    // A canvas keeps what it was painted with, and labels are placed by their widths in this font.
    const { fontFamily } = getComputedStyle(main);
    const fonts = Promise.allSettled(
      [400, 700].map((weight) => document.fonts.load(`${weight} 1em ${fontFamily}`)),
    );

    function writeAddress() {
      pcaLab.lessonAddress.write({
        ...current,
        positions: player.positions,
        presenting: pcaLab.isPresenting(),
      });
    }

    function writeAddressSoon() {
      clearTimeout(addressTimer);
      addressTimer = setTimeout(writeAddress, ADDRESS_DELAY);
    }

    // One request is out at a time, so replies cannot cross. One about a step that was left is dropped.
    async function needScene({ fresh, animate } = {}) {
      wanted = { fresh: fresh || wanted?.fresh, animate: animate || wanted?.animate };
      if (requesting) return;
      requesting = true;
      main.ariaBusy = true;
      while (wanted) {
        const manner = wanted;
        const requested = current;
        wanted = null;
        const [reply] = await Promise.all([request(), fonts]);
        if (reply && requested === current) show(reply, manner);
        else wanted.fresh ||= manner.fresh;
      }
      requesting = false;
      main.ariaBusy = false;
    }

    // The reply, or null if a newer request overtook this one while the connection was lost.
    async function request() {
      const ticket = new pcaLab.Ticket(() => {});
      if (!chooser.choice.own) ticket.close(); // examples need no progress bar
      const positions = Object.entries(player.positions).map(([name, value]) => [name, [value].flat()]);
      const body = {
        ...current,
        ...chooser.requestFields(),
        positions: Object.fromEntries(positions),
        ticket: ticket.id,
        dark: pcaLab.isDark(),
        font_size: Math.round(parseFloat(getComputedStyle(byName("board")).fontSize)),
      };
      if (plot()) body.plot_size = plotSize();
      const response = await pcaLab.post("scenes/step", body, () => !wanted);
      ticket.close();
      return response.status === 204 ? null : response.json().catch(() => NO_REPLY);
    }

    function show(reply, manner) {
      const { lesson, words, scene, refusal, notes = [] } = reply;
      const fresh = manner.fresh || !player.scene;
      order = (reply.order ?? []).map(([slug, number]) => ({ slug, step: String(number) }));
      if (fresh) showWords(lesson, words);
      byName("refusal").replaceChildren(refusal ?? "");
      if (!lesson) {
        const link = element("a", { href: location.pathname, textContent: "Go to its first step." });
        byName("refusal").append(" ", link);
      }
      byName("notes").textContent = notes.join(" ");
      main.classList.toggle("refused", !scene);
      chooser.show(reply.chooser);
      if (!scene) {
        player.scene = null;
        return;
      }
      player.load(scene, { ...manner, fresh });
      for (const { figure } of scene.diagrams) if (figure) showPlot(figure, manner);
    }

    function showWords(lesson = { title: "", steps: [] }, words = { title: "No such step" }) {
      for (const [name, markup] of Object.entries(words)) byName(name).innerHTML = markup;
      byName("side").hidden = !words.text;
      byName("quiz").open = false;
      byName("name").textContent = lesson.title;
      document.title = `${byName("title").textContent} · PCA Lab`;
      const hadFocus = byName("steps").contains(document.activeElement);
      byName("steps").replaceChildren(
        ...lesson.steps.map((title, index) => stepButton(title, String(index + 1))),
      );
      if (hadFocus) byName("steps").querySelector("[aria-current]").focus();
      for (const way of ["previous", "next"])
        main.querySelector(`[data-action$=${way}]`).disabled = !neighbor(way);
    }

    function stepButton(title, step) {
      const button = element("button", { className: "tool", textContent: step, title });
      if (step === current.step) button.ariaCurrent = "step";
      button.onclick = () => go({ ...current, step });
      return button;
    }

    function plotSize() {
      return [Math.max(160, plot().clientWidth), Math.max(120, plot().clientHeight)];
    }

    // Explore's figures are laid out by the server, which must first be told how much room there is.
    async function showPlot({ data, layout }, { animate }) {
      const [width, height] = plotSize();
      if (layout.width !== width || layout.height !== height) return needScene();
      if (animate && player.isGliding()) layout.transition = { duration: 300 };
      const config = { displayModeBar: false, showSendToCloud: false, showTips: false };
      const drawn = await Plotly.react(plot(), data, { ...layout, dragmode: false }, config);
      drawn.removeAllListeners("plotly_click");
      drawn.on("plotly_click", ({ points }) => player.set({ k: points[0].x }));
    }

    function go(to, manner = { fresh: true }) {
      if (!to) return;
      current = { ...to }; // a new object even for the same step, so that earlier replies are dropped
      player.reset();
      writeAddress();
      needScene(manner);
    }

    // Counted from the step asked for, so that keys pressed faster than the server answers each still count.
    function neighbor(way) {
      const index = order.findIndex(({ slug, step }) => slug === current.slug && step === current.step);
      return order[way === "next" ? index + 1 : index - 1];
    }

    function reset() {
      byName("quiz").open = false;
      go(current, { animate: true });
    }

    function onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
      const ways = {};
      if (!event.target.matches("[type=range]"))
        Object.assign(ways, { ArrowLeft: "previous", ArrowRight: "next" });
      if (pcaLab.isPresenting()) Object.assign(ways, { PageUp: "previous", PageDown: "next" }); // a clicker
      if (event.key in ways) {
        event.preventDefault();
        go(neighbor(ways[event.key]));
      }
      if (event.key.toLowerCase() === "r") reset();
    }

    function refresh() {
      if (plot() && player.scene) needScene();
      player.redraw();
    }

    actions.lessonGo = (_button, way) => go(neighbor(way));
    actions.lessonReset = reset;
    document.addEventListener("keydown", onKey);
    document.addEventListener("presentchange", writeAddress);
    document.addEventListener("themechange", refresh);
    new ResizeObserver(refresh).observe(byName("board"));
    pcaLab.present(opened.presenting);
    needScene({ fresh: true });
  }

  window.dash_clientside.lessons = {
    start() {
      const main = document.getElementById("lessons");
      if (main.matches(".lesson")) showLesson(main);
      else pcaLab.showLessonIndex(main);
      return "en";
    },
  };
})();

// A lesson's page: which step it is on, its words, its keys and its requests to the server.
(() => {
  "use strict";
  const { actions, element } = pcaLab;
  const byName = (name) => document.getElementById(`lesson-${name}`);
  const ADDRESS_DELAY = 250; // milliseconds; browsers limit how often the address may change
  const NO_REPLY = { refusal: "The server could not answer. Reset to try again." };

  const WORDS = ["title", "text", "formula", "task", "question", "answer"];
  let room;

  function showLesson(main) {
    const { follows } = main.dataset; // the code of a room, on a student's page
    const outline = JSON.parse(main.dataset.outline);
    const order = Object.entries(outline).flatMap(([slug, { steps }]) =>
      steps.map((_, index) => ({ slug, step: String(index + 1) })),
    );
    const opened = pcaLab.lessonAddress.read();
    let current = follows ? { slug: "", step: "" } : { slug: opened.slug, step: opened.step };
    let place; // the step and its table, under which its positions are remembered
    let shownRoom = null; // the room's state when the scene was drawn
    let wanted = null; // how to show the next scene, while one is still to be requested
    let requesting = false;
    let addressTimer;

    const chooser = new pcaLab.Chooser(byName("chooser"), () => go(current));
    const player = new pcaLab.Player(
      { board: byName("board"), widgets: byName("widgets"), readouts: byName("readouts") },
      { onMove: keepSoon, needScene },
    );
    pcaLab.player = player;
    room = new pcaLab.Room({ onChange: followRoom, onClose: leaveRoom });
    const plot = () => main.querySelector(".plot");
    const fonts = pcaLab.lessonFonts(main);

    // The positions go into the address, and into the tab's memory for when the step is shown again.
    function keep() {
      clearTimeout(addressTimer);
      const { positions } = player;
      if (place) pcaLab.lessonMemory.keep(place, positions);
      if (!follows) pcaLab.lessonAddress.write({ ...current, positions, presenting: pcaLab.isPresenting() });
    }

    function keepSoon() {
      clearTimeout(addressTimer);
      addressTimer = setTimeout(keep, ADDRESS_DELAY);
    }

    function takeSeat(seat) {
      room.sit(seat);
      chooser.offerSharing(seat?.secret && seat.code);
    }

    function leaveRoom(message) {
      takeSeat(null);
      if (follows) {
        current = { slug: "", step: "" };
        show({ refusal: message }, { fresh: true });
        main.ariaBusy = false;
      } else {
        pcaLab.say("refusal", "The room has closed. Invite it again to open a new one.");
        go(current);
      }
    }

    // A student's page goes where the room is. The instructor's took it there, and follows only its stage.
    function followRoom(state) {
      const { slug, step, table, question, stage, knobs } = state;
      const isHere = slug === current.slug && step === current.step;
      if (follows && !(isHere && table === current.table)) {
        go({ slug, step, table });
        scrollTo(0, 0);
      } else if (isHere && shownRoom && Boolean(knobs) !== Boolean(shownRoom.knobs)) go(current);
      else if (isHere && (question !== shownRoom?.question || stage !== shownRoom?.stage)) {
        needScene({ animate: true });
      }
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
        else if (wanted) wanted.fresh ||= manner.fresh;
      }
      requesting = false;
      main.ariaBusy = false;
    }

    // The reply, or null if a newer request overtook this one while the connection was lost.
    async function request() {
      const ticket = new pcaLab.Ticket(() => {});
      if (follows || !chooser.choice.own) ticket.close(); // examples need no progress bar
      const positions = Object.entries(player.positions).map(([name, value]) => [name, [value].flat()]);
      const body = {
        slug: current.slug,
        step: current.step,
        ...(follows ? {} : chooser.requestFields()),
        seat: room.seat,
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
      const { words, scene, refusal, notes = [], room: state = null } = reply;
      if (state && JSON.stringify(state) !== JSON.stringify(shownRoom) && !follows) room.poll();
      if (follows && state && (state.slug !== current.slug || state.step !== current.step)) {
        followRoom(state); // it has moved on since it was last polled
        return;
      }
      const fresh = manner.fresh || !player.scene;
      const title = outline[current.slug]?.steps[Number(current.step) - 1];
      if (fresh) showPlace();
      if (fresh || words) showWords(words, title ?? (follows ? "The room" : "No such step"));
      if (fresh || state?.stage !== shownRoom?.stage) byName("quiz").open = state?.stage === "revealed";
      shownRoom = state;
      main.dataset.room = state ? `${state.knobs ? "guess" : "vote"} ${state.stage}` : "";
      byName("refusal").replaceChildren(refusal ?? "");
      if (!title && !follows) {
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
      if (fresh) keepSoon();
      for (const { figure } of scene.diagrams) if (figure) showPlot(figure, manner);
    }

    // Without words from the server, the step still has its title.
    function showWords(words, title) {
      for (const name of WORDS) setMarkup(byName(name), words?.[name] ?? "");
      if (!words) {
        byName("title").textContent = title;
        byName("title").markup = null;
      }
      setMarkup(document.getElementById("room-question"), words?.question ?? "");
      byName("side").hidden = !words;
      document.title = `${byName("title").textContent} · PCA Lab`;
    }

    // The same words are left alone, or a screen reader would say them again at every move.
    function setMarkup(holder, markup) {
      if (holder.markup !== markup) Object.assign(holder, { markup, innerHTML: markup });
    }

    function showPlace() {
      const { title = "", steps = [] } = outline[current.slug] ?? {};
      byName("name").textContent = title;
      if (follows) return;
      byName("handout").href = `${pcaLab.prefix}lessons/${current.slug}/handout`;
      const hadFocus = byName("steps").contains(document.activeElement);
      byName("steps").replaceChildren(...steps.map((name, index) => stepButton(name, String(index + 1))));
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

    function go(to, manner = { fresh: true }, positions = null) {
      if (!to) return;
      if (place) pcaLab.lessonMemory.keep(place, player.positions);
      current = { ...to }; // a new object even for the same step, so that earlier replies are dropped
      place = [current.slug, current.step, follows ? [follows, current.table] : chooser.identity()];
      if (positions) pcaLab.lessonMemory.forget(place);
      player.expect(positions ?? pcaLab.lessonMemory.recall(place));
      keep();
      needScene(manner);
    }

    // Counted from the step asked for, so that keys pressed faster than the server answers each still count.
    function neighbor(way) {
      const index = order.findIndex(({ slug, step }) => slug === current.slug && step === current.step);
      return follows ? null : order[way === "next" ? index + 1 : index - 1];
    }

    function reset() {
      if (!current.slug) return;
      if (!shownRoom) byName("quiz").open = false;
      go(current, { animate: true }, {});
    }

    function onKey(event) {
      if (
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        event.target.closest("select, .modal, [type=radio]")
      )
        return;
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
    actions.roomSend = () => {
      if (!shownRoom?.knobs || !player.scene) return;
      const guess = [shownRoom.question, shownRoom.knobs.map((name) => player.value(name))];
      dash_clientside.set_props("room-status", { children: "Sending…" });
      dash_clientside.set_props("room-guess", { data: { answer: JSON.stringify(guess), at: Date.now() } });
    };
    // The instructor has opened a room, or closed it.
    window.dash_clientside.lessons.seated = (seat) => {
      if (JSON.stringify(seat ?? null) === JSON.stringify(room.seat)) return;
      takeSeat(seat ?? null);
      go(current);
    };
    document.addEventListener("keydown", onKey);
    document.addEventListener("presentchange", keep);
    addEventListener("pagehide", () => place && pcaLab.lessonMemory.keep(place, player.positions));
    document.addEventListener("themechange", refresh);
    new ResizeObserver(refresh).observe(byName("board"));
    pcaLab.present(opened.presenting);
    takeSeat(follows ? pcaLab.Room.studentSeat(follows) : pcaLab.Room.savedSeat());
    if (!follows)
      go(current, { fresh: true }, Object.keys(opened.positions).length ? opened.positions : null);
  }

  window.dash_clientside.lessons = {
    start() {
      const main = document.getElementById("lessons");
      if (main.matches(".lesson")) showLesson(main);
      else if (main.matches(".handout")) pcaLab.handout.show(main);
      else pcaLab.showLessonIndex(main);
      return "en";
    },
    seated() {},
    moved({ refusal }) {
      pcaLab.say("refusal", refusal);
      room.poll();
    },
    showAnswers: (on) => pcaLab.handout.showAnswers(on),
  };
})();

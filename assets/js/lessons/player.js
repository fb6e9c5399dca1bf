// Plays one step: keeps the positions of its widgets, and draws its scene whenever they move.
(() => {
  "use strict";
  const GLIDE = 700; // milliseconds

  const reducesMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
  const isFullCircle = ({ low, high }) => high - low === 360;
  const withinTurn = (degrees) => ((degrees % 360) + 360) % 360;
  const shortestTurn = (from, to) => withinTurn(to - from + 180) - 180;

  // From 0 to 1, slowly at both ends.
  function progressSince(began) {
    const t = Math.min(1, (performance.now() - began) / GLIDE);
    return t * t * (3 - 2 * t);
  }

  function inRange(widget, value) {
    const { kind, low, high, whole } = widget;
    if (kind === "memory" || kind === "trace") return value;
    if (isFullCircle(widget) && (value < low || value > high)) return low + withinTurn(value - low);
    return Math.max(low, Math.min(high, whole ? Math.round(value) : value));
  }

  pcaLab.Player = class {
    positions = {}; // of the widgets that the viewer has moved
    awaiting = true; // the positions are those of a scene that has yet to come
    glideBegan = -Infinity;
    sliding = null; // the sliders that a button is moving

    // `onMove()` follows every move, and `needScene({ animate })` those that the tape cannot play.
    constructor({ board, widgets, readouts }, { onMove, needScene }) {
      this.board = new pcaLab.Board(board, this);
      this.widgets = new pcaLab.Widgets(widgets, this);
      this.readouts = new pcaLab.Readouts(readouts);
      this.onMove = onMove;
      this.needScene = needScene;
    }

    widget(name) {
      return this.scene?.widgets.find((widget) => widget.name === name);
    }

    value(name) {
      return this.positions[name] ?? this.widget(name)?.value;
    }

    values() {
      return Object.fromEntries((this.scene?.widgets ?? []).map(({ name }) => [name, this.value(name)]));
    }

    // `fresh` is a new step or table: nothing of the old picture carries over.
    load(scene, { fresh, animate }) {
      this.scene = scene;
      this.awaiting = false;
      if (fresh) {
        // The server has brought the address's positions into range, and dropped those that mean nothing.
        const moved = scene.widgets.filter(({ name }) => name in this.positions);
        this.positions = Object.fromEntries(moved.map(({ name, value }) => [name, value]));
        this.sliding = null;
        this.glideBegan = -Infinity;
        this.board.forget();
      }
      this.board.mount(scene);
      this.widgets.mount(scene.widgets);
      if (animate && !reducesMotion()) {
        this.board.startGlide();
        this.glideBegan = performance.now();
      }
      this.redraw();
    }

    expect(positions) {
      this.positions = positions;
      this.awaiting = true;
      this.sliding = null;
    }

    isGliding() {
      return progressSince(this.glideBegan) < 1;
    }

    // The viewer's own move, which takes over from a button's.
    set(changes) {
      this.sliding = null;
      this.move(changes);
    }

    move(changes) {
      if (this.awaiting) return;
      const forServer = [];
      for (const [name, wanted] of Object.entries(changes)) {
        const widget = this.widget(name);
        if (!widget) continue; // a drag can outlast its step
        const value = inRange(widget, wanted);
        if (String(value) === String(this.value(name))) continue;
        this.trace(name, this.value(name), value);
        this.positions[name] = value;
        if (widget.needs_server) forServer.push(widget);
      }
      if (forServer.length) {
        this.needScene({ animate: forServer.some(({ whole, kind }) => whole || kind === "memory") });
      }
      this.onMove();
      this.redraw();
    }

    // An angle moves by the shortest turn, so what it has passed through is always one arc.
    trace(name, from, to) {
      const trace = this.scene.widgets.find(({ follows }) => follows === name);
      if (!trace) return;
      const [low = from, high = from] = this.value(trace.name);
      const start = low + withinTurn(from - low);
      const end = start + shortestTurn(from, to);
      const first = Math.floor(Math.min(low, end));
      const last = Math.ceil(Math.max(high, start, end));
      this.positions[trace.name] = last - first >= 360 ? [0, 360] : [first, last];
    }

    // Says whether a whole degree has been passed through.
    traced() {
      const trace = this.scene.widgets.find(({ kind }) => kind === "trace");
      const [low, high] = trace ? this.value(trace.name) : [];
      return (degrees) => withinTurn(degrees - low) <= high - low;
    }

    // A button moves its sliders gradually, so that a rotation looks like one.
    press(label) {
      if (this.awaiting) return;
      this.play(); // the last frame may be older than the last move
      const button = this.played.widgets.find((widget) => widget.kind === "button" && widget.label === label);
      const moves = [];
      for (const [name, { data }] of Object.entries(button.changes)) {
        const widget = this.widget(name);
        const from = this.value(name);
        if (widget.kind === "memory") this.set({ [name]: [...new Set([...from, ...data])] });
        else
          moves.push({ name, from, by: isFullCircle(widget) ? shortestTurn(from, data[0]) : data[0] - from });
      }
      this.sliding = { moves, began: reducesMotion() ? -Infinity : performance.now() };
      this.redraw();
    }

    slide({ moves, began }) {
      const t = progressSince(began);
      if (t === 1) this.sliding = null;
      this.move(Object.fromEntries(moves.map(({ name, from, by }) => [name, from + t * by])));
    }

    redraw() {
      this.pendingFrame ??= requestAnimationFrame(() => {
        this.pendingFrame = null;
        if (this.scene && !this.awaiting) this.draw();
      });
    }

    play() {
      this.played = pcaLab.tape.play(this.scene, this.values());
    }

    draw() {
      if (this.sliding) this.slide(this.sliding);
      const progress = progressSince(this.glideBegan);
      this.play();
      this.board.paint(this.played.diagrams, progress, { traced: this.traced() });
      this.widgets.show(this.values(), this.played.widgets);
      this.readouts.show(this.played.readouts);
      if (progress < 1) this.redraw();
    }
  };
})();

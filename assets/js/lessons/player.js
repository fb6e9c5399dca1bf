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
    if (kind === "memory") return value;
    if (isFullCircle(widget) && (value < low || value > high)) return low + withinTurn(value - low);
    return Math.max(low, Math.min(high, whole ? Math.round(value) : value));
  }

  pcaLab.Player = class {
    positions = {}; // of the widgets that the viewer has moved
    visited = new Set(); // whole degrees that the direction has passed through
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
      return Object.fromEntries(this.scene.widgets.map(({ name }) => [name, this.value(name)]));
    }

    // `fresh` is a new step or table: nothing of the old picture carries over.
    load(scene, { fresh, animate }) {
      this.scene = scene;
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

    reset() {
      this.positions = {};
      this.visited.clear();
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
      const forServer = [];
      for (const [name, wanted] of Object.entries(changes)) {
        const widget = this.widget(name);
        if (!widget) continue; // a drag can outlast its step
        const value = inRange(widget, wanted);
        if (String(value) === String(this.value(name))) continue;
        if (name === "angle") this.visit(this.value(name), value);
        this.positions[name] = value;
        if (widget.needs_server) forServer.push(widget);
      }
      if (forServer.length) {
        this.needScene({ animate: forServer.some(({ whole, kind }) => whole || kind === "memory") });
      }
      this.onMove();
      this.redraw();
    }

    visit(from, to) {
      const turn = shortestTurn(from, to);
      for (let degrees = 0; degrees <= Math.abs(turn) + 1; degrees++) {
        this.visited.add(withinTurn(Math.round(from) + degrees * Math.sign(turn)));
      }
    }

    // A button moves its sliders gradually, so that a rotation looks like one.
    press(label) {
      const button = this.played.widgets.find((widget) => widget.kind === "button" && widget.label === label);
      const moves = [];
      for (const [name, { data }] of Object.entries(button.changes)) {
        const widget = this.widget(name);
        const from = this.value(name);
        if (widget.kind === "memory") this.set({ [name]: [...data] });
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
        if (this.scene) this.draw();
      });
    }

    draw() {
      if (this.sliding) this.slide(this.sliding);
      const values = this.values();
      const progress = progressSince(this.glideBegan);
      this.played = pcaLab.tape.play(this.scene, values);
      this.board.paint(this.played.diagrams, progress);
      this.widgets.show(values);
      this.readouts.show(this.played.readouts);
      if (progress < 1) this.redraw();
    }
  };
})();

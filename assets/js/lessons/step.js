// One step in motion: its knobs, its questions to the server, and a picture for every frame that needs one.
pcaLab.Step = class {
  static GLIDE = 700; // milliseconds

  settings = {}; // what the viewer has changed
  visited = new Set(); // whole degrees that the direction has passed through
  began = -Infinity;

  // `page` supplies part(name), ask(animate) and remember().
  constructor(page) {
    this.page = page;
    this.board = new pcaLab.Board(page.part("board"), this);
  }

  control(name) {
    return this.scene?.controls.find((control) => control.name === name);
  }

  value(name) {
    return this.settings[name] ?? this.control(name)?.value;
  }

  // `fresh` is a new step or table: nothing of the old picture carries over.
  load(scene, { fresh, animate }) {
    this.scene = scene;
    if (fresh) {
      // The server has brought the address's settings into range, and dropped those that mean nothing.
      const known = scene.controls.filter(({ name }) => name in this.settings);
      this.settings = Object.fromEntries(known.map(({ name, value }) => [name, value]));
      [this.board.shown, this.board.from, this.turning, this.began] = [null, null, null, -Infinity];
    }
    this.board.mount(scene);
    pcaLab.lessonControls.mount(this.page.part("controls"), scene.controls, this);
    if (animate) this.glide();
    this.redraw();
  }

  clear() {
    this.settings = {};
    this.visited.clear();
    this.turning = null;
  }

  glide() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.board.depart();
    this.began = performance.now();
  }

  set(changes, { quietly } = {}) {
    const changed = [];
    for (const [name, wanted] of Object.entries(changes)) {
      const control = this.control(name);
      if (!control) continue; // a drag can outlast its step
      const value = this.within(control, wanted);
      if (String(value) === String(this.value(name))) continue;
      if (name === "angle") this.visit(this.value(name), value);
      this.settings[name] = value;
      changed.push(control);
    }
    if (!quietly) this.turning = null;
    const asking = changed.filter((control) => control.asks);
    if (asking.length) this.page.ask({ animate: asking.some((control) => control.whole || control.kind === "memory") });
    this.page.remember();
    this.redraw();
  }

  within({ kind, low, high, whole }, value) {
    if (kind === "memory") return value;
    const wraps = high - low === 360 && (value < low || value > high);
    return wraps ? low + ((((value - low) % 360) + 360) % 360) : Math.max(low, Math.min(high, whole ? Math.round(value) : value));
  }

  shortWay(from, to) {
    return ((((to - from) % 360) + 540) % 360) - 180;
  }

  visit(from, to) {
    const turn = this.shortWay(from, to);
    for (let k = 0; k <= Math.abs(turn) + 1; k++) this.visited.add((Math.round(from) + k * Math.sign(turn) + 360) % 360);
  }

  // A button moves its sliders gradually, so that a rotation looks like one.
  press(label) {
    const { changes } = this.played.controls.find((control) => control.kind === "button" && control.label === label);
    const moves = [];
    for (const [name, { data }] of Object.entries(changes)) {
      const [{ kind, low, high }, from] = [this.control(name), this.value(name)];
      if (kind === "memory") this.set({ [name]: [...data] });
      else moves.push([name, from, high - low === 360 ? this.shortWay(from, data[0]) : data[0] - from]);
    }
    const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.turning = { moves, began: instant ? -Infinity : performance.now() };
    this.redraw();
  }

  progress(began) {
    const t = Math.min(1, (performance.now() - began) / this.constructor.GLIDE);
    return t * t * (3 - 2 * t);
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => ((this.frame = null), this.draw()));
  }

  draw() {
    if (!this.scene) return;
    if (this.turning) {
      const t = this.progress(this.turning.began);
      this.set(Object.fromEntries(this.turning.moves.map(([name, from, by]) => [name, from + t * by])), { quietly: t < 1 });
    }
    const knobs = Object.fromEntries(this.scene.controls.map(({ name }) => [name, this.value(name)]));
    const progress = this.progress(this.began);
    this.played = pcaLab.tape.play(this.scene, knobs);
    this.board.paint(this.played.panels, progress);
    pcaLab.lessonControls.show(this.page.part("readouts"), this.played.readouts);
    if (progress < 1) this.redraw();
  }
};

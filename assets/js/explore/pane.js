// A part of the page that one server callback draws, and a second for its slow views. See panes.py.
pcaLab.Pane = class {
  // `drawn` hears which cards are showing, and `progressed` that `busy` or `resampling` may have changed.
  constructor(name, { drawn, progressed }) {
    Object.assign(this, { drawn, progressed });
    this.quick = new pcaLab.Line(name, {
      answered: (answer) => this.receive(answer),
      cancelled: pcaLab.actions.undo,
    });
    this.slow = new pcaLab.Line(`${name}-slow`, {
      answered: () => (this.resized() ? this.draw() : progressed()),
      cancelled: () => this.slow.send({ ...this.asked, cancelled: true }),
      turn: pcaLab.painted,
    });
  }

  get busy() {
    return this.quick.busy || Boolean(this.postponed);
  }

  // A burst of changes, as from a slider, is drawn as the last answer arrives or soon after.
  refresh() {
    if (!this.quick.busy) this.draw();
    else this.postponed ??= setTimeout(() => this.draw(), 150);
  }

  draw() {
    this.postponed = clearTimeout(this.postponed);
    this.asked = pcaLab.stage.request();
    this.quick.send(this.asked);
    this.progressed();
  }

  receive({ shown, leading, slow }) {
    if (!this.postponed) this.drawn(shown, leading);
    if (this.postponed || this.resized()) return this.draw();
    // Resampling goes on while its result is still wanted, and the new request waits for it.
    const { dataset, metadata, recipe } = this.asked.spec;
    const fit = JSON.stringify([dataset, metadata, recipe]);
    if (!slow || fit !== this.fit) this.slow.cancel();
    this.fit = fit;
    // `slow` stands for all that the slow views depend on.
    if (slow && slow !== this.slow.answer?.slow) this.slow.send(this.asked);
    this.progressed();
  }

  // A little spare room is let be, or a caption that wraps could set two sizes alternating.
  resized() {
    return Object.entries(pcaLab.stage.sizes()).some(([slug, size]) =>
      size.some((now, side) => {
        const spare = now - (this.asked?.sizes[slug]?.[side] ?? 0);
        return spare < 0 || spare > 20;
      }),
    );
  }

  close() {
    this.postponed = clearTimeout(this.postponed);
    this.quick.cancel();
    this.slow.cancel();
  }
};

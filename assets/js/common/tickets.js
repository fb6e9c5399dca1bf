// A ticket names one piece of work on the server, so that it can show progress and be cancelled.
pcaLab.Ticket = class {
  static PATIENCE = 400; // milliseconds; quicker work needs no progress bar

  // `place` receives the progress bar; `cancelled` runs if the user stops the work.
  constructor(place, cancelled, task = "Working") {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    this.id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.address = `${pcaLab.prefix}tickets/${this.id}`;
    Object.assign(this, { place, cancelled, task });
    this.timer = setTimeout(() => this.poll(), this.constructor.PATIENCE);
  }

  show(task, fraction) {
    const { element } = pcaLab;
    if (!this.bar) {
      this.bar = element("div", { className: "progress" });
      const stop = element("button", { className: "link", textContent: "Cancel" });
      stop.onclick = () => (this.cancel(), this.cancelled());
      this.bar.append(element("span"), element("progress", { ariaLabel: "Progress" }), stop);
      this.place.append(this.bar);
    }
    this.bar.children[0].textContent = task;
    if (fraction < 1) this.bar.children[1].value = fraction;
    else this.bar.children[1].removeAttribute("value");
  }

  async poll() {
    if (!this.bar) this.show(this.task);
    const state = await fetch(this.address).then((response) => response.json()).catch(() => ({}));
    if (this.closed) return;
    if (state.task) this.show(state.task, state.fraction);
    this.timer = setTimeout(() => this.poll(), 300);
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
    this.bar?.remove();
  }

  cancel() {
    if (this.bar && !this.closed) fetch(this.address, { method: "DELETE" }).catch(() => {});
    this.close();
  }
};

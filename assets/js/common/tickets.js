// A ticket names one piece of work on the server, so that it can show progress and be cancelled.
pcaLab.Ticket = class Ticket {
  static PATIENCE = 400; // milliseconds; quicker work needs no progress bar
  static showing = []; // the last of them has the progress bar

  // `cancelled` runs if the user stops the work.
  constructor(cancelled, task = "Working") {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    this.id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.address = `${pcaLab.prefix}tickets/${this.id}`;
    Object.assign(this, { cancelled, task });
    this.timer = setTimeout(() => this.poll(), Ticket.PATIENCE);
  }

  static paint() {
    const ticket = Ticket.showing.at(-1);
    dash_clientside.set_props("progress", { hidden: !ticket });
    if (!ticket) return;
    dash_clientside.set_props("progress-task", { children: ticket.task });
    dash_clientside.set_props("progress-bar", {
      value: ticket.fraction < 1 ? String(ticket.fraction) : null,
    });
  }

  show(task, fraction) {
    Object.assign(this, { task, fraction });
    if (!Ticket.showing.includes(this)) Ticket.showing.push(this);
    Ticket.paint();
  }

  async poll() {
    this.show(this.task, this.fraction);
    const state = await fetch(this.address)
      .then((response) => response.json())
      .catch(() => undefined);
    if (this.closed) return;
    this.timer = setTimeout(() => this.poll(), 300);
    if (state?.task) this.show(state.task, state.fraction);
    this.onpoll?.({ reached: state !== undefined, working: Boolean(state) });
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
    if (!Ticket.showing.includes(this)) return;
    Ticket.showing = Ticket.showing.filter((ticket) => ticket !== this);
    Ticket.paint();
  }

  cancel() {
    if (Ticket.showing.includes(this)) fetch(this.address, { method: "DELETE" }).catch(() => {});
    this.close();
  }
};

pcaLab.actions.cancel = () => {
  const ticket = pcaLab.Ticket.showing.at(-1);
  ticket.cancel();
  ticket.cancelled();
};

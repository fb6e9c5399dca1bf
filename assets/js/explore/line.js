// The way to one server callback. It has one request at a time, and Dash drops the answer to an overtaken one.
pcaLab.Line = class Line {
  static named = {};
  static GRACE = 2000; // milliseconds that a request may go unseen by the server before it is sent again

  // `turn` is awaited before a request goes.
  constructor(name, { answered, cancelled, turn }) {
    Object.assign(this, { name, answered, cancelled, turn });
    Line.named[name] = this;
  }

  get busy() {
    return Boolean(this.ticket && !this.ticket.closed);
  }

  async send(request, grace = Line.GRACE) {
    this.ticket?.close();
    this.answer = null;
    const ticket = new pcaLab.Ticket(this.cancelled);
    this.ticket = ticket;
    // Dash gives up on a failed callback, so a request that the server is not working on goes again.
    let deadline = performance.now() + grace;
    ticket.onpoll = ({ reached, working }) => {
      if (!reached) {
        deadline = 0;
        pcaLab.sayOffline();
      } else if (working) deadline = performance.now() + grace;
      else if (performance.now() > deadline) this.send(request, 2 * grace);
    };
    if (this.turn) await this.turn();
    if (ticket.closed) return;
    dash_clientside.set_props(`${this.name}-request`, { data: { ...request, ticket: ticket.id } });
  }

  receive(answer) {
    if (!this.busy || answer.ticket !== this.ticket.id) return;
    this.ticket.close();
    this.answer = answer;
    pcaLab.say("offline");
    this.answered(answer);
  }

  cancel() {
    this.ticket?.cancel();
  }
};

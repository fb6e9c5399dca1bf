// The way to one server callback. It has one request at a time, and Dash drops the answer to an overtaken one.
pcaLab.Line = class Line {
  static named = {};
  static GRACE = 2000; // milliseconds that a request may go unseen by the server before it is sent again

  constructor(name, { answered, cancelled }) {
    Object.assign(this, { name, answered, cancelled });
    Line.named[name] = this;
  }

  get busy() {
    return Boolean(this.ticket && !this.ticket.closed);
  }

  send(request, grace = Line.GRACE) {
    this.ticket?.close();
    this.answer = null;
    this.ticket = new pcaLab.Ticket(this.cancelled);
    // Dash gives up on a failed callback, so a request that the server is not working on goes again.
    let deadline = performance.now() + grace;
    this.ticket.onpoll = ({ reached, working }) => {
      if (!reached) {
        deadline = 0;
        pcaLab.sayOffline();
      } else if (working) deadline = performance.now() + grace;
      else if (performance.now() > deadline) this.send(request, 2 * grace);
    };
    dash_clientside.set_props(`${this.name}-request`, { data: { ...request, ticket: this.ticket.id } });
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

// This page's seat in a room, and the polling that keeps it up to date.
// The Dash callbacks of components/web/lessons draw the room's panel from the store "room-state".
pcaLab.Room = class Room {
  static PAUSE = 800; // milliseconds between polls
  static PATIENCE = 8000; // a phone that changes network can leave a request hanging
  static SEAT = "pca-lab-room";

  seat = null;
  state = null;

  // `onChange(state)` follows each new state, and `onClose(message)` the end of the room.
  constructor({ onChange, onClose }) {
    this.onChange = onChange;
    this.onClose = onClose;
    document.addEventListener("visibilitychange", () => document.hidden || this.poll());
  }

  // The instructor's seat lasts as long as the tab, so that a look ahead in another tab steers nothing.
  static savedSeat() {
    return JSON.parse(pcaLab.perTab.getItem(Room.SEAT));
  }

  // A student is a random number, which their browser keeps for the last room that it joined.
  static studentSeat(code) {
    const saved = JSON.parse(pcaLab.lasting.getItem(Room.SEAT));
    if (saved?.code === code) return saved;
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const seat = { code, student: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("") };
    pcaLab.lasting.setItem(Room.SEAT, JSON.stringify(seat));
    return seat;
  }

  sit(seat) {
    this.seat = seat;
    this.state = null;
    if (!seat?.student) pcaLab.perTab.setItem(Room.SEAT, JSON.stringify(seat));
    dash_clientside.set_props("room-seat", { data: seat });
    this.poll();
  }

  // A new poll takes over from one that is under way.
  async poll() {
    clearTimeout(this.timer);
    this.request?.abort();
    if (!this.seat) return;
    const request = new AbortController();
    this.request = request;
    this.timer = setTimeout(() => request.abort(), Room.PATIENCE);
    const { code, secret } = this.seat;
    const address = `${pcaLab.prefix}rooms/${encodeURIComponent(code)}${secret ? "?counts" : ""}`;
    const state = await fetch(address, { signal: request.signal })
      .then((response) => response.json())
      .catch(() => null);
    if (this.request !== request || !this.seat) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.poll(), Room.PAUSE);
    if (!state) {
      this.state = null; // so that the panel is drawn again from what the server really has
      pcaLab.sayOffline();
      return;
    }
    pcaLab.say("offline");
    if (state.closed) this.onClose(state.closed);
    else if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.state = state;
      dash_clientside.set_props("room-state", { data: state });
      this.onChange(state);
    }
  }
};

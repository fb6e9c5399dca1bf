// The panels of a scene: lays them out, glides from one picture to the next, and turns drags into knobs.
pcaLab.Board = class {
  frames = []; // how each panel was last painted

  // `lesson` supplies value(name), control(name), set(changes) and the angles visited so far.
  constructor(place, lesson) {
    Object.assign(this, { place, lesson });
  }

  mount({ areas, panels }) {
    const { element } = pcaLab;
    const kinds = panels.map((panel) => (panel.figure ? "plot" : panel.markup ? "glossary" : "canvas"));
    if (this.shape !== String(kinds)) {
      this.shape = String(kinds);
      this.place.querySelectorAll(".plot").forEach((plot) => Plotly.purge(plot));
      this.place.replaceChildren(...kinds.map((kind, index) => {
        const picture = kind === "canvas" ? element("canvas") : element("div", { className: kind });
        if (kind === "canvas") picture.onpointerdown = (event) => this.grab(event, index);
        const holder = element("figure", { style: `--area: ${"abcdefghij"[index]}` });
        holder.append(element("figcaption"), element("div"));
        holder.lastChild.append(picture);
        return holder;
      }));
    }
    this.place.style.setProperty("--areas", areas.split(" ").map((row) => `"${[...row].join(" ")}"`).join(" "));
    panels.forEach((panel, index) => {
      const [holder, picture] = [this.place.children[index], this.picture(index)];
      holder.className = panel.size;
      holder.firstChild.textContent = panel.title;
      holder.firstChild.style.color = `var(--${panel.color})`;
      Object.assign(picture, { role: panel.markup ? "group" : "img", ariaLabel: panel.alt });
      picture.classList.toggle("movable", Boolean(panel.drag));
      if (panel.markup) Object.assign(picture, { innerHTML: panel.markup, tabIndex: 0 });
    });
  }

  picture(index) {
    return this.place.children[index].lastChild.firstChild;
  }

  // Marks set out from wherever they are now.
  depart() {
    this.from = this.shown;
  }

  paint(panels, progress) {
    this.panels = panels;
    this.shown = panels.map((panel, index) => (progress < 1 ? this.partway(this.from?.[index], panel, progress) : panel));
    this.shown.forEach((panel, index) => {
      const { visited } = this.lesson;
      if (panel.marks.length) this.frames[index] = pcaLab.paintPanel(this.picture(index), panel, { visited });
    });
  }

  partway(from, to, t) {
    if (!from) return to;
    const glide = (a, b) => (a.rows === b.rows && a.columns === b.columns ? pcaLab.tape.between(a, b, t) : b);
    const marks = to.marks.map((mark) => {
      const old = from.marks.find(({ name, kind }) => name === mark.name && kind === mark.kind);
      const [before, after] = [old ? (old.style.opacity ?? 1) : 0, mark.style.opacity ?? 1];
      const style = { ...mark.style, opacity: before + t * (after - before) };
      if (old && style.start) style.start = glide(old.style.start, style.start);
      if (old && style.limit) style.limit += (1 - t) * (old.style.limit - style.limit);
      return { ...mark, style, at: old ? glide(old.at, mark.at) : mark.at };
    });
    return { ...to, marks, window: glide(from.window, to.window) };
  }

  grab(down, index) {
    const [{ drag }, canvas, { lesson }] = [this.panels[index], down.target, this];
    if (!drag || down.button || !down.isPrimary) return;
    const { toData, x, y } = this.frames[index];
    const shifted = Object.entries(drag.shift);
    const nearest = ({ offsetX, offsetY }) => {
      const place = (i) => [x(pcaLab.tape.at(drag.among, i, 0)), y(pcaLab.tape.at(drag.among, i, 1))];
      const gaps = Array.from({ length: drag.among.rows }, (_, i) => Math.hypot(place(i)[0] - offsetX, place(i)[1] - offsetY));
      return lesson.control(drag.pick).low + gaps.indexOf(Math.min(...gaps));
    };
    // Another case starts from its own place, not from where the last one was taken.
    if (drag.pick && nearest(down) !== lesson.value(drag.pick)) {
      lesson.set({ [drag.pick]: nearest(down), ...Object.fromEntries(shifted.map(([name]) => [name, 0])) });
    }
    const [[u0, v0], starts] = [toData(down.offsetX, down.offsetY), shifted.map(([name]) => lesson.value(name))];
    canvas.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const [u, v] = toData(event.offsetX, event.offsetY);
      const changes = shifted.map(([name, gain], k) => [name, starts[k] + gain[0] * (u - u0) + gain[1] * (v - v0)]);
      if (drag.turn) changes.push([drag.turn, (Math.atan2(v, u) * 180) / Math.PI]);
      if (drag.pick && !shifted.length) changes.push([drag.pick, nearest(event)]);
      lesson.set(Object.fromEntries(changes));
    };
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove(down);
  }
};

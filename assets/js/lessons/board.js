// The diagrams of a scene: lays them out, and glides from one picture to the next.
pcaLab.Board = class {
  surfaces = []; // how each diagram was last painted

  // Without a player, as on paper, nothing can be dragged.
  constructor(holder, player) {
    this.holder = holder;
    this.player = player;
  }

  mount({ areas, diagrams }) {
    const kinds = diagrams.map((diagram) => {
      if (diagram.figure) return "plot";
      return diagram.markup ? "glossary" : "canvas";
    });
    if (this.kinds !== kinds.join()) {
      this.kinds = kinds.join();
      for (const plot of this.holder.querySelectorAll(".plot")) Plotly.purge(plot);
      this.holder.replaceChildren(...kinds.map((kind, index) => this.build(kind, index)));
    }
    const rows = areas.split(" ").map((row) => `"${[...row].join(" ")}"`);
    this.holder.style.setProperty("--areas", rows.join(" "));
    diagrams.forEach((diagram, index) => {
      const figure = this.holder.children[index];
      figure.className = diagram.size;
      figure.firstChild.textContent = diagram.title;
      figure.firstChild.style.color = `var(--${diagram.color})`;
      const picture = this.picture(index);
      picture.role = diagram.markup ? "group" : "img";
      picture.ariaLabel = diagram.alt;
      picture.classList.toggle("movable", Boolean(diagram.drag && this.player));
      if (diagram.markup) Object.assign(picture, { innerHTML: diagram.markup, tabIndex: 0 });
    });
  }

  build(kind, index) {
    const { element } = pcaLab;
    const picture = kind === "canvas" ? element("canvas") : element("div", { className: kind });
    if (this.player)
      pcaLab.makeDraggable(picture, this.player, () => [this.shown?.[index], this.surfaces[index]]);
    const figure = element("figure", { style: `--area: ${"abcdefghij"[index]}` });
    figure.append(element("figcaption"), element("div"));
    figure.lastChild.append(picture);
    return figure;
  }

  picture(index) {
    return this.holder.children[index].lastChild.firstChild;
  }

  // Marks set out from wherever they are now.
  startGlide() {
    this.glidingFrom = this.shown;
  }

  forget() {
    this.shown = null;
    this.glidingFrom = null;
  }

  paint(diagrams, progress, options) {
    this.shown = diagrams.map((diagram, index) => this.partway(this.glidingFrom?.[index], diagram, progress));
    this.shown.forEach((diagram, index) => {
      if (!diagram.marks.length) return;
      this.surfaces[index] = pcaLab.paintDiagram(this.picture(index), diagram, options);
    });
  }

  partway(from, to, t) {
    if (!from || t === 1) return to;
    const mix = (a, b) => a + t * (b - a);
    const glide = (a, b) => (a.rows === b.rows && a.columns === b.columns ? pcaLab.tape.between(a, b, t) : b);
    const marks = to.marks.map((mark) => {
      const old = from.marks.find(({ name, kind }) => name === mark.name && kind === mark.kind);
      const opacity = mark.style.opacity ?? 1;
      if (!old) return { ...mark, style: { ...mark.style, opacity: mix(0, opacity) } };
      const style = { ...mark.style, opacity: mix(old.style.opacity ?? 1, opacity) };
      if (style.start) style.start = glide(old.style.start, style.start);
      if (style.limit) style.limit = mix(old.style.limit, style.limit);
      return { ...mark, style, at: glide(old.at, mark.at) };
    });
    return { ...to, marks, window: glide(from.window, to.window) };
  }
};

// How each mark of a flat plot moves from one drawing to the next, for glide.js.
// plotly draws the new figure once, and these move its elements: redrawing each frame would not look smooth.
pcaLab.flatMotions = (() => {
  const NUMBER = /-?\d*\.?\d+(?:e[-+]?\d+)?/g;
  const BOX = ["x", "y", "width", "height"];

  const between = (from, to, t) => from + (to - from) * t;
  const numbers = (text) => (text?.match(NUMBER) ?? []).map(Number);
  const placeOf = (element) => numbers(element.getAttribute("transform")).slice(0, 2);
  const fadeIn = (element, from = 0) => ({
    step: (t) =>
      (element.style.fillOpacity = element.style.strokeOpacity = Math.max(0, t - from) / (1 - from)),
    end: () => (element.style.fillOpacity = element.style.strokeOpacity = 1),
  });

  // Each kind of mark says where one is, and how it moves there from another place.
  const attribute = (name) => ({
    read: (element) => numbers(element.getAttribute(name)),
    move(element, from, to) {
      const text = element.getAttribute(name);
      return (t) => {
        let place = -1;
        element.setAttribute(
          name,
          text.replace(NUMBER, () => between(from[++place], to[place], t)),
        );
      };
    },
  });
  const POINT = attribute("transform");
  const BAR = attribute("d");
  const NAME = {
    read: (element) => {
      const [x, y] = placeOf(element);
      const words = element.firstChild;
      return [Number(words.getAttribute("x")) + (x ?? 0), Number(words.getAttribute("y")) + (y ?? 0)];
    },
    move: (element, from, to) => (t) =>
      element.setAttribute(
        "transform",
        `translate(${from.map((start, side) => (start - to[side]) * (1 - t))})`,
      ),
  };
  const UNMOVED = { read: () => [] };
  const zeroLine = (side, offset) => ({
    read: (element) => [placeOf(element)[side] - offset],
    move:
      (element, [from], [to]) =>
      (t) => {
        const place = offset + between(from, to, t);
        element.setAttribute("transform", side ? `translate(0,${place})` : `translate(${place},0)`);
      },
  });
  // An arrow turns the shorter way round, and does not shrink on the way.
  const ARROW = {
    read: ({ shaft }) => numbers(shaft.getAttribute("d")),
    move({ shaft, head }, from, to) {
      const polar = ([x0, y0, x1, y1]) => [Math.hypot(x1 - x0, y1 - y0), Math.atan2(y1 - y0, x1 - x0)];
      const [[oldLength, oldAngle], [length, angle]] = [polar(from), polar(to)];
      const turn = Math.atan2(Math.sin(oldAngle - angle), Math.cos(oldAngle - angle));
      return (t) => {
        const [x, y] = [0, 1].map((side) => between(from[side], to[side], t));
        const [reach, toward] = [between(oldLength, length, t), angle + turn * (1 - t)];
        const tip = [x + reach * Math.cos(toward), y + reach * Math.sin(toward)];
        shaft.setAttribute("d", `M${x},${y}L${tip}`);
        head.setAttribute("transform", `translate(${tip}) rotate(${(turn * (1 - t) * 180) / Math.PI})`);
      };
    },
  };

  const cornerOf = (plot, axis) =>
    [..."xy"].map((side) => plot._fullLayout[`${side}axis${axis.slice(1)}`]._offset);

  // Every mark of one panel, under a key that it keeps from one drawing to the next.
  function marksOf(plot, axis) {
    const marks = new Map();
    const panel = `${axis}${axis.replace("x", "y")}`;
    const add = (key, kind, target, parts = [target]) =>
      marks.set(marks.has(key) ? `${key} ${marks.size}` : key, {
        kind,
        target,
        parts,
        at: kind.read(target),
      });
    for (const group of plot.querySelectorAll(`.${panel} .trace`)) {
      const trace = group.__data__[0].trace;
      const all = (selector) => [...group.querySelectorAll(selector)];
      if (trace.type === "bar")
        all(".point path").forEach((bar, place) => void add(`bar ${place}`, BAR, bar));
      else if (trace.mode === "text") {
        for (const name of all(".textpoint")) add(`name ${name.textContent}`, NAME, name, [name.firstChild]);
      } else if (trace.marker?.symbol === "arrow") {
        const heads = all(".point").filter((point) => point.__data__.i % 3 === 1);
        all(".js-line").forEach((shaft, place) => {
          const key = `arrow ${trace.text?.[3 * place + 1] ?? place}`;
          if (heads[place]) add(key, ARROW, { shaft, head: heads[place] }, [shaft, heads[place]]);
        });
      } else {
        for (const point of all(".point")) add(`${trace.name} ${point.__data__.i}`, POINT, point);
        for (const path of all(".js-line, .js-fill"))
          add(`line ${trace.name}`, trace.name ? BAR : UNMOVED, path);
      }
    }
    cornerOf(plot, axis).forEach((offset, side) => {
      const zero = plot.querySelector(`.${panel} .${axis.replace("x", "xy"[side])}zl`);
      if (zero) add(`zero ${side}`, zeroLine(side, offset), zero);
    });
    return marks;
  }

  // The images of one panel, each with its box in pixels from the panel's corner.
  function imagesOf(plot, axis) {
    const corner = cornerOf(plot, axis);
    return [...plot.querySelectorAll(".imagelayer image")]
      .filter((image) => image.__data__?.xref === axis)
      .map((image) => {
        const [x, y, width, height] = BOX.map((name) => Number(image.getAttribute(name)));
        return { image, corner, box: [x - corner[0], y - corner[1], width, height], copy: image.cloneNode() };
      });
  }

  // The old image and the new one take the same path, and the one dissolves into the other.
  function dissolve(before, { image, corner, box }) {
    const [copy, opacity] = [before.copy.cloneNode(), image.getAttribute("opacity") ?? 1];
    const cover = document.createElementNS(image.namespaceURI, "g"); // plotly would take a bare image for its own
    cover.append(copy);
    copy.setAttribute("clip-path", image.getAttribute("clip-path"));
    image.parentNode.before(cover);
    const step = (t) => {
      BOX.forEach((name, place) => {
        const value = between(before.box[place], box[place], t) + (corner[place] ?? 0);
        for (const element of [image, copy]) element.setAttribute(name, value);
      });
      image.setAttribute("opacity", opacity * Math.min(1, 2 * t));
      copy.setAttribute("opacity", opacity * Math.min(1, 2 - 2 * t));
    };
    return { step, end: () => cover.remove() };
  }

  function panelMotions(before, now) {
    const marks = [...now.marks].flatMap(([key, { kind, target, parts, at }]) => {
      const from = before.marks.get(key)?.at;
      if (!at.length || from?.length !== at.length) return parts.map((part) => fadeIn(part, 0.7));
      return String(from) === String(at) ? [] : { step: kind.move(target, from, at) };
    });
    const images = now.images.flatMap((image, place) => {
      const old = before.images[place];
      return old && old.copy.href.baseVal !== image.copy.href.baseVal ? dissolve(old, image) : [];
    });
    return [...marks, ...images];
  }

  function snapshot(plot) {
    const axes = Object.keys(plot.layout).flatMap((name) => name.match(/^xaxis(\d*)$/)?.[1] ?? []);
    const panel = (axis) => [axis, { marks: marksOf(plot, axis), images: imagesOf(plot, axis) }];
    return Object.fromEntries(axes.map((number) => panel(`x${number}`)));
  }

  function motionsFrom(plot, before, old) {
    const { lead } = plot.layout.meta.glide;
    return Object.entries(snapshot(plot)).flatMap(([axis, now]) => {
      const start = before[axis === lead && old.lead ? old.lead : axis];
      const motions = start ? panelMotions(start, now) : [];
      // The numbers on the axes are true only once the marks have arrived.
      const ticks = plot.querySelectorAll(`:is(.${axis}tick, .${axis.replace("x", "y")}tick) text`);
      return motions.length ? [...motions, ...[...ticks].map((tick) => fadeIn(tick, 0.6))] : [];
    });
  }

  return { between, snapshot, motionsFrom };
})();

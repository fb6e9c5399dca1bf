// Replays the arithmetic that components/lessons/engine/live.py recorded, with the knobs where they are now.
pcaLab.tape = (() => {
  "use strict";
  const matrix = (rows, columns, entry) => {
    const data = new Float64Array(rows * columns);
    for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) data[i * columns + j] = entry(i, j);
    return { rows, columns, data };
  };
  // A single row or column repeats, as in numpy.
  const at = (m, i, j) => m.data[(m.rows > 1 ? i : 0) * m.columns + (m.columns > 1 ? j : 0)];
  const each =
    (f) =>
    (a, b = a) =>
      matrix(Math.max(a.rows, b.rows), Math.max(a.columns, b.columns), (i, j) => f(at(a, i, j), at(b, i, j)));

  const OPERATIONS = {
    add: each((a, b) => a + b),
    multiply: each((a, b) => a * b),
    power: each((a, b) => a ** b),
    equal: each((a, b) => Number(a === b)),
    less: each((a, b) => Number(a < b)),
    cos: each(Math.cos),
    sin: each(Math.sin),
    largest: (a) => matrix(1, 1, () => a.data.reduce((most, value) => Math.max(most, Math.abs(value)), 0)),
    transpose: (a) => matrix(a.columns, a.rows, (i, j) => at(a, j, i)),
    product: (a, b) =>
      matrix(a.rows, b.columns, (i, j) => {
        let sum = 0;
        for (let k = 0; k < a.columns; k++) sum += a.data[i * a.columns + k] * b.data[k * b.columns + j];
        return sum;
      }),
    beside(...parts) {
      const sources = parts.flatMap((part) => Array.from({ length: part.columns }, (_, j) => [part, j]));
      const rows = Math.max(...parts.map((part) => part.rows));
      return matrix(rows, sources.length, (i, j) => at(sources[j][0], i, sources[j][1]));
    },
  };

  function decode({ bdata, shape }) {
    const [rows, columns] = shape.split(",").map(Number);
    const text = atob(bdata);
    const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
    return { rows, columns, data: new Float64Array(bytes.buffer) };
  }

  // The scene with a matrix in place of each reference to its tape.
  function play({ tape, ...scene }, knobs) {
    const values = [];
    for (const [operation, ...inputs] of tape) {
      if (operation === "constant") {
        inputs[0].decoded ??= decode(inputs[0]);
        values.push(inputs[0].decoded);
      } else if (operation === "knob") values.push(matrix(1, 1, () => knobs[inputs[0]]));
      else values.push(OPERATIONS[operation](...inputs.map((place) => values[place])));
    }
    const fill = (part) => {
      if (part === null || typeof part !== "object" || part.layout) return part;
      if ("tape" in part) return values[part.tape];
      if (Array.isArray(part)) return part.map(fill);
      return Object.fromEntries(Object.entries(part).map(([name, value]) => [name, fill(value)]));
    };
    return fill(scene);
  }

  const between = (a, b, t) => each((x, y) => (Number.isNaN(x) ? y : x + t * (y - x)))(a, b);
  return { at, between, play };
})();

// A step's live numbers.

// Three or four digits of a number as large as `like`, so that a moving value keeps its decimals.
pcaLab.numberText = (value, format, like) => {
  // Rounding first keeps a tiny negative number from showing as "−0.00".
  const fixed = (number, decimals) => (Number(number.toFixed(decimals)) || 0).toFixed(decimals);
  function digits() {
    if (format === "share") return `${fixed(100 * value, 1)}%`;
    if (format === "angle") return `${fixed(value, 1)}°`;
    if (format === "whole") return fixed(value, 0);
    if (like < 0.001 || like >= 1e6) {
      return Math.abs(value) <= 1e-9 * like ? "0" : value.toExponential(2).replace("+", "");
    }
    if (like >= 1000) return fixed(value, 0);
    if (like >= 100) return fixed(value, 1);
    if (like >= 0.3) return fixed(value, 2);
    return fixed(value, like >= 0.03 ? 3 : 5);
  }
  return digits().replaceAll("-", "−");
};

// The entries of a matrix. `likes` is a matrix too, whose single row or column repeats.
pcaLab.numberTexts = ({ data, columns }, format, likes) =>
  Array.from(data, (value, index) => {
    const like = pcaLab.tape.at(likes, Math.floor(index / columns), index % columns);
    return pcaLab.numberText(value, format, like);
  });

pcaLab.Readouts = class {
  constructor(holder) {
    this.holder = holder;
  }

  show(readouts) {
    const lines = readouts.map(({ color, markup }) => `<div style="color: var(--${color})">${markup}</div>`);
    if (this.markup !== lines.join("")) {
      this.markup = lines.join("");
      this.holder.innerHTML = this.markup;
    }
    readouts.forEach((readout, line) => {
      const slots = this.holder.children[line].querySelectorAll("[data-format]");
      (readout.texts ?? this.texts(readout, slots)).forEach((text, index) => {
        slots[index].textContent = text;
      });
    });
  }

  texts({ values, likes, rest_of }, slots) {
    if (rest_of) {
      const printed = pcaLab.numberTexts(rest_of, "number", likes[0]);
      const [total, part] = printed.map((text) => Number(text.replaceAll("−", "-")));
      return [pcaLab.numberText(total - part, "number", likes[0].data[0])];
    }
    const texts = [];
    values.forEach((matrix, index) => {
      texts.push(...pcaLab.numberTexts(matrix, slots[texts.length].dataset.format, likes[index]));
    });
    return texts;
  }
};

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
    const slots = [...this.holder.querySelectorAll("[data-format]")];
    for (const { values, likes } of readouts) {
      values.forEach((matrix, index) => {
        for (const value of matrix.data) {
          const slot = slots.shift();
          slot.textContent = pcaLab.numberText(value, slot.dataset.format, likes[index]);
        }
      });
    }
  }
};

// "Use my table": the switch, and the choice of columns. The choice lasts as long as the browser tab.
pcaLab.OwnTable = class {
  constructor(place, changed) {
    Object.assign(this, { place, changed });
    this.choice = JSON.parse(pcaLab.perTab.getItem("pca-lab-lesson-table")) ?? { own: false, few: [], many: [] };
    this.details = pcaLab.element("div");
    place.append(this.check("Use my table", this.choice.own, (own) => this.change({ own })), this.details);
  }

  // The part of a question to the server that concerns the table.
  question() {
    const { own, few, many, standardize } = this.choice;
    return own ? { own, few, many, standardize, spec: pcaLab.savedSpec() } : {};
  }

  change(changes) {
    pcaLab.perTab.setItem("pca-lab-lesson-table", JSON.stringify(Object.assign(this.choice, changes)));
    this.changed();
  }

  check(text, checked, changed) {
    const [label, input] = [pcaLab.element("label"), pcaLab.element("input", { type: "checkbox", checked, value: text })];
    input.onchange = () => changed(input.checked);
    label.append(input, text);
    return label;
  }

  show(table) {
    const shape = JSON.stringify(table && [table.name, table.variables, table.most, table.raw]);
    if (shape !== this.shape) this.details.replaceChildren(...(table ? this.build(table) : []));
    Object.assign(this, { shape, table });
    if (!table) return;
    this.details.querySelectorAll("select").forEach((menu, place) => (menu.value = table.columns[place]));
    this.details.querySelectorAll(".popup input").forEach((box) => (box.checked = table.columns.includes(box.value)));
    this.scaling.firstChild.checked = table.standardize;
  }

  build({ name, variables, columns, most, raw }) {
    const { element } = pcaLab;
    this.scaling = this.check("Standardize", false, (standardize) => this.change({ standardize }));
    this.scaling.hidden = raw;
    const choosers = most > 3 ? [this.list(variables)] : columns.map((_, place) => this.menu(variables, place));
    return [element("b", { textContent: name }), ...choosers, this.scaling];
  }

  menu(variables, place) {
    const menu = pcaLab.element("select", { ariaLabel: `Variable ${place + 1}` });
    for (const name of variables) menu.append(new Option(name, name));
    menu.onchange = () => {
      // Choosing a variable that is already in use swaps the two.
      const { columns } = this.table;
      const few = columns.map((name, other) => (other === place ? menu.value : name === menu.value ? columns[place] : name));
      this.change({ few, standardize: null });
    };
    return menu;
  }

  list(variables) {
    const { element } = pcaLab;
    const [popup, boxes] = [element("details", { className: "popup" }), element("div")];
    const ticked = () => Array.from(boxes.querySelectorAll(":checked"), (box) => box.value);
    for (const name of variables) boxes.append(this.check(name, false, () => this.change({ many: ticked(), standardize: null })));
    popup.append(element("summary", { className: "tool", textContent: "Variables" }), boxes);
    return popup;
  }
};

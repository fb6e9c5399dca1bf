// "Use my table": the switch, and the choice of columns. The choice lasts as long as the browser tab.
pcaLab.Chooser = class {
  static KEY = "pca-lab-lesson-table";

  constructor(holder, onChange) {
    this.onChange = onChange;
    this.choice = JSON.parse(pcaLab.perTab.getItem(pcaLab.Chooser.KEY)) ?? { own: false, few: [], many: [] };
    this.details = pcaLab.element("div");
    const useMine = this.checkbox("Use my table", this.choice.own, (own) => this.change({ own }));
    holder.append(useMine, this.details);
    document.addEventListener("click", ({ target }) => {
      const list = holder.querySelector(".variable-list");
      if (list && !list.contains(target)) list.open = false;
    });
  }

  // What a request for a step says about the table.
  requestFields() {
    return this.choice.own ? { ...this.choice, spec: pcaLab.savedSpec() } : {};
  }

  change(changes) {
    Object.assign(this.choice, changes);
    pcaLab.perTab.setItem(pcaLab.Chooser.KEY, JSON.stringify(this.choice));
    this.onChange();
  }

  // `offer` has the table's variables and the columns in use. An example has none.
  show(offer) {
    const { columns, standardize, ...fixed } = offer ?? {};
    const description = JSON.stringify([fixed, fixed.spatial && columns.length]);
    if (description !== this.description) this.details.replaceChildren(...(offer ? this.build(offer) : []));
    this.description = description;
    if (!offer) return;
    this.columns = columns;
    for (const [index, menu] of this.details.querySelectorAll("select").entries())
      menu.value = columns[index];
    for (const box of this.details.querySelectorAll(".variable-list input"))
      box.checked = columns.includes(box.value);
    this.standardize.firstChild.checked = standardize;
  }

  build({ name, variables, columns, spatial, scales_itself }) {
    this.standardize = this.checkbox("Standardize", false, (standardize) => this.change({ standardize }));
    this.standardize.hidden = scales_itself;
    const menus = spatial ? columns.map((_, index) => this.menu(variables, index)) : [this.list(variables)];
    return [pcaLab.element("b", { textContent: name }), ...menus, this.standardize];
  }

  checkbox(text, checked, onChange) {
    const input = pcaLab.element("input", { type: "checkbox", checked, value: text });
    input.onchange = () => onChange(input.checked);
    const label = pcaLab.element("label");
    label.append(input, text);
    return label;
  }

  menu(variables, index) {
    const menu = pcaLab.element("select", {
      className: "form-select form-select-sm",
      ariaLabel: `Variable ${index + 1}`,
    });
    for (const name of variables) menu.append(new Option(name, name));
    menu.onchange = () => {
      // Choosing a variable that is already in use swaps the two.
      const few = this.columns.map((name) => (name === menu.value ? this.columns[index] : name));
      few[index] = menu.value;
      this.change({ few, standardize: null });
    };
    return menu;
  }

  list(variables) {
    const { element } = pcaLab;
    const boxes = element("div");
    const onChange = () => {
      const many = Array.from(boxes.querySelectorAll(":checked"), (box) => box.value);
      this.change({ many, standardize: null });
    };
    for (const name of variables) boxes.append(this.checkbox(name, false, onChange));
    const list = element("details", { className: "variable-list" });
    list.append(element("summary", { className: "tool", textContent: "Variables" }), boxes);
    return list;
  }
};

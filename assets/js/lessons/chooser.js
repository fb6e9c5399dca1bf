// "Use my table": the switch, and the choice of columns. The choice lasts as long as the browser tab.
pcaLab.Chooser = class {
  static KEY = "pca-lab-lesson-table";

  constructor(holder, onChange) {
    this.onChange = onChange;
    this.choice = JSON.parse(pcaLab.perTab.getItem(pcaLab.Chooser.KEY)) ?? { own: false, few: [], many: [] };
    this.details = pcaLab.element("div");
    const useMine = this.checkbox("Use my table", this.choice.own, (own) => this.change({ own }));
    this.share = this.checkbox("Share it with the room", false, (on) =>
      this.change({ shared: on && this.consent() }),
    );
    holder.append(useMine, this.share, this.details);
    this.offerSharing(null);
    document.addEventListener("click", ({ target }) => {
      const list = holder.querySelector(".variable-list");
      if (list && !list.contains(target)) list.open = false;
    });
  }

  // What a request for a step says about the table.
  requestFields() {
    const { own, few, many, standardize } = this.choice;
    return own ? { table: { spec: pcaLab.savedSpec(), few, many, standardize }, share: this.isShared() } : {};
  }

  // Tells one table and choice of columns from another.
  identity() {
    const { own, few, many, standardize } = this.choice;
    return own ? [pcaLab.savedSpec()?.dataset, few, many, standardize] : null;
  }

  // Consent is to one table in one room, and does not pass to the next of either.
  consent() {
    return JSON.stringify([this.roomCode, pcaLab.savedSpec()?.dataset]);
  }

  isShared() {
    return Boolean(this.roomCode) && this.choice.shared === this.consent();
  }

  offerSharing(roomCode) {
    this.roomCode = roomCode;
    this.share.hidden = !(roomCode && this.choice.own);
    this.share.firstChild.checked = this.isShared();
  }

  change(changes) {
    Object.assign(this.choice, changes);
    pcaLab.perTab.setItem(pcaLab.Chooser.KEY, JSON.stringify(this.choice));
    this.offerSharing(this.roomCode);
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
    this.limitTicks?.();
    this.standardize.firstChild.checked = standardize;
  }

  build(offer) {
    const { name, variables, columns, spatial, scales_itself } = offer;
    this.standardize = this.checkbox("Standardize", false, (standardize) => this.change({ standardize }));
    this.standardize.hidden = scales_itself;
    const menus = spatial ? columns.map((_, index) => this.menu(variables, index)) : [this.list(offer)];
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
      this.change({ few });
    };
    return menu;
  }

  // A tick that the step could not honor cannot be made, and the list says why.
  list({ variables, least, most }) {
    const { element } = pcaLab;
    const boxes = element("div");
    const advice = boxes.appendChild(element("p", { role: "status" }));
    const ticked = () => Array.from(boxes.querySelectorAll(":checked"), (box) => box.value);
    this.limitTicks = () => {
      const count = ticked().length;
      for (const box of boxes.querySelectorAll("input"))
        box.disabled = box.checked ? count <= least : count >= most;
      advice.textContent = `This step takes ${least} to ${most} variables.`;
      if (count <= least) advice.append(" Tick another before you untick one.");
      if (count >= most && variables.length > most) advice.append(" Untick one before you tick another.");
    };
    const onChange = () => {
      this.limitTicks();
      this.change({ many: ticked() });
    };
    for (const name of variables) boxes.append(this.checkbox(name, false, onChange));
    const list = element("details", { className: "variable-list" });
    list.append(element("summary", { className: "tool", textContent: "Variables" }), boxes);
    return list;
  }
};

// A step's sliders and buttons, as components/lessons/engine/widgets.py describes them.
pcaLab.Widgets = class {
  constructor(holder, player) {
    this.holder = holder;
    this.player = player;
  }

  // They are rebuilt only when they differ, so that the one in use keeps its focus.
  mount(widgets) {
    const visible = widgets.filter(({ kind }) => kind !== "memory");
    const description = JSON.stringify(visible.map(({ value, changes, ...fixed }) => fixed));
    if (description === this.description) return;
    this.description = description;
    this.built = visible.map((widget) => ({ name: widget.name, ...this[widget.kind](widget) }));
    this.holder.replaceChildren(...this.built.map(({ node }) => node));
  }

  show(values) {
    for (const { name, show } of this.built) show?.(values[name]);
  }

  // Each kind gives its node, and the function that shows a value on it.
  slider({ name, label, low, high, increment, unit }) {
    const { element } = pcaLab;
    const node = element("label", { className: "slider" });
    const input = element("input", { type: "range", name, min: low, max: high, step: increment });
    const reading = element("span", { ariaHidden: "true" });
    input.oninput = () => this.player.set({ [name]: input.valueAsNumber });
    node.append(element("span", { textContent: label }), input, reading);
    function show(value) {
      input.value = value;
      reading.textContent = pcaLab.numberText(value, increment === 1 ? "whole" : "number", high - low) + unit;
      input.ariaValueText = reading.textContent;
    }
    return { node, show };
  }

  choice({ name, label, options }) {
    const node = pcaLab.element("div", { role: "group", ariaLabel: label });
    const buttons = options.map((option, index) =>
      this.tool(option, () => this.player.set({ [name]: index })),
    );
    node.append(pcaLab.element("span", { textContent: label }), ...buttons);
    function show(value) {
      for (const button of buttons) button.ariaPressed = button === buttons[value];
    }
    return { node, show };
  }

  menu({ name, label, options }) {
    const { element } = pcaLab;
    const menu = element("select", { className: "form-select form-select-sm", name });
    menu.append(...options.map((option) => new Option(option)));
    menu.onchange = () => this.player.set({ [name]: menu.selectedIndex });
    const node = element("label");
    node.append(element("span", { textContent: label }), menu);
    return { node, show: (value) => Object.assign(menu, { selectedIndex: value }) };
  }

  switch({ name, label }) {
    const node = this.tool(label, () => this.player.set({ [name]: this.player.value(name) ? 0 : 1 }));
    return { node, show: (value) => node.setAttribute("aria-pressed", Boolean(value)) };
  }

  button({ label }) {
    return { node: this.tool(label, () => this.player.press(label)) };
  }

  tool(textContent, onclick) {
    return pcaLab.element("button", { type: "button", className: "tool", textContent, onclick });
  }
};

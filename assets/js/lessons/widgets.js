// A step's sliders and buttons, as components/lessons/engine/widgets.py describes them.
pcaLab.Widgets = class {
  constructor(holder, player) {
    this.holder = holder;
    this.player = player;
  }

  // Only those that differ are rebuilt, so that the one in use keeps its focus.
  mount(widgets) {
    const before = this.built ?? [];
    this.built = widgets
      .filter(({ kind }) => !["memory", "trace"].includes(kind))
      .map(({ value, changes, shown, needs_server, ...fixed }) => {
        const description = JSON.stringify(fixed);
        const same = before.find((old) => old.description === description);
        return same ?? { description, name: fixed.name, ...this[fixed.kind](fixed) };
      });
    for (const old of before) if (!this.built.includes(old)) old.node.remove();
    this.built.forEach(({ node }, index) => {
      const there = this.holder.children[index] ?? null;
      if (there !== node) this.holder.insertBefore(node, there);
    });
  }

  // `played` may say that a slider is to show something other than its position.
  show(values, played) {
    for (const { name, show } of this.built) {
      show?.(played.find((widget) => widget.name === name).shown?.data[0] ?? values[name]);
    }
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

  choice({ name, label, options, low }) {
    const node = pcaLab.element("div", { role: "group", ariaLabel: label });
    const buttons = options.map((option, index) =>
      this.tool(option, () => this.player.set({ [name]: low + index })),
    );
    node.append(pcaLab.element("span", { textContent: label }), ...buttons);
    function show(value) {
      for (const button of buttons) button.ariaPressed = button === buttons[value - low];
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

// A step's sliders and buttons, and its live numbers.
pcaLab.lessonControls = (() => {
  "use strict";
  const { element } = pcaLab;
  const pressable = (textContent, onclick) => element("button", { type: "button", className: "tool", textContent, onclick });

  // Each maker returns the control, and the function that shows a value on it.
  const MAKERS = {
    slider({ name, label, low, high, step, unit }, lesson) {
      const [holder, shown] = [element("label", { className: "slider" }), element("span", { ariaHidden: "true" })];
      const input = element("input", { type: "range", name, min: low, max: high, step });
      input.oninput = () => lesson.set({ [name]: input.valueAsNumber });
      holder.append(element("span", { textContent: label }), input, shown);
      return [holder, (value) => {
        input.value = value;
        input.ariaValueText = shown.textContent = pcaLab.tape.written(value, step === 1 ? "whole" : "number", high - low) + unit;
      }];
    },
    choice({ name, label, options }, lesson) {
      const holder = element("div", { role: "group", ariaLabel: label });
      const buttons = options.map((option, place) => pressable(option, () => lesson.set({ [name]: place })));
      holder.append(element("span", { textContent: label }), ...buttons);
      return [holder, (value) => buttons.forEach((button, place) => (button.ariaPressed = place === value))];
    },
    switch({ name, label }, lesson) {
      const button = pressable(label, () => lesson.set({ [name]: 1 - lesson.value(name) }));
      return [button, (value) => (button.ariaPressed = Boolean(value))];
    },
    button: ({ label }, lesson) => [pressable(label, () => lesson.press(label)), () => {}],
  };

  // Controls are rebuilt only when they differ, so that the one in use keeps its focus.
  let shape, showers;
  function mount(place, controls, lesson) {
    const visible = controls.filter(({ kind }) => kind in MAKERS);
    const wanted = JSON.stringify(visible.map(({ value, changes, ...rest }) => rest));
    if (wanted === shape) return;
    const made = visible.map((control) => MAKERS[control.kind](control, lesson));
    place.replaceChildren(...made.map(([node]) => node));
    [shape, showers] = [wanted, made.map(([, show], index) => () => show(lesson.value(visible[index].name)))];
  }

  let markup;
  function show(place, readouts) {
    showers.forEach((shower) => shower());
    const wanted = readouts.map((line) => `<div style="color: var(--${line.color})">${line.markup}</div>`).join("");
    if (wanted !== markup) place.innerHTML = markup = wanted;
    const slots = place.querySelectorAll("[data-format]").values();
    for (const { values, likes } of readouts) {
      values.forEach(({ data }, index) => data.forEach((value) => {
        const slot = slots.next().value;
        slot.textContent = pcaLab.tape.written(value, slot.dataset.format, likes[index]);
      }));
    }
  }

  return { mount, show };
})();

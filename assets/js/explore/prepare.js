// The Prepare panel's small forms. Nothing changes until their button is pressed; see prepare_gestures.py.
pcaLab.actions.submit = (button, gesture) => {
  const inputs = [...button.parentElement.querySelectorAll("[name]")];
  const meant = ({ tagName, value }) => (tagName === "SELECT" && value ? JSON.parse(value) : value);
  pcaLab.spec.change({ [gesture]: Object.fromEntries(inputs.map((input) => [input.name, meant(input)])) });
};

// On a phone the way in lies below the plots, and the panel opens above them.
pcaLab.actions.toTop = () => scrollTo(0, 0);

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".step-form input"))
    target.closest(".step-form").querySelector("button").click();
});

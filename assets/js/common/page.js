// What every page shares: theme, messages, buttons and a connection that recovers.
// Dash loads assets in the order of their names, and this one must come first.
window.pcaLab = (() => {
  const root = document.documentElement;
  const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
  const prefix = JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix;

  // In a notebook's frame, a browser that blocks third-party storage throws at the mere mention of it.
  const [lasting, perTab] = ["localStorage", "sessionStorage"].map((name) => {
    try {
      return window[name];
    } catch {
      const items = new Map();
      return {
        getItem: (key) => items.get(key) ?? null,
        setItem: (key, text) => items.set(key, text),
        removeItem: (key) => items.delete(key),
      };
    }
  });

  // A button with data-action="name argument" runs actions.name(button, argument).
  const actions = {};
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (!button) return;
    const [name, argument] = button.dataset.action.split(" ");
    actions[name](button, argument);
  });

  // A frame's callback runs before its paint, so only the second one follows it.
  const frame = () => new Promise(requestAnimationFrame);
  const painted = () => frame().then(frame);

  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.bsTheme = lasting.getItem("pca-lab-theme") ?? (prefersDark ? "dark" : "light");
  const isDark = () => root.dataset.bsTheme === "dark";
  actions.theme = () => {
    root.dataset.bsTheme = isDark() ? "light" : "dark";
    lasting.setItem("pca-lab-theme", root.dataset.bsTheme);
    document.dispatchEvent(new Event("themechange"));
  };

  const isPresenting = () => "present" in root.dataset;
  function present(on) {
    if (on === isPresenting()) return;
    root.toggleAttribute("data-present", on);
    // Without a click, as from a link, a page may not take the whole screen.
    if (on) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    document.dispatchEvent(new Event("presentchange"));
  }
  actions.present = () => present(!isPresenting());
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && present(false));

  // One message of each kind at a time: "refusal", "offline" or "done". No content withdraws it.
  const said = new Set();
  function say(kind, content) {
    if (content) said.add(kind);
    else if (!said.delete(kind)) return;
    dash_clientside.set_props(`${kind}-message`, { children: content ?? "", is_open: Boolean(content) });
  }
  const sayOffline = () =>
    say("offline", "The connection to the server is lost. Trying again; your work is safe.");

  // No request holds state on the server, so a failed one is sent again for as long as it is `wanted`.
  async function post(path, body, wanted) {
    const options = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    for (let pause = 250; wanted(); pause = Math.min(2 * pause, 3000)) {
      try {
        const response = await fetch(prefix + path, options);
        if (![502, 503, 504].includes(response.status)) {
          // A connection can also break halfway through the answer. A blob keeps a large file out of memory.
          const content = await response.blob();
          say("offline");
          return new Response(response.status === 204 ? null : content, response);
        }
      } catch {}
      if (wanted()) sayOffline();
      await new Promise((resume) => setTimeout(resume, pause));
    }
    return new Response(null, { status: 204 });
  }

  // The Spec outlives a reload, and stays within its browser tab.
  const savedSpec = () => JSON.parse(perTab.getItem("pca-lab-spec"));

  return {
    actions,
    element,
    isDark,
    isPresenting,
    lasting,
    painted,
    perTab,
    post,
    prefix,
    present,
    savedSpec,
    say,
    sayOffline,
  };
})();
window.dash_clientside ??= {};

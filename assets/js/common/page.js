// What every page shares: theme, messages, buttons, plotting and a connection that recovers.
// Dash loads assets in the order of their names, and this one must come first.
window.pcaLab = (() => {
  "use strict";
  const root = document.documentElement;
  const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
  const prefix = JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix;

  // In a notebook's frame, a browser that blocks third-party storage throws at the mere mention of it.
  const [lasting, perTab] = ["localStorage", "sessionStorage"].map((name) => {
    try {
      return window[name];
    } catch {
      const items = new Map();
      return { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
    }
  });

  // A button with data-action="name argument" runs actions.name(button, argument).
  const actions = {};
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    for (const popup of document.querySelectorAll(".popup[open]")) {
      if (button || !popup.contains(event.target)) popup.open = false;
    }
    if (!button) return;
    const [name, argument] = button.dataset.action.split(" ");
    actions[name](button, argument);
  });

  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = lasting.getItem("pca-lab-theme") ?? (prefersDark ? "dark" : "light");
  const isDark = () => root.dataset.theme === "dark";
  actions.theme = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    lasting.setItem("pca-lab-theme", root.dataset.theme);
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

  const messages = element("aside", { id: "messages", ariaLabel: "Messages" });
  document.body.append(messages);

  // One message of each kind at a time. No content withdraws it.
  function say(kind, ...content) {
    messages.querySelector(`.${kind}`)?.remove();
    if (!content.length) return;
    const message = element("div", { className: `message ${kind}`, role: "alert" });
    const close = element("button", { className: "tool", textContent: "×", ariaLabel: "Dismiss" });
    close.onclick = () => message.remove();
    message.append(element("div"), close);
    message.firstChild.append(...content);
    messages.append(message);
  }

  // No request holds state on the server, so a failed one is sent again for as long as it is `wanted`.
  const plainFetch = window.fetch;
  async function persist(address, options, wanted) {
    for (let pause = 250; wanted(); pause = Math.min(2 * pause, 3000)) {
      try {
        const response = await plainFetch(address, options);
        if (![502, 503, 504].includes(response.status)) {
          // A connection can also break halfway through the answer. A blob keeps a large file out of memory.
          const body = await (response.headers.has("Content-Disposition") ? response.blob() : response.arrayBuffer());
          say("offline");
          return new Response(response.status === 204 ? null : body, response);
        }
      } catch {}
      if (wanted()) say("offline", "The connection to the server is lost. Trying again; your work is safe.");
      await new Promise((resume) => setTimeout(resume, pause));
    }
    return new Response(null, { status: 204 });
  }

  const post = (path, body, wanted) =>
    persist(prefix + path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }, wanted);

  // Dash would give up on a failed callback.
  const newest = new Map();
  window.fetch = (address, options) => {
    if (!String(address).includes("_dash-update-component")) return plainFetch(address, options);
    const output = options.body.match(/"output":"(.*?)"/)[1];
    newest.set(output, options);
    return persist(address, options, () => newest.get(output) === options);
  };

  let webgl;
  const hasWebGL = () => (webgl ??= Boolean(element("canvas").getContext("webgl")));

  // uirevision does not reliably keep a 3D camera, so this reads plotly's live one.
  const camera = (plot) => plot._fullLayout?.scene?._scene?.getCamera();

  // The graphics process would wait until every other plot is drawn. Copying a pixel makes it start now.
  function startRendering(gl) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 0, 0, 1, 1, 0);
    gl.deleteTexture(texture);
    gl.flush();
  }

  // Draw a figure in place. Plots stay mounted, since remounting leaks WebGL contexts.
  function plot(target, figure, config = {}) {
    const blind = Boolean(figure.layout.scene) && !hasWebGL();
    target.classList.toggle("no-webgl", blind);
    if (blind) return Promise.resolve(Plotly.purge(target));
    if (figure.layout.scene) figure.layout.scene.camera = camera(target) ?? figure.layout.scene.camera;
    const settings = { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false };
    const drawing = Plotly.react(target, figure.data, figure.layout, { ...settings, scrollZoom: false, plotGlPixelRatio: devicePixelRatio, ...config });
    if (figure.layout.scene) startRendering(target.querySelector("canvas").getContext("webgl"));
    return drawing;
  }

  // The Spec outlives a reload, and stays within its browser tab.
  const savedSpec = () => JSON.parse(perTab.getItem("pca-lab-spec"));
  const saveSpec = (spec) => perTab.setItem("pca-lab-spec", JSON.stringify(spec));

  return { actions, camera, element, isDark, isPresenting, lasting, perTab, plot, post, prefix, present, savedSpec, saveSpec, say };
})();
window.dash_clientside ??= {};

// The dialog that offers a link or the methods paragraph, and copies it.
(() => {
  const set = (id, props) => dash_clientside.set_props(id, props);

  async function offer({ title, explanation, text, link, origin, refusal }) {
    if (refusal) return pcaLab.say("refusal", refusal);
    const value = text ?? `${origin ?? location.origin}${pcaLab.prefix}#s=${link}`;
    // Browsers give the clipboard only to https and localhost.
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    set("share-title", { children: title });
    set("share-explanation", { children: explanation });
    set("share-text", { value });
    set("share-status", {
      children: copied ? "Copied to the clipboard." : "Select it, and press Ctrl-C (Cmd-C on a Mac).",
    });
    set("share", { is_open: true });
  }

  const line = new pcaLab.Line("share", { answered: offer, cancelled() {} });
  pcaLab.actions.share = (_, view) => line.send({ spec: pcaLab.spec.current(), view });
})();

// Follows picture.js.

// One press can be two actions: it leaves a field, which is refused, and then clicks a button.
// So a refusal stays in view until the user begins something after it was shown.
function renderBanner({ model, el }) {
  let unseen = false;
  model.on("change:markup", () => (unseen ||= Boolean(model.get("markup"))));
  const draw = show({ model, el }, () => unseen && !model.get("markup"));

  function begin({ type, target }) {
    if (type === "pointerdown" && el.contains(target)) return;
    if (type === "click" && !el.contains(target.closest("[data-key]"))) return;
    if (!unseen) return;
    unseen = false;
    if (!model.get("markup")) draw();
  }
  const leaving = new AbortController();
  for (const name of ["pointerdown", "keydown", "input", "click"]) {
    window.addEventListener(name, begin, { capture: true, signal: leaving.signal });
  }
  return () => leaving.abort();
}

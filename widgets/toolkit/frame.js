// Follows bqplot.js and lifeline.js.

const CLOSERS = ".cs-backdrop, .cs-closer, .cs-banner [data-key]";

function keepKeys({ target, key, ctrlKey, metaKey }, app) {
  // Otherwise JupyterLab takes the keys: arrows leave a menu, and X cuts the dashboard's cell.
  // It looks for this mark on the focused element itself.
  target.toggleAttribute("data-lm-suppress-shortcuts", !(key === "s" && (ctrlKey || metaKey)));
  if (key !== "Escape") return;
  [...app.querySelectorAll(CLOSERS)].findLast((closer) => closer.checkVisibility())?.click();
}

// A stock control holds back its value until the kernel has answered its last one, but sends a
// click at once (ipywidgets issue 252). So each edit asks for a receipt, which comes only after
// the value has gone, and a click or an Enter waits for the latest receipt.
function keepClicksBehindEdits(model, listen) {
  let awaited = null;
  const held = [];
  const ask = () => model.send({ receipt: (awaited = Math.random()) });

  function hold(event, control, copy) {
    if (awaited === null || !control) return;
    event.stopPropagation();
    held.push(() => control.dispatchEvent(new event.constructor(event.type, copy)));
    // The last receipt may have been lost with the connection.
    ask();
  }
  listen("input", ({ target }) => target.closest(".cs-picture") || ask());
  listen("click", (event) => {
    if (event.target.closest(".widget-toggle-button")) ask();
    else hold(event, event.target.closest("button, [data-key]"), { bubbles: true });
  });
  listen("keypress", (event) => {
    if (event.key === "Enter") hold(event, event.target.closest(".widget-text input"), event);
  });
  model.on("msg:custom", ({ receipt }) => {
    if (receipt !== awaited) return;
    awaited = null;
    for (const release of held.splice(0)) release();
  });
}

function renderFrame({ model, el, signal }) {
  const listen = (name, hear, where = document) => {
    function ours(event) {
      const app = el.closest(".cs-app");
      if (app?.contains(event.target) && !el.contains(event.target)) hear(event, app);
    }
    where.addEventListener(name, ours, { capture: true, signal });
  };
  mendBqplot(model.widget_manager);
  listen("keydown", keepKeys, window);
  keepClicksBehindEdits(model, listen);
  return watchLifeline({ model, el });
}

// Follows mends.js.

const CLOSERS = ".cs-backdrop, .cs-closer, .cs-banner [data-key]";

const initialize = ({ model }) => mend(model.widget_manager);

function render({ el }) {
  function hear({ target, key, ctrlKey, metaKey }) {
    const app = el.closest(".cs-app");
    if (!app?.contains(target)) return;
    // Otherwise JupyterLab takes the keys: arrows leave a menu, and X cuts the dashboard's cell.
    // It looks for this mark on the focused element itself.
    target.toggleAttribute("data-lm-suppress-shortcuts", !(key === "s" && (ctrlKey || metaKey)));
    if (key !== "Escape") return;
    [...app.querySelectorAll(CLOSERS)].findLast((closer) => closer.checkVisibility())?.click();
  }
  window.addEventListener("keydown", hear, true);
  return () => window.removeEventListener("keydown", hear, true);
}

export default { initialize, render };

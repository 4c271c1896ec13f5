const CLOSERS = ".cs-backdrop, .cs-closer, .cs-banner [data-key]";
const USUAL_SIZE = { width: 400, height: 200 };

// bqplot measures a chart once as it draws it. In a hidden tab that gives bars of negative height,
// and a change of size before the drawing is done goes unnoticed.
function mend({ prototype: figure }) {
  if (figure.mended) return;
  figure.mended = true;
  const { getFigureSize, renderImpl } = figure;
  figure.getFigureSize = function () {
    const size = getFigureSize.call(this);
    const { top, bottom, left, right } = this.model.get("fig_margin");
    if (size.width > left + right && size.height > top + bottom) return size;
    if (!this.el.closest(".cs-app") && this.el.isConnected) return size;
    return this.width > 0 ? { width: this.width, height: this.height } : USUAL_SIZE;
  };
  figure.renderImpl = async function () {
    await renderImpl.call(this);
    this.relayout();
  };
}

async function initialize({ model }) {
  mend(await model.widget_manager.loadClass("Figure", "bqplot", "*"));
}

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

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
  const leaving = new AbortController();
  const first = { capture: true, signal: leaving.signal };
  const own = ({ target }) => (el.closest(".cs-app")?.contains(target) ? el.parentElement : null);
  // Otherwise JupyterLab takes a menu's arrow keys, and moves to the next cell.
  const claim = (event) => own(event)?.setAttribute("data-lm-suppress-shortcuts", "true");
  document.addEventListener("focusin", claim, first);
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      const closers = own(event)?.querySelectorAll(CLOSERS) ?? [];
      [...closers].findLast((closer) => closer.checkVisibility())?.click();
    },
    first,
  );
  return () => leaving.abort();
}

export default { initialize, render };

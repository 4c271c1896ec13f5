// Faults of bqplot and ipywidgets that show in a dashboard with tabs, kept open for an evening.

const USUAL_SIZE = { width: 400, height: 200 };

// Replaces a method, once. `around` gets the object, and the method as it was.
function wrap({ prototype }, name, around) {
  const before = prototype[name];
  if (before.mended) return;
  prototype[name] = function (...given) {
    return around(this, () => before.apply(this, given));
  };
  prototype[name].mended = true;
}

async function mend(manager) {
  const [Model, Figure, Bars] = await Promise.all([
    manager.loadClass("DOMWidgetModel", "@jupyter-widgets/base", "2.0.0"),
    manager.loadClass("Figure", "bqplot", "*"),
    manager.loadClass("Bars", "bqplot", "*"),
  ]);

  // While the kernel is busy, a field holds back all keys but the first, and a click overtakes them.
  wrap(Model, "sync", (model, send) => {
    const unanswered = model._pending_msgs;
    model._pending_msgs = 0;
    try {
      send();
    } finally {
      model._pending_msgs += unanswered;
    }
  });

  // A chart that is first drawn in a hidden tab gets bars of negative height.
  wrap(Figure, "getFigureSize", (figure, measure) => {
    const size = measure();
    const { top, bottom, left, right } = figure.model.get("fig_margin");
    if (size.width > left + right && size.height > top + bottom) return size;
    return figure.width > 0 ? { width: figure.width, height: figure.height } : USUAL_SIZE;
  });

  // A change of size during the first drawing goes unnoticed.
  wrap(Figure, "renderImpl", (figure, draw) => draw().then(() => figure.relayout()));

  // Each drawing leaves behind the group that held the last one's zero line.
  wrap(Bars, "draw", (bars, draw) => {
    draw();
    bars.d3el.selectAll(":scope > g:empty:not([class])").remove();
  });
}

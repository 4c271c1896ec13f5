// The faults of bqplot 0.13 that no setting avoids. This is the only file that changes a library.
// Each has a test in tests/browser/test_bqplot.py, which fails without its work-round.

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

async function mendBqplot(manager) {
  const [Figure, Bars] = await Promise.all([
    manager.loadClass("Figure", "bqplot", "*"),
    manager.loadClass("Bars", "bqplot", "*"),
  ]);

  // Figure.getFigureSize measures a hidden chart as smaller than its margins, so bars that are
  // drawn in a hidden tab get a negative height.
  wrap(Figure, "getFigureSize", (figure, measure) => {
    const size = measure();
    const { top, bottom, left, right } = figure.model.get("fig_margin");
    if (size.width > left + right && size.height > top + bottom) return size;
    return figure.width > 0 ? { width: figure.width, height: figure.height } : USUAL_SIZE;
  });

  // Bars.draw leaves behind the group that held the last drawing's zero line.
  wrap(Bars, "draw", (bars, draw) => {
    draw();
    bars.d3el.selectAll(":scope > g:empty:not([class])").remove();
  });
}

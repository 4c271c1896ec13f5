// Whatever hides an ancestor leaves this element with no width.
function render({ model, el }) {
  const view = Math.random().toString(36);
  const watcher = new ResizeObserver(() => model.send({ view, shown: el.offsetWidth > 0 }));
  watcher.observe(el);
  return () => {
    watcher.disconnect();
    model.send({ view, shown: false });
  };
}

export default { render };

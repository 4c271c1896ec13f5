function render({ model }) {
  let timer;
  function wind() {
    clearTimeout(timer);
    const beat = model.get("stamp");
    if (beat) timer = setTimeout(() => model.send({ beat }), model.get("delay"));
  }
  model.on("change:stamp", wind);
  model.on("change:delay", wind);
  wind();
  return () => clearTimeout(timer);
}

export default { render };

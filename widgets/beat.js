const DOUBLE_CLICK_MS = 450;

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

  // The next choice is often drawn between the two halves of a double click, or while Enter is
  // still held. It must not be taken unseen. A key with an @ is one that acts in the game.
  const acting = (event) => event.target.closest?.(':is(.cs-playtest, .cs-games) [data-key*="@"]');
  let accepted = -Infinity;
  const leaving = new AbortController();
  const first = { capture: true, signal: leaving.signal };
  document.addEventListener(
    "click",
    (event) => {
      if (!acting(event)) return;
      if (event.detail > 1 && event.timeStamp - accepted < DOUBLE_CLICK_MS) event.stopPropagation();
      else accepted = event.timeStamp;
    },
    first,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      if (!event.repeat || event.key === "Tab" || !acting(event)) return;
      event.stopPropagation();
      event.preventDefault();
    },
    first,
  );

  return () => {
    clearTimeout(timer);
    leaving.abort();
  };
}

export default { render };

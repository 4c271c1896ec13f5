// Long enough for the browser to ask where the file should go.
const KEPT_FOR_MS = 60_000;

// A relative link fails in the app, so the file is made in the browser.
function save({ filename, mime }, buffers) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(buffers, { type: mime }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR_MS);
}

// Once for the widget, however many views it has.
function initialize({ model }) {
  model.on("msg:custom", (message, buffers) => message.filename && save(message, buffers));
}

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { className: "cs-button" });
  button.addEventListener("click", () => model.send({ clicked: true }));
  function draw() {
    button.textContent = model.get("label");
    button.disabled = model.get("disabled");
  }
  model.on("change:label change:disabled", draw);
  draw();
  el.classList.add("cs-transfer");
  el.dataset.lmSuppressShortcuts = "true";
  el.append(button);
}

export default { initialize, render };

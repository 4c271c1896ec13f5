const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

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

function addButton(model, el, onclick) {
  const button = element("button", { className: "cs-button", onclick });
  function draw() {
    button.textContent = model.get("label");
    button.disabled = model.get("disabled");
  }
  model.on("change:label change:disabled", draw);
  draw();
  el.classList.add("cs-transfer");
  el.append(button);
}

function renderUpload({ model, el }) {
  const input = element("input", { type: "file", hidden: true, accept: model.get("accept") });
  const cause = element("span");
  const dismiss = element("button", { className: "cs-button", textContent: "Dismiss" });
  const refusal = element("div", { className: "cs-refusal", role: "alert", popover: "manual" });
  refusal.append(cause, dismiss);

  function refuse(message) {
    cause.textContent = message;
    el.append(refusal);
    refusal.showPopover();
  }

  async function send(file) {
    const limit = model.get("limit");
    if (file.size > limit) {
      return refuse(`${file.name} is too large. The limit is ${limit.toLocaleString("en")} bytes.`);
    }
    try {
      model.send({ filename: file.name }, undefined, [await file.arrayBuffer()]);
    } catch (error) {
      refuse(`${file.name} cannot be read: ${error.message}`);
    }
  }

  input.addEventListener("change", async () => {
    refusal.remove();
    if (input.files.length) await send(input.files[0]);
    // Otherwise picking the same file again would be no change.
    input.value = "";
  });
  dismiss.addEventListener("click", () => refusal.remove());
  model.on("change:accept", () => (input.accept = model.get("accept")));
  addButton(model, el, () => input.click());
  el.append(input);
}

function render({ model, el }) {
  if (model.get("limit") === undefined) addButton(model, el, () => model.send({ clicked: true }));
  else renderUpload({ model, el });
}

export default { initialize, render };

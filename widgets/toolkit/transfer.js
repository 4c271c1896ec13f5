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

function addButton(model, el, onclick) {
  const button = element("button", { className: "cs-button", onclick });
  function draw() {
    button.textContent = model.get("label");
    button.disabled = model.get("disabled");
  }
  model.on("change:label change:disabled", draw);
  draw();
  el.append(button);
}

// Shows a file's accented words under each encoding, with the likeliest chosen.
function encodingDialog({ name, options }, answer) {
  const choice = (value, checked, ...shown) => {
    const label = element("label");
    label.append(element("input", { type: "radio", name: "encoding", value, checked }), ...shown);
    return label;
  };
  const text = (tag, textContent) => element(tag, { textContent });
  const typed = element("input", { placeholder: "e.g. cp1254", ariaLabel: "Another encoding" });
  const another = choice("", false, text("span", "Another"), typed);
  typed.addEventListener("input", () => (another.firstChild.checked = true));
  const form = element("div");
  const read = () => answer(form.querySelector(":checked").value || typed.value);
  const button = (textContent, className, onclick) =>
    element("button", { textContent, className, onclick });
  const buttons = element("footer");
  buttons.append(
    button("Read", "cs-button cs-primary", read),
    button("Cancel", "cs-button", () => answer(null)),
  );
  form.append(
    text("h2", `${name} is not Unicode`),
    text("p", "Choose the line that is spelt rightly. The first is the best guess."),
    ...options.map(([value, title, words], at) =>
      choice(value, at === 0, text("span", title), text("b", words)),
    ),
    another,
    element("p", { role: "alert" }),
    buttons,
  );
  // Not a real form, which Enter does not submit in JupyterLab.
  form.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) read();
  });
  const dialog = element("dialog", { className: "cs-encodings tex2jax_ignore mathjax_ignore" });
  dialog.ariaLabel = "Choose an encoding";
  dialog.addEventListener("cancel", () => answer(null));
  dialog.append(form);
  return dialog;
}

function askAboutEncodings(model, el) {
  let dialog;
  model.on("change:question", () => {
    const question = model.get("question");
    if (question.error && dialog) {
      dialog.querySelector("[role=alert]").textContent = question.error;
      return;
    }
    dialog?.close();
    dialog?.remove();
    dialog = undefined;
    if (!question.options || !el.isConnected) return;
    dialog = encodingDialog(question, (encoding) => model.send({ encoding }));
    // Not beside the button, whose menu may close.
    (el.closest(".cs-app") ?? el).append(dialog);
    dialog.showModal();
  });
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
  askAboutEncodings(model, el);
  addButton(model, el, () => input.click());
  el.append(input);
}

// Every view of the button hears of a file, and one of them saves it.
const saved = new WeakSet();

function renderDownload({ model, el }) {
  addButton(model, el, () => model.send({ clicked: true }));
  model.on("msg:custom", (message, buffers) => {
    if (!saved.has(message)) save(message, buffers);
    saved.add(message);
  });
}

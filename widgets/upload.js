const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function render({ model, el }) {
  const button = element("button", { className: "cs-button" });
  const input = element("input", { type: "file", hidden: true });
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
  button.addEventListener("click", () => input.click());
  dismiss.addEventListener("click", () => refusal.remove());

  function draw() {
    button.textContent = model.get("label");
    button.disabled = model.get("disabled");
    input.accept = model.get("accept");
  }
  model.on("change:label change:disabled change:accept", draw);
  draw();
  el.classList.add("cs-transfer");
  el.dataset.lmSuppressShortcuts = "true";
  el.append(button, input);
}

export default { render };

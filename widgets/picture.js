const COPIED_FOR_MS = 1500;
const ROW_KEYS = { ArrowUp: -1, ArrowDown: 1 };

async function copy(button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Blocked";
  }
  setTimeout(() => (button.textContent = label), COPIED_FOR_MS);
}

// Changes only what differs, which is quicker to lay out and keeps scroll positions.
function patch(parent, source) {
  const wanted = [...source.childNodes];
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
  wanted.forEach((next, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(next);
    else if (old.isEqualNode(next)) return;
    else if (!old.tagName || old.tagName !== next.tagName || old.dataset.key !== next.dataset.key) {
      old.replaceWith(next);
    } else {
      for (const name of old.getAttributeNames()) {
        if (!next.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of next.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      patch(old, next);
    }
  });
}

function render({ model, el }) {
  el.classList.add("cs-picture");
  el.addEventListener("blur", () => el.removeAttribute("tabindex"));

  function draw() {
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.key;
    const next = document.createElement("template");
    next.innerHTML = model.get("markup");
    patch(el, next.content);
    if (focused && !el.contains(document.activeElement)) {
      // If the button is gone, Tab goes on from here and not from the top of the page.
      const same = el.querySelector(`[data-key="${CSS.escape(focused)}"]:not(:disabled)`);
      if (!same) el.tabIndex = -1;
      (same ?? el).focus({ preventScroll: true });
    }
  }

  function activate(event) {
    const target = event.target.closest("[data-key], [data-copy]");
    if (!target || !el.contains(target)) return;
    // Otherwise Space scrolls the page, and a real button reports a second time as a click.
    event.preventDefault();
    event.stopPropagation();
    if ("copy" in target.dataset) copy(target);
    else model.send({ key: target.dataset.key });
  }

  // A redraw between press and release would swallow the click, so it waits for the release.
  let pressed = false;
  let stale = false;
  function release() {
    pressed = false;
    if (stale) setTimeout(draw);
    stale = false;
  }
  el.addEventListener("pointerdown", () => (pressed = true));
  for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
    el.addEventListener(name, release);
  }

  el.addEventListener("click", activate);
  el.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") activate(event);
    else if (event.key in ROW_KEYS && "row" in event.target.dataset) {
      const rows = [...el.querySelectorAll("[data-row]")];
      rows[rows.indexOf(event.target) + ROW_KEYS[event.key]]?.focus();
      event.preventDefault();
    }
  });
  model.on("change:markup", () => (pressed ? (stale = true) : draw()));
  draw();
}

// Hands each widget its part of a message from batch.py, as if it had come by itself.
function initialize({ model }) {
  model.on("msg:custom", async ({ updates = [] }, buffers) => {
    const found = updates.map(({ id }) => model.widget_manager.get_model(id));
    const widgets = await Promise.allSettled(found);
    let next = 0;
    updates.forEach(({ data, buffers: count }, place) => {
      const own = buffers.slice(next, (next += count));
      widgets[place].value?._handle_comm_msg({ content: { data }, buffers: own, parent_header: {} });
    });
  });
}

export default { initialize, render };

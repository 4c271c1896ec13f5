// Follows patch.js.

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

// Keeps `el` as the markup is, except while `waits` says so. Returns what draws it.
function show({ model, el }, waits = () => false) {
  el.classList.add("cs-picture");
  el.addEventListener("blur", () => el.removeAttribute("tabindex"));
  // A redraw between press and release would swallow the click, so it waits for the release.
  let pressed = false;
  let stale = false;

  function draw() {
    stale = pressed || waits();
    if (stale) return;
    const active = document.activeElement;
    const focused = el.contains(active) && active.matches(CONTROLS) && nameOf(active);
    const next = document.createElement("template");
    next.innerHTML = model.get("markup");
    patch(el, next.content);
    if (focused && !el.contains(document.activeElement)) {
      // If the control is gone, Tab goes on from here and not from the top of the page.
      const same = [...el.querySelectorAll(CONTROLS)].find(
        (each) => nameOf(each) === focused && !each.disabled,
      );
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

  function release() {
    pressed = false;
    if (stale) setTimeout(draw);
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
  model.on("change:markup", draw);
  draw();
  return draw;
}

function renderPicture(context) {
  show(context);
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

// Follows patch.js.

const COPIED_FOR_MS = 1500;
const ROW_KEYS = { ArrowUp: -1, ArrowDown: 1 };
const OURS = ".cs-app, .cs-picture";
const ONCE = ".cs-once, .cs-primary, .mod-primary, .cs-transfer, .cs-to-notebook";
// Someone who goes on clicking in one place is heard again after this long.
const DOUBLE_CLICK_MS = 450;

// A double click, or a key held down, must not do what its first press only brought into view.
// So a repeat is dropped on another control than the first, and on one that acts once.
function dropUnwantedRepeats() {
  let first = { name: null, at: -Infinity };

  function hear(event, repeats, deliberate = false) {
    const control = event.target.closest?.("button, [data-key]");
    const name = control?.dataset.key ?? control;
    if (repeats && control?.closest(OURS)) {
      if (name === first.name ? control.closest(ONCE) : !deliberate) {
        event.stopPropagation();
        event.preventDefault();
        return;
      }
    }
    first = { name, at: event.timeStamp };
  }

  function click(event) {
    const late = event.timeStamp - first.at > DOUBLE_CLICK_MS;
    if (event.detail) hear(event, event.detail > 1, event.detail > 2 && late);
  }
  function keydown(event) {
    if (event.key === "Enter" || event.key === " ") hear(event, event.repeat);
  }
  document.addEventListener("click", click, true);
  document.addEventListener("keydown", keydown, true);
  return true;
}

// Every picture runs this script, and the page needs it once.
window.cityscapePresses ??= dropUnwantedRepeats();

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
    // As a click, it waits its turn behind typed text (frame.js).
    else if (event.key) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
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

// One press can be two actions: it leaves a field, which is refused, and then clicks a button.
// So a refusal stays in view until the user begins something after it was shown.
function renderBanner({ model, el, signal }) {
  let unseen = false;
  model.on("change:markup", () => (unseen ||= Boolean(model.get("markup"))));
  const draw = show({ model, el }, () => unseen && !model.get("markup"));

  function begin({ type, target }) {
    if (type === "pointerdown" && el.contains(target)) return;
    if (type === "click" && !el.contains(target.closest("[data-key]"))) return;
    if (!unseen) return;
    unseen = false;
    if (!model.get("markup")) draw();
  }
  for (const name of ["pointerdown", "keydown", "input", "click"]) {
    window.addEventListener(name, begin, { capture: true, signal });
  }
}

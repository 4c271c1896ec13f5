// What a Picture, a Form and the banner do in the page.

const CONTROLS = "[data-key], [data-field]";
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

// What an element stands for: a button's key, a field's name, a hex. Most have no name.
// `heard` and the mark that frame.js leaves for JupyterLab come and go on the same element.
function nameOf(node) {
  const { key, field, heard, lmSuppressShortcuts, ...others } = node.dataset ?? {};
  return key ?? field ?? Object.values(others)[0];
}

const alike = (old, next) => old.nodeName === next.nodeName && nameOf(old) === nameOf(next);

// An element is known by its own name, or else by the controls that it holds.
function namesOf(node) {
  const name = nameOf(node);
  return name === undefined ? [...(node.querySelectorAll?.(CONTROLS) ?? [])].map(nameOf) : [name];
}

// The old element that each wanted one is known to be, wherever it now stands.
function recognise(olds, wanted) {
  const holders = new Map();
  for (const old of olds) {
    for (const name of namesOf(old)) holders.get(name)?.push(old) ?? holders.set(name, [old]);
  }
  const free = new Set(olds);
  return wanted.map((next) => {
    const old = namesOf(next)
      .flatMap((name) => holders.get(name) ?? [])
      .find((each) => free.has(each) && alike(each, next));
    free.delete(old);
    return old;
  });
}

// Changes only what differs, which is quicker to lay out and keeps scroll positions and the cursor.
// An element never turns into another thing: a click or a key may be on its way to it.
function patch(parent, source) {
  const wanted = [...source.childNodes];
  const known = recognise([...parent.childNodes], wanted);
  const spoken = new Set(known);
  let here = parent.firstChild;
  function drop() {
    const gone = here;
    here = here.nextSibling;
    gone.remove();
  }
  wanted.forEach((next, place) => {
    let old = known[place];
    if (old) {
      while (here !== old && !spoken.has(here)) drop();
    } else if (here && !spoken.has(here)) {
      if (alike(here, next)) old = here;
      else drop();
    }
    if (old === here) here = here.nextSibling;
    else parent.insertBefore(old ?? next, here);
    if (old) update(old, next);
  });
  while (here) drop();
}

function update(old, next) {
  if (old.isEqualNode(next)) return;
  if (!old.tagName) {
    old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, next);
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

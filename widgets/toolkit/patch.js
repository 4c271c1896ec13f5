// Changes only what differs, which is quicker to lay out and keeps scroll positions and the cursor.
// An element never turns into another thing: a click or a key may be on its way to it.

const CONTROLS = "[data-key], [data-field]";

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

// A double click, or a key held down, must not do what its first press only brought into view.
// So a repeat is dropped on another control than the first, and on one that acts once.

const OURS = ".cs-app, .cs-picture";
const ONCE = ".cs-once, .cs-primary, .mod-primary, .cs-transfer, .cs-to-notebook";
// Someone who goes on clicking in one place is heard again after this long.
const DOUBLE_CLICK_MS = 450;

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

// Says when the Ruleset menu is about to be opened, so that it can list the folder as it is now.
function render({ model }) {
  const listening = new AbortController();
  const report = ({ target }) => target.matches?.('.cs-forge-bar [data-field="rules"]') && model.send({});
  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(name, report, { signal: listening.signal });
  }
  return () => listening.abort();
}

export default { render };

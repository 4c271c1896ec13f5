// anywidget gives a widget two seconds to load its script, and after that drops every update to it.
// A busy computer can take longer. The limit has no setting, so its timer is never started.
// As an extension, this runs before the first widget. The dashboard's Frame runs it too, for the
// tabs that open later in a JupyterLab that `cityscape lab` did not start.
(() => {
  const LIMIT_MS = 2000;
  if (window._JUPYTERLAB?.cityscape_patience?.applied) return;

  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) =>
    ms === LIMIT_MS && new Error().stack.includes("/anywidget/")
      ? new AbortController().signal
      : timeout(ms);

  (window._JUPYTERLAB ??= {}).cityscape_patience = {
    applied: true,
    init() {},
    get: async () => () => ({ __esModule: true, default: [] }),
  };
})();

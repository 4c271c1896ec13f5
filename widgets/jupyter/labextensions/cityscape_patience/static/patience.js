// The widget libraries give up for good on what takes two seconds, which a busy computer can.
// As an extension, this runs before the first widget. The dashboard's Frame runs it too, for the
// tabs that open later in a JupyterLab that `cityscape lab` did not start.
(() => {
  const LIMIT_MS = 2000;
  if (window._JUPYTERLAB?.cityscape_patience?.applied) return;

  // anywidget drops every update to a widget whose script was late. The limit has no setting.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) =>
    ms === LIMIT_MS && new Error().stack.includes("/anywidget/")
      ? new AbortController().signal
      : timeout(ms);

  // After a reload, ipywidgets polls for a saved output's widget, and takes no last look. The
  // widget often arrives in the very stall that uses up the time.
  async function lookOnceMore(shared) {
    for (const version of Object.values(shared["@jupyter-widgets/base-manager"] ?? {})) {
      const { prototype } = (await version.get())().ManagerBase;
      const look = prototype.get_model;
      prototype.get_model = function (id) {
        return look.call(this, id).catch((error) => {
          if (!this.has_model(id)) throw error;
          return look.call(this, id);
        });
      };
    }
  }

  let shared;
  (window._JUPYTERLAB ??= {}).cityscape_patience = {
    applied: true,
    init(modules) {
      shared = modules;
    },
    async get() {
      await lookOnceMore(shared);
      return () => ({ __esModule: true, default: [] });
    },
  };
})();

// A JupyterLab extension that runs the dashboard's cell when `cityscape lab` opens its notebook.
// It runs only a cell whose code is exactly the shipped code, never anything edited or foreign.
// It also opens and runs the notebooks that the dashboard's To notebook buttons have just written,
// and gives each notebook an Export page button.
(() => {
  const ROOM_FOR_SIDEBAR = 1600;
  const WIDGET = "application/vnd.jupyter.widget-view+json";

  async function start(app, panel, code) {
    await panel.context.ready;
    await panel.sessionContext.ready;
    const notebook = panel.content;
    const cell = notebook.widgets.find((each) => each.model.sharedModel.getSource() === code);
    const kernel = panel.sessionContext.session?.kernel;
    if (cell?.model.type !== "code" || !kernel) return;

    if (window.innerWidth < ROOM_FOR_SIDEBAR) app.shell.collapseLeft();
    // After a page reload the kernel may still hold the dashboard, with the designer's work in it.
    const { content } = await kernel.requestCommInfo({ target_name: "jupyter.widget" });
    const alive = ({ data }) => content.comms?.[data?.[WIDGET]?.model_id];
    if (cell.model.trusted && cell.model.outputs.toJSON().some(alive)) return;

    await cell.constructor.execute(cell, panel.sessionContext);
    const watcher = new ResizeObserver(() => {
      if (!cell.node.querySelector(".cs-page .cs-picture")) return;
      cell.outputArea.node.scrollIntoView({ block: "start" });
      watcher.disconnect();
    });
    watcher.observe(cell.outputArea.node);
  }

  // The Lab's own Run All would run whichever notebook is in front by the time the kernel is up.
  async function openAndRun(app, path) {
    const panel = await app.commands.execute("docmanager:open", { path, factory: "Notebook" });
    await panel.context.ready;
    await panel.sessionContext.ready;
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    await Promise.allSettled(cells.map((it) => it.constructor.execute(it, panel.sessionContext)));
    if (!panel.isDisposed) await panel.context.save();
  }

  function addExport(app, dashboard) {
    const notebook = () => app.shell.currentWidget?.context;
    app.commands.addCommand("cityscape:export", {
      label: "Export page",
      caption: "Save this notebook, and download it as a page that anyone can read offline",
      describedBy: { args: { type: "object", properties: {} } },
      isVisible: () => notebook()?.path !== dashboard,
      async execute() {
        const context = notebook();
        await context.save();
        const path = context.path.split("/").map(encodeURIComponent).join("/");
        const link = document.createElement("a");
        link.href = `${app.serviceManager.serverSettings.baseUrl}nbconvert/cityscape/${path}?download=true`;
        link.download = "";
        link.click();
      },
    });
    app.shell.currentChanged.connect(() => app.commands.notifyCommandChanged("cityscape:export"));
  }

  async function activate(app) {
    const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const seen = new WeakSet();
    function look() {
      const panel = app.shell.currentWidget;
      if (panel?.context?.path !== config.cityscapeNotebook || !panel.content.widgets) return;
      if (seen.has(panel)) return;
      seen.add(panel);
      start(app, panel, config.cityscapeCode);
    }
    if (!config.cityscapeNotebook) return;
    document.addEventListener("cityscape:open", ({ detail: path }) => openAndRun(app, path));
    addExport(app, config.cityscapeNotebook);
    app.restored.then(() => {
      app.shell.currentChanged.connect(look);
      look();
    });
  }

  // This is all that JupyterLab asks of a prebuilt extension, so it needs no bundler.
  const plugin = { id: "cityscape:start", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).cityscape = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();

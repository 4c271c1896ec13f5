"""Real servers and a real Chromium, for the browser tests and the repaint benchmark."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE_S = 60
LAPTOP = {"width": 1366, "height": 768}
# What anywidget logs of a script that took two seconds. test_opening.py shows that it does no harm.
LATE_SCRIPT = "[anywidget] Failed to initialize model."
# What the Lab's own debugger logs if a notebook is closed while it asks that kernel a question.
_CUT_OFF_DEBUGGER = "Could not restore the debugger state: Canceled future"
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium(playwright, *preferred):
    """The browser named by CITYSCAPE_CHROMIUM, else one on PATH, else Playwright's own."""
    named = os.environ.get("CITYSCAPE_CHROMIUM")
    usual = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, [named] if named else [*preferred, *usual])), None)


def launch(playwright, chromium):
    return playwright.chromium.launch(executable_path=chromium, args=_QUIET)


# For a kernel whose test looks at the pages of studies and maps, and not at their figures.
FEW_GAMES = """
from unittest.mock import patch
for module in ("balance.question", "why.panel"):
    patch(f"cityscape.widgets.{module}.read_games", lambda text: 45).start()
from cityscape.widgets.maps.many import Runner
few = lambda runner, dealer, seeds, start=Runner.start: start(runner, dealer, seeds[:45])
patch.object(Runner, "start", few).start()
"""
# A kernel's start-up that lets `renew` put a new dashboard in the place of the page's own.
RENEWABLE = """
from unittest.mock import patch
import ipywidgets
from cityscape import folder, widgets

def renewable(*given, make=widgets.dashboard):
    def renew(order):
        patch.stopall()
        # The Balance tab would open on the study that an earlier test chose.
        (folder.usual_folder() / "balance" / "question.toml").unlink(missing_ok=True)
        exec(order.new, {"patch": patch})
        app.children = [*make(*given).children, orders]

    app, orders = make(*given), ipywidgets.Textarea(layout={"display": "none"})
    orders.add_class("renewal").observe(renew, "value")
    app.children += (orders,)
    return app

widgets.dashboard = renewable
"""
_RENEW = """code => {
  document.querySelector(".cs-tabs").classList.add("old");
  const orders = document.querySelector(".renewal textarea");
  orders.value = `${code}\\n# ${Math.random()}`;
  orders.dispatchEvent(new Event("input", { bubbles: true }));
}"""


class Server:
    """A running ``cityscape lab`` or ``cityscape dashboard``, with the URL that it printed.

    It first runs the Python in ``server_startup``, and each of its kernels ``kernel_startup``.
    """

    def __init__(
        self, folder, *arguments, kernel_startup="", server_startup="", python=sys.executable
    ):
        self.folder = Path(folder)
        startup = self.folder / "ipython" / "profile_default" / "startup"
        startup.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(__file__).with_name("early.py"), startup)
        (startup / "first.py").write_text(kernel_startup, encoding="utf-8")
        # Jupyter's settings and layout go in the folder, apart from those of whoever runs this.
        own = {
            f"JUPYTER_{kind}_DIR": str(self.folder / kind.lower())
            for kind in ("CONFIG", "DATA", "RUNTIME")
        }
        own["CITYSCAPE_FOLDER"] = own["CITYSCAPE_BOOK"] = ""
        self.process = subprocess.Popen(
            [python, *self._command(arguments, server_startup)],
            cwd=folder,
            env={**os.environ, **own, "IPYTHONDIR": str(self.folder / "ipython")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.url = None
        self.output = ""
        self._settled = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _command(self, arguments, startup):
        main = "import runpy; runpy.run_module('cityscape', run_name='__main__')"
        program = ["-c", f"{startup}\n{main}"] if startup else ["-m", "cityscape"]
        return [*program, arguments[0], "--no-browser", "--port", "0", *arguments[1:]]

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
                if self.url is None and (found := re.search(r"http://\S+token=\w+", line)):
                    self.url = found.group()
                    self._settled.set()
        self._settled.set()

    def __enter__(self):
        self._settled.wait(PATIENCE_S)
        if self.url is None:
            self.__exit__()
            raise AssertionError(f"The server printed no URL:\n{self.output}")
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self._reader.join(5)


class PlainJupyter(Server):
    """A JupyterLab that the workbench did not start. It serves Notebook 7 too."""

    def _command(self, arguments, startup):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        return [
            *("-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            f"--port={port}",
            # It would otherwise ask the internet for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]

    def address(self, path):
        return urlsplit(self.url)._replace(path=path).geturl()


@contextmanager
def watched_page(browser, **options):
    """A page, and a list that gathers its JavaScript errors and its requests to the outside."""
    context = browser.new_context(
        **{"viewport": LAPTOP, "permissions": ["clipboard-read", "clipboard-write"], **options}
    )
    context.set_default_timeout(PATIENCE_S * 1000)
    page = context.new_page()
    problems = []

    def check_console(message):
        if message.type == "error" and not message.text.startswith(_CUT_OFF_DEBUGGER):
            problems.append(f"Console error: {message.text} ({message.location['url']})")

    def check_address(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
            problems.append(f"Request to the outside: {request.url}")

    def check_error(error):
        if error.message != LATE_SCRIPT:
            problems.append(f"JavaScript error: {error.stack or error}")

    page.on("pageerror", check_error)
    page.on("console", check_console)
    page.on("request", check_address)
    page.on("websocket", check_address)
    try:
        yield page, problems
    finally:
        context.close()


def open_dashboard(page, url):
    """Go to a server's URL and wait, with no click, until the first bars are drawn."""
    page.goto(url)
    page.wait_for_selector(".cs-app .cs-chart rect.bar", state="attached")


def renew(page, code=""):
    """Run Python in the page's kernel, and show a new dashboard, at a fraction of a page's cost.

    What the code starts with ``unittest.mock.patch`` lasts until the next renewal.
    """
    page.evaluate(_RENEW, code)
    page.wait_for_selector(".cs-tabs:not(.old) .cs-chart rect.bar", state="attached")
    page.wait_for_selector(".cs-tabs.old", state="detached")
    # The page is shorter between the two, which may lose the place that the Lab opened at.
    page.locator(".cs-tabs").evaluate('tabs => tabs.closest(".cs-app").scrollIntoView()')


def scrolling_parts(tab, but=":root"):
    """The classes of whatever needs scrolling in a tab, leaving out what ``but`` selects."""
    return tab.evaluate(
        """(tab, but) => [...tab.querySelectorAll(`:not(${but})`)]
          .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
          .filter(e => getComputedStyle(e).overflowY === "auto")
          .map(e => e.className)""",
        but,
    )


def open_tab(page, title):
    page.locator(".cs-tabs").get_by_role("tab", name=title, exact=True).click()


def press(page, name):
    """Click the button of that name in the open tab."""
    page.locator(".cs-app").get_by_role("button", name=name, exact=True).first.click()

import json
import os
import signal
import socket
import subprocess
import sys
import time
from importlib.resources import files
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from support.browser import Server

from cityscape.cli import main
from cityscape.cli.lab import copy_notebooks

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(params=["app_server", "lab_server"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("query", ["", "?token=wrong"])
def test_no_token_gets_no_page(server, query):
    with fetch(server.url.partition("?")[0] + query) as reply:
        assert urlsplit(reply.url).path == "/login"
        assert "jupyter-config-data" not in reply.read().decode()


def test_a_server_listens_only_on_loopback(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_each_start_has_its_own_token(app_server, lab_server):
    assert urlsplit(app_server.url).query != urlsplit(lab_server.url).query


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("command", ["lab", "dashboard"])
def test_ctrl_c_stops_the_server_and_its_own_kernel(tmp_path, command):
    rival = tmp_path / "data" / "kernels" / "python3" / "kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["absent"], "display_name": "", "language": "python"}))
    with Server(tmp_path, command) as server:
        start_a_kernel = {
            "lab": Request(server.url.replace("lab/tree/dashboard.ipynb", "api/kernels"), b"{}"),
            "dashboard": server.url,
        }
        with fetch(start_a_kernel[command]) as reply:
            reply.read()
        (kernel,) = psutil.Process(server.process.pid).children()
        assert kernel.cmdline()[0] == sys.executable
        time.sleep(1)  # An idle server is the hard one to wake.
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(25) == 0
        assert not kernel.is_running()
    assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_a_kernel_that_is_still_starting_takes_no_notice_of_an_interrupt(tmp_path):
    spec = files("cityscape.widgets").joinpath("jupyter/kernels/python3/kernel.json")
    launcher = "import signal; signal.raise_signal(signal.SIGINT)"
    (tmp_path / "ipykernel_launcher.py").write_text(launcher)
    command = [sys.executable, *json.loads(spec.read_bytes())["argv"][1:]]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(tmp_path)}, check=True)


@pytest.mark.parametrize("command", ["lab", "dashboard"])
def test_a_busy_port_is_refused(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main([command, "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_notebooks_are_copied_but_never_over_an_edit(tmp_path):
    copy_notebooks(tmp_path)
    copy = tmp_path / "dashboard.ipynb"
    assert "import dashboard" in copy.read_text()
    copy.write_text("my edits")
    copy_notebooks(tmp_path)
    assert copy.read_text() == "my edits"


def test_a_folder_that_cannot_be_made_is_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lab", "--folder", str(tmp_path / "file")]) == 2
    assert "--folder" in capsys.readouterr().err


STUCK = """
import asyncio, threading
from jupyter_server.serverapp import ServerApp
from cityscape.cli import _servers
_servers._SECONDS_TO_STOP = 1
async def never_ending(_server):
    await {}
ServerApp.cleanup_kernels = never_ending
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("hang", ["asyncio.Future()", "threading.Event().wait()"])
def test_a_lab_that_cannot_clean_up_is_ended_and_says_where_it_stuck(tmp_path, hang):
    with Server(tmp_path, "lab", server_startup=STUCK.format(hang)) as server:
        server.process.terminate()
        assert server.process.wait(25) == 1
    assert "clean-up was cut short" in server.output
    assert "in never_ending" in server.output

"""Every route of a running server is asked for the user's files, without the token."""

import json
import re
from http.client import HTTPConnection
from itertools import product
from urllib.parse import quote, urlsplit

import pytest
from support.browser import Server

SECRET = "only-for-the-designer"
FILES = ["sketch.png", "art/tile.svg", "mine.toml", "mine.css", "mine.ipynb"]
NEVER_ASKED_FOR = f"{SECRET}.png"
# The routes are read from the server itself, so one that a new Jupyter adds is tried too.
LIST_ROUTES = """
import json, pathlib, tornado.httpserver

def routes(router):
    for rule in router.rules:
        if hasattr(rule.target, "rules"):
            yield from routes(rule.target)
        else:
            yield rule.matcher.regex.pattern

def initialize(server, app, *more, usual=tornado.httpserver.HTTPServer.initialize, **options):
    usual(server, app, *more, **options)
    tornado.ioloop.IOLoop.current().add_callback(note, app)

def note(app):
    pathlib.Path("routes.json").write_text(json.dumps(list(routes(app.default_router))))

tornado.httpserver.HTTPServer.initialize = initialize
"""
# All that answers a stranger: the login page, and Jupyter's version.
OPEN_TO_ALL = {"/login", "/logout", "/api", "/robots.txt", "/favicon.ico"}


def addresses(route):
    """The route with each file's name for its last part, and a plausible word for the others."""
    for group in (r"\([^()]*\)[*+?]?",) * 4:
        route = re.sub(group, "\0", route)
    *parts, last = re.sub(r"[\\^$?]|\.\*", "", route).split("\0")
    if not parts:
        return {last}
    names = ["", "art", *FILES, *(f"cityscape-notebooks/{name}" for name in FILES)]
    return {
        re.sub("/+", "/", f"{word.join(parts)}/{quote(name)}{last}")
        for word, name in product(["html", "1-2-3-4-5"], names)
    }


def get(server, address):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    try:
        connection.request("GET", address)
        reply = connection.getresponse()
        return reply.status, reply.read().decode(errors="replace")
    finally:
        connection.close()


@pytest.mark.parametrize("command", ["lab", "dashboard"])
def test_no_route_gives_anything_of_the_users_without_the_token(tmp_path, command):
    folder = tmp_path / "cityscape-notebooks"
    for home, name in product([tmp_path, folder], [*FILES, NEVER_ASKED_FOR]):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(SECRET)
    # Settings that someone keeps for their other Jupyter work must not open the door either.
    lax = {
        "Voila": {"root_dir": str(folder)},
        "VoilaConfiguration": {"file_allowlist": [".*"], "file_denylist": []},
        "ServerApp": {"jpserver_extensions": {"voila": True, "voila.server_extension": True}},
    }
    (tmp_path / "config").mkdir()
    for name in ("voila.json", "jupyter_server_config.json"):
        (tmp_path / "config" / name).write_text(json.dumps(lax))

    with Server(tmp_path, command, server_startup=LIST_ROUTES) as server:
        get(server, "/login")
        routes = json.loads((tmp_path / "routes.json").read_text())
        asked = {address for route in routes for address in addresses(route)}
        replies = {address: get(server, address) for address in asked}
        if command == "lab":
            assert "/files/sketch.png" in asked
            assert get(server, f"/files/sketch.png?{urlsplit(server.url).query}") == (200, SECRET)
        else:
            assert "/voila/files/sketch.png" in asked
    assert not [at for at, (_, text) in replies.items() if SECRET in text or str(tmp_path) in text]
    assert {at.rstrip("/") for at, (status, _) in replies.items() if status < 300} <= OPEN_TO_ALL

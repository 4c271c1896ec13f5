"""A page that loses its Python says so, claims no saving, and leads back to the work."""

import re
import sys

import psutil
import pytest
from playwright.sync_api import expect
from support.browser import Server, open_dashboard, open_tab, press, watched_page

KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    sockets.push(this);
  }
};"""
DIE = " | ".join(["Artillery"] * 6)


def is_shut_off(page, words):
    expect(page.locator(".cs-lifeline").get_by_role("alert")).to_contain_text(words)
    expect(page.locator(".cs-tabs")).to_have_attribute("inert", "")
    claims = page.locator(".cs-app").get_by_text(re.compile("saved", re.I))
    expect(claims.filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("command", ["dashboard", "lab"])
def test_a_lost_connection_a_dead_kernel_and_a_stopped_server_are_told(browser, tmp_path, command):
    with Server(tmp_path, command) as server, watched_page(browser) as (page, _):
        page.add_init_script(KEEP_SOCKETS)
        open_dashboard(page, server.url)
        notation = page.get_by_label("Notation")

        page.context.set_offline(True)
        page.evaluate("sockets.forEach(socket => socket.close(4000))")
        is_shut_off(page, "cannot be reached")
        page.context.set_offline(False)
        expect(page.locator(".cs-lifeline")).to_be_empty()
        # The Lab may have put up a notice of its own.
        page.add_locator_handler(page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"))
        notation.fill(DIE)
        notation.press("Enter")
        expect(page.locator(".cs-recovery")).to_contain_text("Autosaved")

        height = page.locator(".cs-app").bounding_box()["height"]
        (kernel,) = psutil.Process(server.process.pid).children()
        kernel.kill()
        is_shut_off(page, "kernel behind this dashboard died")
        assert page.locator(".cs-app").bounding_box()["height"] == height
        press(page, "Start again")
        page.get_by_role("button", name="Restore work from").click()
        expect(notation).to_have_value(DIE)

        open_tab(page, "Real games")
        expect(page.get_by_text("Saved at once")).to_be_visible()
        (kernel,), said = psutil.Process(server.process.pid).children(), len(server.output)
        server.process.terminate()
        is_shut_off(page, f"run cityscape {command} again")
        if sys.platform != "win32":  # There, to terminate is to kill.
            assert server.process.wait(25) == 0
            assert not kernel.is_running()
    assert "Traceback" not in server.output[said:]

import threading

import ipywidgets

from cityscape.widgets.toolkit.batch import in_one_message
from cityscape.widgets.toolkit.picture import Picture


def test_a_workers_answer_never_overtakes_what_the_click_had_shown(monkeypatch):
    carrier, card, arrived = Picture(), Picture(), []

    def deliver(_widget, message, buffers=None):
        parts = [it["data"] for it in message.get("content", {}).get("updates", ())]
        arrived.extend(part["state"]["markup"] for part in parts or [message])

    monkeypatch.setattr(ipywidgets.Widget, "_send", deliver)
    with in_one_message(carrier):
        card.markup = "Searching…"
        worker = threading.Thread(target=setattr, args=(card, "markup", "Found"))
        worker.start()
        worker.join()
    card.markup = "Later"
    assert arrived == ["Searching…", "Found", "Later"]

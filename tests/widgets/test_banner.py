import pytest

from cityscape.errors import CityscapeError
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.scripted import Beat, Sensor
from cityscape.widgets.toolkit.worker import Worker


def raising(error):
    def callback():
        raise error

    return callback


def test_bad_input_shows_as_plain_text_until_the_next_action():
    banner = Banner()
    banner.guard(raising(CityscapeError("No face <b>.")))()
    assert "No face &lt;b&gt;." in banner.view.markup
    assert "Traceback" not in banner.view.markup
    banner.guard(lambda: None)()
    assert banner.view.markup == ""


def test_a_fault_stays_with_its_traceback():
    banner = Banner()
    banner.guard(raising(KeyError("<lost>")))()
    banner.guard(lambda: None)()
    assert "Traceback" in banner.view.markup
    assert "<lost>" not in banner.view.markup


def test_callbacks_of_one_action_do_not_clear_each_others_errors():
    banner = Banner()
    callbacks = banner.guard(raising(CityscapeError("Too long."))), banner.guard(lambda: None)
    banner.guard(lambda: [callback() for callback in callbacks])()
    assert "Too long." in banner.view.markup


@pytest.mark.parametrize("message", [{"key": "remove"}, {"field": "x", "value": "", "sent": 1}])
def test_a_form_keeps_its_own_refusal(message):
    banner = Banner()

    def refuse(*_):
        raise CityscapeError("In use.")

    Form(banner, "", str, refuse, refuse)._handle_custom_msg(message, [])
    assert "In use." in banner.view.markup


def test_what_happens_by_itself_leaves_a_refusal():
    banner, calls = Banner(), []
    follow = banner.guard(lambda *_: calls.append(banner.error))
    banner.show(refusal := CityscapeError("In use."))
    beat, sensor, worker = Beat(follow), Sensor(), Worker(banner.show)
    beat.stamp = 1
    beat._handle_custom_msg({"beat": 1}, [])
    sensor.observe(follow, "shown")
    sensor._handle_custom_msg({"view": "a", "shown": True}, [])
    worker.start(lambda _cancelled: iter([follow]))
    worker.wait()
    banner.watch(follow)()
    assert calls == [refusal] * 4

from cityscape.errors import CityscapeError
from cityscape.widgets.banner import Banner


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

import pytest

from cityscape import Ruleset
from cityscape.widgets.banner import Banner
from cityscape.widgets.model import Workbench
from cityscape.widgets.records.panel import LogPanel


@pytest.fixture
def open_panel(tmp_path):
    banner = Banner()
    yield lambda rules=None: LogPanel(Workbench(rules, folder=tmp_path), banner)
    assert banner.error is None


def submit(panel, button, **fields):
    for field, text in fields.items():
        panel.form.boxes[field].value = text
    panel.buttons[button].click()


def edit(panel, key):
    panel.table._handle_custom_msg({"key": key}, [])


def notes(panel):
    return [record.notes for record in panel.log][3:]


def test_two_tabs_keep_each_others_records(open_panel):
    one, other = open_panel(), open_panel()
    submit(one, "Add", notes="first")
    submit(other, "Add", notes="second")
    submit(one, "Undo")
    assert notes(open_panel()) == ["second"]


def test_an_edit_of_a_record_changed_elsewhere_is_refused_and_kept(open_panel):
    submit(open_panel(), "Add", notes="old")
    one, other = open_panel(), open_panel()
    for panel, text in ((one, "mine"), (other, "theirs")):
        edit(panel, "0")
        submit(panel, "Save", notes=text)
    assert "changed or deleted elsewhere" in other.message.markup
    submit(other, "Save as new")
    assert notes(one) == ["mine", "theirs"]


def test_an_edit_keeps_own_columns_and_gives_back_what_was_being_typed(open_panel):
    panel = open_panel()
    panel.upload("log.csv", b"notes,venue\nold,club\n")
    submit(panel, "Refresh", notes="half typed")
    edit(panel, "0")
    submit(panel, "Save", notes="new")
    assert (panel.log[3].notes, panel.log[3].extras) == ("new", (("venue", "club"),))
    assert panel.form.cells()["notes"] == "half typed"


def test_a_double_click_adds_one_record(open_panel):
    panel = open_panel()
    submit(panel, "Add", notes="once")
    submit(panel, "Add")
    assert (notes(panel), "alert" in panel.message.markup) == (["once"], False)


def test_a_damaged_file_is_reported_and_left_alone(open_panel, tmp_path):
    (file := tmp_path / "playtest-log.csv").write_text("rounds\nmany\n")
    panel = open_panel()
    submit(panel, "Add", notes="typed")
    assert "row 2" in panel.message.markup
    assert (file.read_text(), panel.form.cells()["notes"]) == ("rounds\nmany\n", "typed")


def test_the_cities_of_the_ruleset_in_use_need_no_mark(open_panel):
    die = " | ".join(["Barriers"] * 6)
    submit(open_panel(Ruleset.load().with_city("Ur", die=die)), "Add", cities="ur vs Aeres")
    assert open_panel().log[3].teams == (("Ur",), ("Aeres",))

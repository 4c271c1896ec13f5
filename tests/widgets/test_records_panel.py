import pytest

from cityscape import Ruleset
from cityscape.files.sheets.cells import LARGEST_SHEET
from cityscape.play import script
from cityscape.widgets.model import Workbench
from cityscape.widgets.records.panel import LogPanel
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.transfer import Upload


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


def answer(panel, key):
    panel.notice._handle_custom_msg({"key": key}, [])


@pytest.mark.parametrize(("first", "second"), [("Save", "Add"), ("Save as new", "Clear")])
def test_a_double_click_neither_adds_nor_clears_the_draft(open_panel, first, second):
    panel = open_panel()
    submit(panel, "Add", notes="old")
    submit(panel, "Refresh", notes="draft")
    edit(panel, "0")
    submit(panel, first, notes="new")
    submit(panel, second)
    assert ("draft" in notes(panel), panel.form.cells()["notes"]) == (False, "draft")
    submit(panel, "Add")
    assert notes(panel)[-1] == "draft"


def test_a_game_that_was_edited_here_is_not_uploaded_again(open_panel):
    sheet = b"notes\nfirst\nsecond\n"
    open_panel().upload("log.csv", sheet)
    for text in ("mended", "mended again"):
        edit(panel := open_panel(), "0")
        submit(panel, "Save", notes=text)
    assert "added 1 record" in open_panel().upload("log.csv", sheet + b"third\n")
    assert notes(panel) == ["mended again", "second", "third"]


@pytest.mark.parametrize(
    ("key", "kept"), [("update", ["new"]), ("keep", ["old"]), ("add", ["old", "new"])]
)
def test_a_game_that_was_edited_in_the_sheet_waits_for_the_users_word(open_panel, key, kept):
    panel = open_panel()
    sheet = b"date,rounds,notes\n2026-03-01,7,%s\n"
    for text in (b"old", b"new"):
        panel.upload("log.csv", sheet % text)
    assert notes(panel) == ["old"]
    for _ in range(2):
        answer(panel, key)
    assert notes(panel) == kept
    submit(panel, "Undo")
    assert notes(panel) == ([] if key == "keep" else ["old"])


def test_a_rematch_in_a_longer_sheet_is_a_new_game(open_panel):
    panel, row = open_panel(), b"2026-03-01,Aeres v Ericston,%d\n"
    panel.upload("log.csv", sheet := b"date,cities,rounds\n" + row % 7)
    panel.upload("log.csv", sheet + row % 8)
    assert [it.rounds for it in panel.log][3:] == [7, 8]


def test_an_upload_that_is_not_unicode_waits_for_its_encoding(open_panel):
    panel = open_panel()
    upload = panel.uploader
    upload._handle_custom_msg({"filename": "log.csv"}, ["notes\nFlèche\n".encode("cp1252")])
    shown = {encoding: words for encoding, _, words in upload.question["options"]}
    assert (shown["cp1252"], shown["cp1250"], notes(panel)) == ("Flèche", "Flčche", [])
    upload._handle_custom_msg({"encoding": "western"}, [])
    assert "Unknown encoding" in upload.question["error"]
    for _ in range(2):
        upload._handle_custom_msg({"encoding": "cp1252"}, [])
    assert (notes(panel), upload.question) == (["Flèche"], {})


def test_the_logs_own_file_can_be_given_its_encoding(open_panel, tmp_path):
    (file := tmp_path / "playtest-log.csv").write_bytes("notes\nFlèche\n".encode("cp1252"))
    panel = open_panel()
    assert "is not Unicode" in panel.notice.markup
    answer(panel, "encoding")
    panel.uploader._handle_custom_msg({"encoding": "cp1252"}, [])
    assert (file.read_text("utf-8-sig"), panel.notice.markup) == ("notes\nFlèche\n", "")


def test_an_upload_may_be_as_large_as_any_file_that_is_read():
    assert Upload().limit >= max(LARGEST_SHEET, script.LARGEST_FILE)

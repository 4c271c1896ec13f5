import threading

import pytest
from support.table import LAKE

from cityscape import CityscapeError, Maps, Ruleset
from cityscape.table.terrain import shown
from cityscape.widgets.forge.panel import ForgePanel
from cityscape.widgets.maps.many import Runner
from cityscape.widgets.maps.panel import MapsPanel
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner

RULES = Ruleset.load()


@pytest.fixture
def tab(tmp_path):
    bench, banner = Workbench(folder=tmp_path), Banner()
    panel = MapsPanel(bench, banner)
    panel.many.runner.cancel()
    panel.many.count.value = 20
    yield panel, bench, banner
    panel.many.runner.cancel()
    assert banner.error is None or isinstance(banner.error, CityscapeError)


def test_a_painted_hex_reaches_the_bench_and_can_be_undone(tab):
    panel, bench, _ = tab
    panel.regions.press(f"brush:{LAKE}")
    panel.regions.press("hex:0:2")
    assert str(bench.rules.regions[0]) == "5 M L 2 L 3 4"
    assert "Region 1: it has 1 Mountain and 2 Lakes" in panel.regions.view.markup
    panel.many.runner.worker.wait()
    assert panel.many.deals.estimates == Maps(bench.rules).many(20).estimates
    bench.undo()
    panel.many.runner.worker.wait()
    assert panel.many.deals.estimates == Maps().many(20).estimates
    assert "Region 1: it has" not in panel.regions.view.markup


def test_starts_are_set_once_all_are_picked(tab):
    panel, bench, _ = tab
    for key in ("tool:3", "place:0", "place:1", "place:1", "place:3"):
        panel.layouts.press(key)
    assert bench.rules == RULES
    panel.layouts.press("place:5")
    panel.choice.seats = 3
    panel.layouts.menu.value = "strip"
    assert Maps(bench.rules, seats=3).layout.three_starts == (0, 3, 5)


def test_a_refused_layout_or_name_leaves_the_controls_true(tab):
    panel, bench, banner = tab
    panel.layouts.name.value = "flower"
    assert "already" in str(banner.error)
    assert panel.layouts.name.value == "strip"
    panel.choice.seats = 3
    panel.layouts.menu.value = "strip"
    assert "no three_starts" in str(banner.error)
    assert (panel.layouts.menu.value, bench.rules) == ("flower", RULES)


def test_editing_a_face_leaves_the_deals_alone(tab):
    panel, bench, _ = tab
    panel.many.start()
    panel.many.runner.worker.wait()
    deals = panel.many.deals
    bench.use_rules(RULES.with_face("Barriers", "+4 Armor"))
    assert panel.many.deals is deals
    panel.regions.press("add")
    assert bench.rules.face("Barriers").text == "+4 Armor"


def test_regions_that_never_connect_show_no_old_figures(tab):
    panel, bench, _ = tab
    bench.use_rules(RULES.with_regions(["M 1 M M 2 M M"] * 7))
    panel.many.runner.worker.wait()
    assert "never all connected" in panel.one.picture.markup
    assert panel.many.deals is None
    assert "<svg" not in panel.one.picture.markup


def test_a_replaced_or_cancelled_job_never_reports_again():
    shown, errors, streaming = [], [], threading.Event()

    def show(deals, running):
        shown.append((deals, running))
        if deals is not None:
            streaming.set()

    runner, strip, flower = Runner(show, errors.append), Maps(), Maps(layout="flower")
    runner.start(strip._dealer, range(1, 100_000))
    assert streaming.wait(30)
    first = runner.worker._thread
    runner.start(flower._dealer, range(1, 100_000))
    streaming.clear()
    assert streaming.wait(30)
    runner.cancel()
    count = len(shown)
    first.join()
    runner.worker.wait()
    assert (len(shown), errors) == (count, [])
    since = shown[max(n for n, (deals, _) in enumerate(shown) if deals is None) + 1 :]
    assert {deals._dealer for deals, _ in since} == {flower._dealer}
    last, running = shown[-1]
    assert not running
    assert last.estimates == flower.many(len(last)).estimates


def test_saving_over_a_file_from_elsewhere_takes_a_second_click(tab, tmp_path):
    panel, bench, _ = tab
    file = tmp_path / "my-maps.toml"
    file.write_text("mine")
    with pytest.raises(CityscapeError, match="Save again"):
        panel.files.save()
    assert file.read_text() == "mine"
    panel.files.save()
    panel.regions.press("add")
    panel.files.save()
    assert Ruleset.load(file) == bench.rules != RULES
    panel.files.name.value = "../out"
    with pytest.raises(CityscapeError, match="cannot name a file"):
        panel.files.save()


def test_an_upload_is_read_like_a_file_and_a_bad_one_changes_nothing(tab):
    panel, bench, _ = tab
    with pytest.raises(CityscapeError, match=r"^bad\.toml, line 2"):
        panel.files.open("bad.toml", b'extends = "rulebook"\nregions = ["1"]')
    assert bench.rules == RULES
    text = RULES.change(layout="flower").to_toml().replace("\n", "\r\n")
    panel.files.open("round.toml", text.encode("utf-16"))
    assert (bench.rules.name, panel.layouts.menu.value) == ("round", "flower")


def test_an_edit_after_an_undone_rename_makes_no_second_layout(tab):
    panel, bench, _ = tab
    panel.layouts.name.value = "long"
    panel.layouts.name.value = "longer"
    bench.undo()
    assert panel.layouts.name.value == "long"
    for key in ("tool:2", "place:1", "place:2"):
        panel.layouts.press(key)
    assert list(bench.rules.layouts) == [*RULES.layouts, "long"]


def test_a_new_name_puts_back_the_layout_of_the_ruleset_that_is_open(tab):
    panel, bench, _ = tab
    bench.switch(other := RULES.with_layout("strip", two_starts=[1, 2]))
    panel.layouts.name.value = "long"
    assert bench.rules.layout("strip") == other.layout("strip")


def test_a_terrain_from_the_forge_can_be_painted_renamed_and_removed(tab):
    panel, bench, banner = tab
    editor = ForgePanel(bench, banner).terrain
    editor.form.fill("text", "Spend 1 to leave")
    assert "must Spend 1 to move out" in editor.form.markup
    editor.form.press("keep")
    assert "No region shows F" in panel.regions.view.markup
    panel.regions.press(f"brush:{shown('F')}")
    panel.regions.press("hex:0:2")
    editor.form.fill("name", "Swamp")
    editor.form.press("rename")
    assert "Region 1, south-east: Swamp, 1" in panel.regions.view.markup
    editor.form.press("remove:Swamp")
    assert (bench.rules, banner.error) == (RULES, None)

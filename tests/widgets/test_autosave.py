import asyncio
import errno
import json
import os
import re
import shutil
import time
from fractions import Fraction
from pathlib import Path

import pytest

from cityscape import Die, Playtest, Ruleset
from cityscape.errors import FileError
from cityscape.folder import usual_folder
from cityscape.widgets import Workbench
from cityscape.widgets.app import Dashboard
from cityscape.widgets.playtest.saving import work

FROZEN = Path(__file__).with_name("autosave-format-1.json")
A_NAME = "2026-01-01-120000-0123abcd.json"


@pytest.fixture
def start(tmp_path):
    return lambda: Dashboard(Workbench(folder=tmp_path / "mine"))


def saved(app):
    return list(work.autosaves(app.autosave.folder))


def games(app):
    return {work.read_work(file).game for file in saved(app)}


def test_an_untouched_dashboard_writes_nothing(start, tmp_path):
    app = start()
    app.open_tab("Playtest").table.changed()
    app.autosave.flush()
    assert list(tmp_path.iterdir()) == []
    assert app.recovery.view.markup == ""


def test_the_game_with_its_branches_and_the_whole_bench_come_back(start):
    first = start()
    first.bench.use_rules(Ruleset.load().with_face("Zap", "Range 1; Damage 9"))
    first.bench.pin("Aeres")
    first.bench.upgrade(6, "Zap")
    table = first.open_tab("Playtest").table
    for option in (0, 1):
        table.take_back()
        table.choose(table.choices[option])
    table.game.annotate("Too bold? <b>")
    table.back("action")

    second = start()
    assert "Restore work from" in second.recovery.view.markup
    second.recovery.act("newest")
    assert second.autosave.tab == "Playtest"
    again = second.open_tab("Playtest").table
    assert again.game.to_toml() == table.game.to_toml()
    assert "Too bold? <b>" in again.game.to_toml()
    assert again.state.key() == table.state.key()
    assert sum(len(step.children) == 2 for step in again.timeline.past()) == 1
    for part in ("rules", "die", "pinned"):
        assert getattr(second.bench, part) == getattr(first.bench, part)
    assert len(saved(second)) == 1
    assert second.banner.error is None


def test_a_die_of_another_ruleset_comes_back(start):
    die = Die.parse("Aeres", Ruleset.load().with_face("Zap", "Range 1; Damage 9")).upgrade(1, "Zap")
    start().bench.load(die)
    second = start()
    second.recovery.act("newest")
    assert second.bench.die == die


def test_two_tabs_on_the_same_work_keep_a_file_each(start):
    start().open_tab("Playtest").table.forward("action")
    (original,) = saved(start())
    before = original.read_bytes()
    one, two = start(), start()
    for app, unit in ((one, "action"), (two, "turn")):
        app.recovery.act("newest")
        app.open_tab("Playtest").table.forward(unit)
    assert original.read_bytes() == before
    assert len(games(one)) == 3
    assert {app.open_tab("Playtest").game.to_toml() for app in (one, two)} < games(one)


def test_a_save_that_is_due_is_made_before_another_game_starts(start):
    async def play():
        app = start()
        table = app.open_tab("Playtest").table
        table.forward("turn")
        assert saved(app) == []
        last = table.game.to_toml()
        table.show(Playtest(seed=7))
        assert games(app) == {last}
        async with asyncio.timeout(20):
            while games(app) != {last, table.game.to_toml()}:
                await asyncio.sleep(0.05)

    asyncio.run(play())


def test_restoring_keeps_the_work_that_it_replaces(start):
    start().bench.load("Aeres")
    second = start()
    second.bench.load("Ericston")
    second.recovery.act("newest")
    second.bench.pin()
    dice = [work.read_work(file).die.notation for file in saved(second)]
    assert sorted(dice) == sorted(str(Die.parse(name)) for name in ("Aeres", "Aeres", "Ericston"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged or cut short"),
        (lambda text: "", "is empty"),
        (lambda text: "[]", "not an autosave"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"format": 2', '"format": 3', 1), "newer version"),
        (lambda text: text.replace('"pinned"', '"pins"'), "Unknown key"),
    ],
)
def test_a_damaged_autosave_is_named_and_left_and_the_one_before_is_offered(start, damage, cause):
    first = start()
    first.bench.load("Aeres")
    text = damage(first.autosave.file.read_text())
    bad = first.autosave.folder / A_NAME
    bad.write_text(text)
    os.utime(bad, (time.time() + 1,) * 2)
    second = start()
    assert isinstance(second.banner.error, FileError)
    assert A_NAME in str(second.banner.error)
    assert cause in str(second.banner.error)
    second.recovery.act("list")
    assert "Cannot be read" in second.recovery.view.markup
    second.recovery.act("newest")
    assert second.bench.die == first.bench.die
    assert bad.read_text() == text


def test_an_autosave_with_a_bad_game_changes_nothing(start):
    first = start()
    first.bench.load("Aeres")
    file = first.autosave.file
    file.write_text(json.dumps({**json.loads(file.read_text()), "game": "seed = "}))
    second = start()
    with pytest.raises(FileError, match="cannot be restored"):
        second.recovery.act("newest")
    assert second.bench.die == Workbench().die


def test_a_read_only_folder_is_announced_once_and_saving_resumes(start, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    app = start()
    app.bench.load("Aeres")
    before = app.autosave.file.read_bytes()
    # Permissions would not stop a test that runs as root.
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        app.bench.load("Ericston")
        assert "not being saved" in app.recovery.view.markup
        assert "Read-only" in app.recovery.view.markup
        app.recovery.act("noted")
        app.bench.pin()
        assert "not being saved" not in app.recovery.view.markup
        assert "Not saved" in app.recovery.view.markup
    assert [file.read_bytes() for file in app.autosave.folder.iterdir()] == [before]
    app.recovery.act("retry")
    assert "Autosaved" in app.recovery.view.markup
    assert work.read_work(app.autosave.file).die.notation == str(app.bench.die)


def test_a_folder_that_cannot_be_made_is_announced(start, tmp_path):
    (tmp_path / "mine").write_text("a file")
    app = start()
    app.bench.load("Aeres")
    assert "cannot be made" in app.recovery.view.markup


def test_old_work_is_never_deleted_and_can_all_be_listed(start):
    app = start()
    folder = app.autosave.folder
    folder.mkdir(parents=True)
    names = ["notes.json", *(f"2026-01-01-120000-{number:08x}.json" for number in range(105))]
    for number, name in enumerate(names):
        (folder / name).write_text("{}")
        os.utime(folder / name, (time.time() - 1000 * 3600 + number,) * 2)
    app.bench.load("Aeres")
    assert [file.name for file in saved(app)] == [app.autosave.file.name, *names[:0:-1]]
    app.recovery.act("list")
    assert names[1] not in app.recovery.view.markup
    app.recovery.act(re.search('"(older.*?)"', app.recovery.view.markup)[1])
    assert names[1] in app.recovery.view.markup


def test_the_odds_come_back_under_the_same_assumptions(start):
    first = start()
    first.bench.assume(policy="best", weights={"armor": Fraction(1, 3)}, reroll=True, distance=2)
    second = start()
    second.recovery.act("newest")
    assert second.bench.odds().value == first.bench.odds().value != start().bench.odds().value


def test_going_back_and_forth_keeps_one_file_a_game_and_the_work_before_a_restore(start):
    start().bench.load("Aeres")
    app = start()
    table = app.open_tab("Playtest").table
    for seed in (2, 3):
        table.show(Playtest(seed=seed))
    for _ in range(3):
        table.previous_game()
        table.next_game()
    assert len(saved(app)) == 3
    before = {file: file.read_bytes() for file in saved(app)}
    app.recovery.act("newest")
    table.previous_game()
    table.next_game()
    assert {file: file.read_bytes() for file in before} == before


def test_format_1_still_restores(start, tmp_path):
    (tmp_path / "mine/autosave").mkdir(parents=True)
    shutil.copy(FROZEN, tmp_path / "mine/autosave" / A_NAME)
    app = start()
    app.recovery.act("newest")
    assert str(app.bench.die).endswith("Artillery")
    assert len(app.bench.pinned) == 1
    game = app.open_tab("Playtest").game
    assert (game.round, game.seed) == (2, 5)


def test_a_notebook_in_the_folder_uses_that_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("CITYSCAPE_FOLDER")
    inner = tmp_path / "cityscape-notebooks" / "ideas"
    inner.mkdir(parents=True)
    for place in (tmp_path, inner.parent, inner):
        monkeypatch.chdir(place)
        assert usual_folder() == inner.parent


def test_work_is_never_kept_inside_the_package(monkeypatch):
    monkeypatch.delenv("CITYSCAPE_FOLDER")
    monkeypatch.chdir(Path(usual_folder.__code__.co_filename).parent / "engine")
    assert usual_folder() == Path.home() / "cityscape-notebooks"


def test_a_card_that_was_not_kept_comes_back(start):
    start().open_tab("Forge").cities.form.fill("ability-2", "When damaged: Chrg")
    second = start()
    second.recovery.act("newest")
    assert second.open_tab("Forge").cities.typed["ability-2"] == "When damaged: Chrg"


def test_format_2_still_restores(start, tmp_path):
    (tmp_path / "mine/autosave").mkdir(parents=True)
    shutil.copy(FROZEN.with_name("autosave-format-2.json"), tmp_path / "mine/autosave" / A_NAME)
    app = start()
    app.recovery.act("newest")
    assert (app.bench.rules.name, app.bench.assumptions["policy"]) == ("latest", "best")
    assert app.bench.unkept.cards
    app.bench.switch(app.bench.state.set_aside[0])
    assert str(app.bench.die).endswith("Mortar")

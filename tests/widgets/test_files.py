import errno
import os

import pytest

from cityscape import Playtest
from cityscape.errors import CityscapeError
from cityscape.playtest.match import Match
from cityscape.widgets import Workbench
from cityscape.widgets.games.model import MatchShelf
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.saving.files import GameFiles
from cityscape.widgets.playtest.saving.shelf import GameShelf, NameTakenError
from cityscape.widgets.playtest.starting.line_up import LineUp
from cityscape.widgets.toolkit.banner import Banner


@pytest.fixture
def bench(tmp_path):
    return Workbench(folder=tmp_path / "mine")


def tab(bench):
    table = PlaytestTable(LineUp.opening(bench.rules))
    return table, GameFiles(bench, table, Banner())


def save(files, name):
    files.act("menu:save")
    files.name.value = name
    files.act("save")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Tuesday.TOML", "Tuesday"),
        ("../../up", "up"),
        ("/games/first", "games-first"),
        ("C:\\games\\first", "C-games-first"),
        ("  who won?\n\0 ", "who won"),
        (".hidden", "hidden"),
        ("nul", "_nul"),
        ("v1.2 Cafe\u0301 都市", "v1.2 Café 都市"),
        ("都" * 500, "都" * 40),
    ],
)
def test_any_name_is_one_plain_file_in_the_folder(bench, tmp_path, name, stem):
    file = GameShelf(bench).save(Playtest(), name)
    assert file == bench.folder / "games" / f"{stem}.toml"
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]


@pytest.mark.parametrize("name", ["", " ", "..", "///", ".toml"])
def test_a_name_with_nothing_in_it_is_refused(bench, name):
    with pytest.raises(CityscapeError, match="Give the game a name"):
        GameShelf(bench).save(Playtest(), name)
    assert not bench.folder.exists()


def test_a_game_goes_unasked_only_over_its_own_unchanged_file(bench):
    shelf, game = GameShelf(bench), Playtest(bots="heuristic")
    file = shelf.save(game, "Game")
    assert shelf.save(game.forward("turn"), "Game") == file
    with pytest.raises(NameTakenError, match="already exists"):
        shelf.save(Playtest(seed=2), "GAME")
    other = GameShelf(bench)
    theirs = other.open(file).forward("turn")
    other.save(theirs, "Game")
    with pytest.raises(NameTakenError, match="changed by another tab"):
        shelf.save(game, "Game")
    assert file.read_text(encoding="utf-8") == theirs.to_toml()


def test_keep_both_numbers_the_new_file(bench):
    for _ in range(3):
        _, files = tab(bench)
        save(files, "Game")
        files.act("both")
    assert {file.stem for file in GameShelf(bench).files()} == {"Game", "Game (2)", "Game (3)"}


def test_replace_asks_again_if_the_file_changed_meanwhile(bench):
    (first, one), (second, two) = tab(bench), tab(bench)
    file = bench.folder / "games/Game.toml"
    save(one, "Game")
    save(two, "Game")
    first.forward("turn")
    save(one, "Game")
    two.act("replace")
    assert file.read_text(encoding="utf-8") == first.game.to_toml()
    two.act("replace")
    assert file.read_text(encoding="utf-8") == second.game.to_toml()


def test_every_listed_scenario_opens(bench):
    table, files = tab(bench)
    assert Playtest.scenarios()
    for name, title in Playtest.scenarios().items():
        files.act(f"scenario:{name}")
        assert table.game.title == title


def test_a_bad_file_leaves_the_open_game(bench):
    table, files = tab(bench)
    game = table.game
    (bench.folder / "games").mkdir(parents=True)
    (bench.folder / "games/cut.toml").write_text('seed = 1\ntitle = "Cut sh')
    files.act("menu:open")
    with pytest.raises(CityscapeError, match=r"cut\.toml, line 2"):
        files.act("file:cut.toml")
    assert table.game is game


def test_a_scenario_that_a_person_wrote_is_not_saved_over_unasked(bench):
    shelf = GameShelf(bench)
    file = shelf.save(Playtest(), "Mine")
    file.write_text(written := "# Ask Sam about this one.\nseed = 3\n")
    with pytest.raises(NameTakenError, match="comments"):
        shelf.save(shelf.open(file), "Mine")
    assert file.read_text() == written


def test_a_match_counts_as_saved_only_once_it_is_written(bench, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shelf, match = MatchShelf(bench), Match("cities", bots="random")
    shelf.begin(match)
    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            with pytest.raises(CityscapeError, match="space"):
                shelf.keep(match.forward("turn"))
        assert shelf.saved is None
        shelf.keep(match)
        assert shelf.saved.read_text(encoding="utf-8") == match.to_toml()


def test_a_scenario_is_read_in_the_encoding_named_and_the_page_tells_of_a_guess(tmp_path):
    file, banner = tmp_path / "old.toml", Banner()
    file.write_bytes('title = "Wieża"'.encode("cp1250"))
    assert Playtest.load(file, encoding="cp1250").title == "Wieża"
    assert Playtest.from_toml(file.read_bytes(), encoding="cp1252").title == "Wie¿a"
    banner.guard(Playtest.load)(file)
    assert "was read as" in banner.view.markup

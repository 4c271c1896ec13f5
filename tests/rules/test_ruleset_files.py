"""Ruleset files: variants, files as people save them, and errors that name the line."""

import codecs
import itertools
import os
import re
from contextlib import nullcontext
from pathlib import Path

import pytest
import tomlkit

from cityscape.errors import FileError
from cityscape.files.disk import LARGEST_FILE, write_atomically
from cityscape.rules import Ruleset, ability_text

SAMPLE = Path(__file__).parent / "samples" / "format-1.toml"
TEXT = SAMPLE.read_text("utf-8")
HEAD = 'format = 1\nextends = "rulebook"\n'


@pytest.fixture
def load(tmp_path):
    def load(content, name="mine.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Ruleset.load(tmp_path / name)

    return load


def test_a_file_of_format_2_holds_earlier_reasons_and_no_other_file_needs_that_format():
    rules = Ruleset.load(SAMPLE.with_name("format-2.toml"))
    assert rules.earlier_reasons == {"dice_cap": {"5": "Five dice fit the tray."}}
    assert (rules.settings.dice_cap, rules.reasons["dice_cap"]) == (4, "Four fit the lid.")
    assert rules.to_toml().startswith("format = 2\n")
    assert Ruleset.load(SAMPLE).to_toml().startswith("format = 1\n")


def test_a_file_of_format_1_changes_adds_and_removes():
    rules = Ruleset.load(SAMPLE)
    assert (rules.settings.develop_cost, rules.settings.upgrade_cost) == (2, 5)
    assert rules.face("laser").text == "Range 1-3, 5 Damage"
    assert rules.city("Ericston").die[1].face.text == "+4 Armor"
    assert ability_text(rules.city("Ferro").abilities[1]) == "+1 Reroll"
    assert list(rules.cities)[1] == rules.city("Biome 7").name == "Biome 6"
    assert not {"Pave", "Burners"} & set(rules.faces)
    assert rules.face("Overdrive") not in rules.common_faces
    assert "Aeres" not in rules.cities
    assert list(rules.layouts) == ["flower", "pair"]
    assert [str(rules.regions[at]) for at in (0, 6)] == ["3 M 6 L 2 4 1", "1 2 3 4 5 6 M"]


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        f"```toml\n{TEXT}```\n",
        TEXT.replace("é rules", "e\u0301\xa0rules"),
        TEXT.replace("    ", "\xa0\xa0"),
        TEXT.replace("[settings]", "[Settings]").replace("develop_cost", "Develop-Cost"),
        TEXT.replace("die =", "DIE =").replace("{ text", "{ Text").replace("centres", "centers"),
    ],
    ids=range(11),
)
def test_a_file_reads_the_same_however_it_was_saved(load, content):
    rules = load(content)
    assert (rules, rules.name) == (Ruleset.load(SAMPLE), "Café rules")


def test_a_whole_ruleset_can_be_one_file(load):
    assert load(tomlkit.dumps(Ruleset.load(SAMPLE).to_data())) == Ruleset.load(SAMPLE)


def test_a_variant_extends_a_file_beside_it(load):
    load(HEAD + "[settings]\ndice_cap = 5\nrerolls = 2", "base.toml")
    rules = load('extends = "base.toml"\n[settings]\nrerolls = 3')
    assert (rules.name, rules.settings.dice_cap, rules.settings.rerolls) == ("mine", 5, 3)


def test_an_error_in_the_extended_file_names_that_file(load, tmp_path):
    (tmp_path / "base.toml").write_text(HEAD + "[settings]\nrerolls = 50")
    with pytest.raises(FileError, match=r"base\.toml, line 4: rerolls must be at most 9"):
        load('extends = "base.toml"')


def test_a_loop_of_extends_is_refused(load, tmp_path):
    (tmp_path / "base.toml").write_text('extends = "mine.toml"')
    with pytest.raises(FileError, match=r"loop: mine\.toml -> base\.toml -> mine\.toml"):
        load('extends = "base.toml"')


def test_a_unique_face_named_in_the_file_outlives_its_city(load):
    rules = load(HEAD + '[faces]\nBurners = "Move 2"\n[remove]\ncities = ["Aeres"]')
    assert rules.common_faces[-1].name == "Burners"


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("[setings]\nrerolls = 2", 3, "Unknown key 'setings'. Did you mean 'settings'?"),
        ("[settings]\nseats = 2\nrerols = 2", 5, "Did you mean 'rerolls'?"),
        ("[settings]\nrerolls = 2\nRerolls = 3", 4, "given twice"),
        ("[settings]\nrerolls = 2\nrerolls = 3", 5, "given twice"),
        ("[settings]\n\ndice_cap = 0", 5, "dice_cap must be at least 1, not 0."),
        ("[settings]\nunique_faces = True", 4, "true or false"),
        ("[settings]\nlayout = flower", 4, "Put text in quotes."),
        ("[settings]\nlayout = “flower”", 4, "straight quotes"),
        ('include = "C:\\Users\\me\\faces.toml"', 3, "Or put the text in single quotes."),
        ('include = "D:\\games\\faces.toml"', 3, "Write a path with forward slashes"),
        ('include = "old\\faces.toml"', 3, "Write a path with forward slashes"),
        ("[settings]\nstarting_dice = [4, 3", 4, "cut short"),
        ('[settings]\nadd_regions = ["1234 56M"]', 4, "belongs at the top"),
        ("dice_cap = 5", 3, "Put it under a line [settings]."),
        ('[faces]\nBig Laser = "Charge 1"', 4, "quotes around a name"),
        ('[faces]\nA = "Charge 1"\n"Big Laser" = "5 damge"', 5, "Big Laser: Unknown word 'damge'"),
        ('[faces]\nBarrier = "Charge 1"\nBarriers = "Charge 2"', 5, "are one face"),
        ('[faces]\nZap = { text = "Charge 1", aliases = ["Omni"] }', 4, "already a name"),
        ("[faces]\nZap = 3", 4, "Zap must be text in quotes"),
        ("[cities.Aeres]\nabilites = []", 4, "Did you mean 'abilities'?"),
        ('[cities.Aeres]\nabilities = [\n"+1 Range",\n"fly"]', 6, "Aeres: 'fly' is not an ability"),
        ('[cities.Aeres]\nabilities = ["-4 dice cap"]', None, "Aeres's cap is 2"),
        ('[cities.Aeres]\nname = "Ericston"', 4, "already a name"),
        ('[remove]\nfaces = ["Stockpile"]', 4, "on the starting die of Ericston"),
        ('[remove]\ncities = ["Aeris"]', 4, "Did you mean 'Aeres'?"),
        ("[layouts.mine]\ncentres = [[0, 0], [1, 0]]", 3, "overlap"),
        ('regions = ["5 M 1 2 L 3 4"]', None, "needs 7 regions, and the ruleset has 1"),
        ("add_regions = [" + '"5 M 1 2 L 3 4",' * 24 + "]", None, "at most 30 regions"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(load, body, line, message):
    place = f"mine.toml, line {line}: " if line else "mine.toml: "
    with pytest.raises(FileError, match=f"{re.escape(place)}.*{re.escape(message)}"):
        load(HEAD + body)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("# soon\n", "is empty"),
        ("format = 3\nnovelty = 1", "line 1: This is format 3, from a newer version"),
        ('format = "one"', "format must be a whole number"),
        ("[settings]\ndice_cap = 5", 'extends = "rulebook"'),
        ('extends = "rulebok"', "Did you mean 'rulebook'"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        ("name = 'é→".encode()[:-1], "cut short"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("#" * (LARGEST_FILE + 1), "too large"),
    ],
    ids=range(11),
)
def test_a_file_that_is_no_ruleset_is_refused(load, content, message):
    with pytest.raises(FileError, match=message):
        load(content)


def test_a_missing_file_gets_a_near_match(load, tmp_path):
    load(HEAD)
    with pytest.raises(FileError, match=r"no such file\. Did you mean 'mine\.toml'"):
        Ruleset.load(tmp_path / "mnie.toml")
    with pytest.raises(FileError, match="is a folder"):
        Ruleset.load(tmp_path)


def test_a_file_cut_anywhere_loads_or_is_refused_by_name(load):
    refusals = []
    for length in range(0, len(TEXT), 7):
        try:
            load(TEXT[:length])
        except FileError as error:
            refusals.append(str(error))
    assert refusals
    assert all("mine.toml" in refusal for refusal in refusals)


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "mine.toml"
    write_atomically(path, "old →")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_atomically(path, "new")
    assert path.read_text("utf-8") == "old →"
    assert list(tmp_path.iterdir()) == [path]


def test_writing_keeps_a_files_permissions_and_links(tmp_path):
    path, link = tmp_path / "mine.toml", tmp_path / "link.toml"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomically(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
    with pytest.raises(FileError, match="there is no folder"):
        write_atomically(tmp_path / "missing" / "mine.toml", "new")


def test_a_backslash_that_toml_took_for_an_escape_is_explained(load):
    with pytest.raises(FileError, match=r"line 1: .*forward slashes"):
        load('extends = "old\\base"')


def test_a_windows_path_in_single_quotes_works_anywhere(load, tmp_path):
    (tmp_path / "old").mkdir()
    load(HEAD + "[settings]\ndice_cap = 5", "old/base.toml")
    assert load("extends = 'old\\base.toml'").settings.dice_cap == 5


@pytest.mark.parametrize(("refusals", "kept"), [(2, "new"), (99, "old")])
def test_a_file_that_is_held_open_is_tried_again_and_never_lost(
    tmp_path, monkeypatch, refusals, kept
):
    file, replace, tries = tmp_path / "faces.csv", Path.replace, itertools.count()
    file.write_text("old")

    def held(draft, target):
        if next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with nullcontext() if kept == "new" else pytest.raises(FileError, match="close it there"):
        write_atomically(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == [kept]

import io
import re
from functools import partial
from html import escape

import pytest

from cityscape import CityscapeError, Die, Ruleset
from cityscape.rules import Settings
from cityscape.rules.settings import as_typed
from cityscape.widgets.die.editor import Editor
from cityscape.widgets.forge import words
from cityscape.widgets.forge.panel import ForgePanel
from cityscape.widgets.maps.panel import MapsPanel
from cityscape.widgets.model import Workbench
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.starting.dealer import DieOffer
from cityscape.widgets.playtest.starting.line_up import LineUp
from cityscape.widgets.toolkit.banner import Banner

RULES = Ruleset.load()
MARKUP = '<img src="x" onerror=1 &amp;'


@pytest.fixture
def bench(tmp_path):
    return Workbench(folder=tmp_path)


@pytest.fixture
def forge(bench):
    banner = Banner()
    yield ForgePanel(bench, banner)
    assert banner.error is None


def type_in(editor, **fields):
    for field, text in fields.items():
        editor.form.fill(field.replace("_", "-"), text)


def test_typing_is_understood_and_changes_nothing_until_it_is_kept(forge, bench):
    type_in(forge.faces, name="Zap", text="3 damge rng 2")
    assert "3 <mark>damge</mark> rng 2" in forge.faces.form.markup
    forge.faces.form.press("mend:text")
    assert forge.faces.typed["text"] == "3 damage rng 2"
    assert "Range 1-2, 3 Damage" in forge.faces.form.markup
    assert bench.rules == RULES
    forge.faces.form.press("keep")
    assert bench.rules == RULES.with_face("Zap", "Range 1-2, 3 Damage")


def test_a_side_takes_the_face_in_one_step_and_a_second_click_turns_it(forge, bench):
    before = bench.die
    forge.trial.sides.press("side:1")
    attached = before.upgrade(1, bench.rules.face("Mortar"))
    assert bench.die == attached
    forge.trial.sides.press("side:1")
    assert bench.die == attached.turn(1)
    bench.undo()
    bench.undo()
    assert (bench.rules, bench.die) == (RULES, before)
    assert forge.faces.read("text")[0].name == "Mortar"


def test_what_is_not_kept_waits_while_another_card_is_open(forge):
    forge.faces.shelf.press("open:Barriers")
    type_in(forge.faces, text="9 arm")
    forge.faces.shelf.press("open:Evict")
    forge.faces.shelf.press("open:Barriers")
    assert forge.faces.typed["text"] == "9 arm"
    forge.faces.form.press("discard")
    assert forge.faces.typed["text"] == RULES.face("Barriers").text


def test_another_name_makes_a_copy_unless_it_is_a_rename(forge, bench):
    forge.faces.shelf.press("open:Highrise")
    type_in(forge.faces, name="Tower")
    forge.faces.form.press("keep")
    assert {"Highrise", "Tower"} <= bench.rules.faces.keys()
    bench.upgrade(2, "Tower", 4)
    type_in(forge.faces, name="Spire")
    forge.faces.form.press("rename")
    assert "Tower" not in bench.rules.faces
    assert "| Spire>4 |" in str(bench.die)


def test_reverting_a_rename_keeps_the_face_on_the_die(forge, bench):
    before = bench.die
    forge.faces.shelf.press("open:Highrise")
    type_in(forge.faces, name="Tower")
    forge.faces.form.press("rename")
    forge.changes.view.press("revert:face:name:Tower")
    assert (bench.rules, bench.die) == (RULES, before)


@pytest.mark.parametrize(
    ("edit", "side_2"),
    [
        (lambda: RULES.with_face("Highrise", "2 armor"), "Highrise"),
        (lambda: RULES.with_face("Highrise", "2 armor <->"), "Highrise>3,4"),
        (lambda: RULES.without_face("Highrise"), "Open Fire"),
    ],
)
def test_dice_follow_a_face_that_changes_shape_or_leaves(edit, side_2):
    bench = Workbench(die="Sangfroid")
    bench.upgrade(2, "Highrise", 4)
    bench.pin()
    bench.pin(bench.die.turn(2).turn(2))
    bench.use_rules(edit())
    assert str(bench.die).split(" | ")[1] == side_2
    assert bench.pinned == (bench.die,)


def test_a_side_with_no_earlier_face_takes_the_first_citys(bench):
    bench.use_rules(RULES.without_face("Highrise"))
    assert bench.die[2] == next(iter(RULES.cities.values())).die[1]


def test_a_side_with_no_earlier_face_shows_that_of_its_own_city_if_that_is_plain_to_see():
    rules = RULES.with_city("Guns", die=" | ".join(["Broadside"] * 6))
    bench = Workbench(rules, Die.parse("Guns", rules).upgrade(2, "Highrise"))
    bench.use_rules(rules.without_face("Highrise"))
    assert bench.die == Die.parse("Guns", rules)


def test_a_new_card_in_progress_outlives_a_rename_and_a_removal(forge):
    type_in(forge.faces, name="Zap", text="2 armor")
    forge.faces.shelf.press("open:Evict")
    type_in(forge.faces, name="Expel")
    forge.faces.form.press("rename")
    forge.faces.form.press("remove:Expel")
    forge.faces.shelf.press("open:Mortar")
    assert forge.faces.typed == {"name": "Zap", "text": "2 armor"}


def test_a_city_is_added_copied_renamed_and_removed(forge, bench):
    cities = forge.cities
    cities.shelf.press("new")
    type_in(cities, name="Ashfall", ability_0="when damaged chrg 1", title_0="Vent")
    type_in(cities, face_0="2 dmg r1", die="Vent|Vent|Barriers|Barriers|Stockpile|Stockpil")
    assert "Did you mean &#x27;Stockpile" in cities.form.markup
    die = "Vent | Vent | Barriers | Barriers | Stockpile | Stockpile"
    type_in(cities, die=die)
    cities.form.press("keep")
    assert bench.rules == RULES.with_city(
        "Ashfall",
        die=die,
        abilities=["When damaged: Charge 1"],
        unique_faces={"Vent": "Range 1, 2 Damage"},
    )
    cities.form.press("copy")
    cities.form.press("keep")
    type_in(cities, name="Cinder")
    cities.form.press("rename")
    assert list(bench.rules.cities)[-2:] == ["Ashfall", "Cinder"]
    for _ in range(2):
        cities.form.press("remove:Cinder")
    assert list(bench.rules.cities) == [*RULES.cities, "Ashfall"]


def test_every_shipped_city_is_kept_unchanged_by_its_own_form(forge, bench):
    for name in Ruleset.shipped():
        forge.bar.fill("rules", name)
        for city in bench.rules.cities:
            forge.cities.open(city)
            assert forge.cities.with_card(bench.rules, city) == Ruleset.load(name)


def test_an_edit_that_reaches_another_city_says_so(forge):
    forge.cities.form.press("copy")
    type_in(forge.cities, face_0="Charge 9")
    assert f"for {next(iter(RULES.cities))} too" in forge.cities.form.markup


def test_every_setting_is_shown_and_reads_back_as_it_is_shown(forge, bench):
    for name, value in RULES.settings:
        assert escape(Settings.model_fields[name].description) in forge.settings.view.markup
        forge.settings.view.fill(name, as_typed(value))
    assert bench.rules == RULES
    typed = {"dice_cap": "9", "upgrade_cost": "Never", "starting_dice": "[2] [3]"}
    for name, text in typed.items():
        forge.settings.view.fill(name, text)
    assert bench.rules == RULES.change(dice_cap=9, upgrade_cost="never", starting_dice=[2, 3])
    with pytest.raises(CityscapeError, match="dice_cap"):
        forge.settings.view.fill("dice_cap", "")


def test_one_change_is_reverted_and_a_double_click_reverts_no_other(forge, bench):
    bench.use_rules(RULES.change(dice_cap=9, rerolls=5))
    for _ in range(2):
        forge.changes.view.press("revert:setting::rerolls")
    assert bench.rules == RULES.change(dice_cap=9)
    assert "1 change from" in forge.changes.view.markup


def test_changes_are_listed_and_reverted_against_the_chosen_ruleset(forge, bench):
    forge.bar.fill("rules", "playtest-6")
    assert "A cap of 6" in forge.variants.note.value
    forge.changes.view.fill("base", "playtest-5")
    assert "<del>chosen</del><ins>lowest</ins>" in forge.changes.view.markup
    assert "<ins><b>+1 dice cap</b>; End of turn" in forge.changes.view.markup
    forge.changes.view.press("revert:setting::damage_order")
    assert bench.rules == Ruleset.load("playtest-6").change(damage_order="chosen")
    assert "A cap of 6" not in forge.variants.note.value
    forge.changes.view.fill("base", "no such ruleset")
    assert 'data-value="playtest-5"' in forge.changes.view.markup


def test_a_bad_sheet_names_its_row_and_changes_nothing(forge, bench):
    with pytest.raises(CityscapeError, match=r"(?i)mine\.csv.*row 3.*damge"):
        forge.files.open_sheet("mine.csv", b"name,text\nA,Charge 1\nB,3 damge\n")
    assert bench.rules == RULES
    forge.files.open_sheet("mine.csv", b"name,text\nA,Charge 1\nBarriers,9 armor\n")
    assert forge.files.note.value == "Read: 1 new, 1 changed"
    forge.files.open_sheet("mine.csv", b"name,text,cost\nA,Charge 2,1\n")
    assert forge.files.remark.value.startswith("Not read: 'cost'.")
    bench.use_rules(RULES)
    assert forge.files.remark.value == ""


def test_a_face_is_printed_without_being_kept(forge, bench):
    sent = io.BytesIO()
    forge.files.downloads["face"].send = lambda _name, content, _mime: sent.write(content)
    forge.files.send_print("face")
    assert sent.getvalue().startswith(b"%PDF")
    assert bench.rules == RULES


def test_every_phrase_of_the_vocabulary_is_understood():
    for phrases in (words.FOR_FACES | words.FOR_CITIES).values():
        assert all(words.meaning(phrase) for phrase in phrases)


def test_names_with_markup_stay_text(forge, bench):
    type_in(forge.faces, name=MARKUP, text=MARKUP)
    views = [forge.faces.form.markup]
    type_in(forge.faces, text="Charge 1")
    forge.trial.sides.press("side:1")
    type_in(forge.cities, name=MARKUP, level=MARKUP, title_0=f"{MARKUP} 2", face_0="Charge 2")
    views.append(forge.cities.form.markup)
    forge.cities.form.press("keep")
    parts = [forge.faces.form, forge.faces.shelf, forge.cities.form, forge.cities.shelf]
    views += [part.markup for part in (*parts, forge.trial.sides, forge.changes.view)]
    for markup in (*views, forge.cities.card.markup):
        assert "&lt;img" in markup
        assert "<img" not in markup


def test_among_very_many_faces_any_can_be_found(forge, bench):
    editor = Editor(bench, Banner())
    rows = "".join(f"Face {n},Charge {n % 9 + 1}\n" for n in range(400))
    forge.files.open_sheet("many.csv", f"name,text\n{rows}".encode())
    for view in (editor.view, forge.faces.shelf):
        assert "Face 399" not in view.markup
        assert "more. Search for them." in view.markup
        view.fill("search", "face399")
        assert "Face 399" in view.markup


@pytest.mark.parametrize(
    "edit",
    [
        lambda: RULES.change(dice_cap=9),
        lambda: RULES.change(seats=3),
        lambda: RULES.rename_city("Aeres", "Zephyr"),
        lambda: RULES.without_city("Aeres"),
        lambda: RULES.without_face("Highrise"),
    ],
)
def test_a_game_under_other_rules_says_so_and_restarts_in_one_click(bench, edit):
    table = PlaytestTable(LineUp.opening(RULES))
    table.play_die("Aeres", bench.die, RULES)
    offer = DieOffer(bench, table, Banner())
    assert "restart" not in offer.view.markup
    bench.use_rules(edit())
    assert "Rules differ: restart" in offer.view.markup
    offer.act("restart", "")
    assert table.game.rules == bench.rules
    assert table.timeline.game.seats() == bench.rules.settings.seats
    assert "restart" not in offer.view.markup


def test_a_face_that_the_ruleset_lacks_is_named_until_its_stand_in_is_kept(forge, bench):
    bench.use_rules(RULES.without_face("Highrise"))
    assert "no Highrise. Other faces stand in on the die (side 2)." in forge.stand_ins.markup
    forge.stand_ins.press("keep")
    die = bench.die
    bench.use_rules(RULES)
    assert (bench.die, forge.stand_ins.layout.display) == (die, "none")


@pytest.mark.parametrize("text", ["Move 1", "Move 2"])
def test_a_unique_face_that_is_renamed_on_its_city_stays_on_every_die(forge, bench, text):
    die = "Vent | Vent | Barriers | Barriers | Stockpile | Stockpile"
    bench.use_rules(RULES.with_city("Ash", die=die, unique_faces={"Vent": "Move 1"}))
    bench.upgrade(1, "Vent")
    bench.pin()
    forge.cities.shelf.press("open:Ash")
    type_in(forge.cities, title_0="Flue", face_0=text)
    forge.cities.form.press("keep")
    assert "Vent" not in bench.rules.faces
    for each in (bench.die.sides, bench.pinned[0].sides, bench.rules.city("Ash").die):
        assert (each[0].face.name, each[0].face.text) == ("Flue", text)


@pytest.mark.parametrize(("table", "field"), [("faces", "text"), ("cities", "ability_0")])
def test_the_form_follows_an_undone_rename_and_makes_no_duplicate(forge, bench, table, field):
    bench.use_rules(RULES.with_face("Mine", "Move 1").copy_city("Aeres", "Mine"))
    editor, names = getattr(forge, table), list(getattr(bench.rules, table))
    editor.shelf.press("open:Mine")
    type_in(editor, name="Ours", **{field: "Move 2" if table == "faces" else "+1 Range"})
    editor.form.press("rename")
    for step, name in ((bench.undo, "Mine"), (bench.redo, "Ours"), (bench.undo, "Mine")):
        step()
        assert editor.typed["name"] == name
    type_in(editor, **{field: "Move 3" if table == "faces" else "+2 Range"})
    editor.form.press("keep")
    assert list(getattr(bench.rules, table)) == names


@pytest.mark.parametrize("name", ["barrier", "BARRIERS", " Bar riers"])
def test_only_replace_puts_a_new_face_over_one_of_the_same_name(forge, bench, name):
    type_in(forge.faces, name=name, text="9 damage range 1")
    for form, key in ((forge.trial.sides, "side:1"), (forge.faces.form, "keep")):
        with pytest.raises(CityscapeError, match="already a name of the face Barriers"):
            form.press(key)
    assert bench.rules == RULES
    forge.faces.form.press("replace:Barriers")
    assert bench.rules.face("Barriers").text == "Range 1, 9 Damage"


@pytest.mark.parametrize(
    "fields", [{"name": "cassandra"}, {"name": "Ash", "title_0": "barrier", "face_0": "Move 1"}]
)
def test_a_new_city_overwrites_neither_a_city_nor_a_face(forge, bench, fields):
    forge.cities.shelf.press("new")
    type_in(forge.cities, **fields)
    with pytest.raises(CityscapeError, match="already a name of"):
        forge.cities.form.press("keep")
    assert bench.rules == RULES


def test_no_draft_is_lost_to_another_new_card_a_copy_or_another_ruleset(forge, bench):
    faces = forge.faces
    type_in(faces, name="Zap", text="2 armor")
    faces.shelf.press("new")
    type_in(faces, name="Zip")
    faces.shelf.press("open:Pave")
    faces.form.press("copy")
    faces.shelf.press("open:Evict")
    type_in(faces, text="Move 9")
    bench.switch("playtest-1")
    drafts = []
    for key in re.findall(
        r'data-key="([^"]*)"[^>]*><span>[^<]*</span><small>not kept', faces.shelf.markup
    ):
        faces.shelf.press(key)
        drafts.append(tuple(faces.typed.values()))
    pave = RULES.face("Pave").text
    assert drafts == [("Zap", "2 armor"), ("Zip", ""), ("Pave 2", pave), ("Evict", "Move 9")]


def test_keeping_a_citys_draft_undoes_no_later_edit_of_its_face(forge, bench):
    type_in(forge.cities, level="Fiendish")
    forge.faces.shelf.press("open:Pathfind")
    type_in(forge.faces, text="Move 9")
    forge.faces.form.press("keep")
    forge.cities.form.press("keep")
    edited = RULES.with_face("Pathfind", "Move 9")
    assert bench.rules == edited.with_city("Ericston", level="Fiendish")


@pytest.mark.parametrize("what", ["Zap", "Ericston", "dice_cap", "flower"])
def test_no_file_is_made_while_an_entry_is_not_kept(forge, bench, what):
    maps = MapsPanel(bench, Banner())
    maps.many.runner.cancel()
    enter, discard = {
        "Zap": (lambda: type_in(forge.faces, name="Zap"), forge.faces.form),
        "Ericston": (lambda: type_in(forge.cities, level="Hard"), forge.cities.form),
        "dice_cap": (lambda: forge.settings.view.fill("dice_cap", "0"), forge.settings.view),
        "flower": (lambda: setattr(maps.layouts.name, "value", "flower"), maps.layouts),
    }[what]
    Banner().guard(enter)()
    sheet, printout = partial(forge.files.send_sheet, "csv"), partial(forge.files.send_print, "all")
    for make in (forge.variants.save, forge.variants.download, maps.files.save, sheet, printout):
        with pytest.raises(CityscapeError, match=f"^Not .*{what}"):
            make()
    assert list(bench.folder.iterdir()) == []
    discard.press("discard:dice_cap" if what == "dice_cap" else "discard")
    forge.variants.save()
    assert "Saved as" in forge.variants.note.value


def rulesets(forge):
    forge.bar.draw()
    listed = dict(re.findall(r'<option value="([^"]*)">([^<]*)', forge.bar.markup))
    return {label: key for key, label in listed.items() if key not in Ruleset.shipped()}


def test_the_menu_lists_the_folders_variants_and_nothing_else(forge, bench):
    bench.use_rules(RULES.change(dice_cap=9))
    forge.variants.save()
    assert 'data-value="file:my-rules.toml"' in forge.bar.markup
    variant = 'extends = "latest"'
    for name, text in {
        "By hand.v2.TOML": variant,
        "cut.toml": 'extends = "rule',
        "idea.ipynb": "{}",
        "idea.rules.toml": variant,
        "battle.toml": 'game = "city-battle"',
        "scenario.toml": "seed = 1",
    }.items():
        (bench.folder / name).write_text(text)
    (bench.folder / "folder.toml").mkdir()
    listed = rulesets(forge)
    assert list(listed) == ["By hand.v2", "cut", "my-rules"]
    with pytest.raises(CityscapeError, match=r"cut\.toml, line 1"):
        forge.bar.fill("rules", listed["cut"])
    forge.bar.fill("rules", listed["By hand.v2"])
    assert (bench.rules, forge.variants.name.value) == (Ruleset.load("latest"), "By hand.v2")
    assert rulesets(forge) == listed


def test_unsaved_rules_stay_in_the_menu_while_another_ruleset_is_looked_at(forge, bench):
    bench.use_rules(mine := RULES.change(dice_cap=9))
    forge.bar.fill("rules", "playtest-1")
    forge.bar.fill("rules", rulesets(forge)["rulebook (edited): dice_cap"])
    assert (bench.rules, list(rulesets(forge))) == (mine, ["rulebook (edited)"])


def test_another_ruleset_never_replaces_a_saved_variant_unasked(forge, bench):
    bench.use_rules(mine := RULES.change(dice_cap=9))
    forge.variants.save()
    forge.bar.fill("rules", "playtest-1")
    with pytest.raises(CityscapeError, match="Save again"):
        forge.variants.save()
    assert Ruleset.load(bench.folder / "my-rules.toml") == mine


def test_a_copy_of_a_variant_goes_by_its_own_files_name(forge, bench):
    RULES.change(dice_cap=9).save(bench.folder / "first.toml")
    bench.use_rules(Ruleset.load(bench.folder / "first.toml"))
    assert 'data-value="file:first.toml"' in forge.bar.markup
    forge.variants.save()
    assert Ruleset.load(bench.folder / "my-rules.toml").name == "my-rules"


def test_cards_that_are_not_kept_come_back_in_another_forge(forge, bench, tmp_path):
    type_in(forge.faces, name="Zap")
    type_in(forge.cities, ability_2="+1 Rnge")
    for opened_first in (True, False):
        other = Workbench(folder=tmp_path)
        again = ForgePanel(other, Banner()) if opened_first else None
        other.unkept.cards = bench.unkept.cards
        with pytest.raises(CityscapeError, match=r"Zap.*Ericston"):
            other.unkept.refuse("Not saved")
        again = again or ForgePanel(other, Banner())
        assert (again.faces.typed, again.cities.typed) == (forge.faces.typed, forge.cities.typed)


def test_a_faces_supply_is_typed_beside_its_text(forge, bench):
    forge.faces.open("Pave")
    type_in(forge.faces, supply="lots")
    assert "supply must be" in forge.faces.form.markup
    for typed, rules in (("2", RULES.with_face("Pave", supply=2)), ("", RULES)):
        type_in(forge.faces, supply=typed)
        forge.faces.form.press("keep")
        assert bench.rules == rules


def test_a_refused_setting_is_shown_on_its_own_page(forge, bench):
    with pytest.raises(CityscapeError, match="first_seat_dice"):
        forge.settings.view.fill("first_seat_dice", "7")
    assert "<section hidden><h2>The end" in forge.settings.view.markup
    (entry,) = forge.settings._unkept()
    entry.show()
    assert "<section><h2>The end" in forge.settings.view.markup

"""A card keeps the words that it was typed in, and only its meaning is a rule."""

import pickle

import pytest

from cityscape import Playtest, Ruleset
from cityscape.errors import CityscapeError
from cityscape.rules.printing.reminders import new_terms
from cityscape.rules.printing.screen import city_card_svg, face_svg, type_size

RULES = Ruleset.load()
SHOT = "Deal 3 damage at range 1-3"
TAX = "Range 1-2, 1 Damage per Development you own"
TAX_AGAIN = "Range 1-2, 1 Damage for each Development you own"
CITY = "Whenever you deal unblocked Damage, Charge 1. You cannot be Pushed."
MINE = RULES.with_face("Open Fire", SHOT).with_face("Tax", TAX).with_city("Aeres", abilities=CITY)


def wordings(rules):
    faces = [rules.face(name).wording for name in ("Open Fire", "Tax")]
    return [*faces, " ".join(it.wording for it in rules.city("Aeres").abilities)]


def through_a_file(rules, folder):
    rules.save(folder / "mine.toml")
    return Ruleset.load(folder / "mine.toml")


@pytest.mark.parametrize(
    "journey",
    [
        through_a_file,
        lambda rules, _: Ruleset.from_data(rules.to_data()),
        lambda rules, _: pickle.loads(pickle.dumps(rules)),
        lambda rules, _: Playtest.from_toml(Playtest(rules=rules).to_toml()).rules,
        lambda rules, _: RULES.with_city("Aeres", abilities=CITY).with_sheet(rules.faces_sheet()),
        lambda rules, _: RULES.change(dice_cap=5).change(rules.diff()),
        lambda rules, _: rules.change(RULES.change(dice_cap=5).diff()),
        lambda rules, _: (more := rules.with_face("Nap", "No effect")).revert(more.diff(rules)[0]),
    ],
)
def test_the_wording_survives(journey, tmp_path):
    assert wordings(journey(MINE, tmp_path)) == [SHOT, TAX, CITY]


def test_a_rewording_is_saved_but_changes_no_rule(tmp_path):
    again = MINE.with_face("Tax", TAX_AGAIN).with_face("Open Fire", "Range 1-3, 3 Damage")
    assert again == MINE
    assert not again.diff(MINE)
    assert again._as_played() == MINE._as_played()
    assert through_a_file(again, tmp_path).face("Tax").wording == TAX_AGAIN
    assert MINE.with_face("Tax", TAX.replace("1 Damage", "2 Damage")) != MINE


def test_a_rewording_does_not_overrule_a_change_in_a_merge():
    stronger = RULES.with_face("Open Fire", "Range 1-3, 4 Damage")
    assert stronger.change(MINE.diff()).face("Open Fire") == stronger.face("Open Fire")


def test_text_stays_the_notation_and_the_wording_prints():
    assert MINE.face("Open Fire").text == "Range 1-3, 3 Damage"
    assert "Deal 3 damage" in face_svg(MINE.face("Open Fire")).split("</g>")[0].split("<g", 1)[1]
    assert "Whenever you deal" in city_card_svg(MINE.city("Aeres"), MINE)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("Range 1-3, 4 Damage", 1),
        ("Range 3, 4 dmg", 1),
        (SHOT, 2),
        (TAX, 2),
        ("Range 2-4, Pull a City", 2),
    ],
)
def test_only_text_that_the_first_release_surely_reads_is_saved_as_format_1(text, format):
    rules = RULES.with_face("New", text)
    assert rules.to_data()["format"] == format
    assert rules.to_toml().startswith(f"format = {format}\n")


def test_a_sheet_takes_a_new_wording_but_not_the_bare_notation(tmp_path):
    sheet = tmp_path / "faces.csv"
    sheet.write_text("name,text\nOpen Fire,3 dmg range 1-3\n")
    RULES.save_faces(sheet)
    assert "3 dmg range 1-3" in sheet.read_text(encoding="utf-8")
    MINE.save_faces(sheet)
    assert SHOT in sheet.read_text(encoding="utf-8")


def test_a_text_of_several_abilities_counts_each_towards_the_limit():
    with pytest.raises(CityscapeError, match=r"22 abilities\. The limit is 20"):
        RULES.with_city("Aeres", abilities=[CITY] * 11)


def test_a_long_text_shrinks_to_fit_its_face():
    long = RULES.with_face("Long", ", ".join(["Range 1-3, 3 Damage ignoring Armor"] * 13))
    assert type_size(MINE.face("Tax")) > 5 > type_size(long.face("Long")) > 3.5


def test_a_reason_stays_with_a_reworded_card():
    again = MINE.with_reason("Tax", "It rewards building.").with_face("Tax", TAX_AGAIN)
    assert (again.reasons["Tax"], again.earlier_reasons) == ("It rewards building.", {})


def test_the_reminder_explains_just_the_new_terms_that_the_cards_use():
    def terms(rules):
        return [term for term, _ in new_terms(card for _, card in rules._draft.cards())]

    assert terms(RULES) == []
    assert terms(MINE) == ["Cannot be Pushed", "Damage dealt or taken", "Whenever"]
    hook = RULES.with_face("Hook", "If you were attacked last turn, Range 2-4, Pull a City")
    assert terms(hook) == ["Attack", "Last turn", "Pull"]


def test_a_name_that_would_make_the_wording_unreadable_is_refused():
    rules = RULES.with_face("Doomsday", "Once per game: Range 1-5, 8 Damage")
    with pytest.raises(CityscapeError, match="could be the face's name"):
        rules.rename_face("Doomsday", "Once per game")

import pytest

from cityscape import CityscapeError, Maps, Ruleset
from cityscape.board import editing
from cityscape.rules import Region

RULES = Ruleset.load()
STRIP = RULES.layout("strip")


@pytest.mark.parametrize(
    ("region", "found"),
    [
        ("5 M 1 2 L 3 4", []),
        ("5 M 1 2 3 4 L", ["its obstacles touch"]),
        ("M 5 1 2 L 3 4", ["its obstacles touch"]),
        ("5 M 1 2 M 3 4", ["it has 2 Mountains and 0 Lakes, not one of each"]),
        ("5 M 5 2 L 3 4", ["it repeats the 5"]),
    ],
)
def test_the_rulebooks_habits_are_only_warnings(region, found):
    assert editing.departures(Region.parse(region), RULES._legend) == found
    maps = Maps(RULES.with_regions([*RULES.regions, region]))
    assert maps.warnings == [f"Region 8: {cause}." for cause in found]
    assert len(maps.many(3)) == 3


def test_every_free_place_can_be_taken_and_brings_a_region_if_none_is_spare():
    assert len(editing.free_places(RULES.layout("flower"))) == 12
    for centre in editing.free_places(STRIP):
        rules = editing.add_place(RULES, STRIP, centre)
        assert rules.layout("strip").centres == (*STRIP.centres, centre)
        assert len(rules.regions) == 8
        assert editing.habits(rules) == []


def test_removing_a_place_keeps_the_starts_where_they_were():
    layout = editing.remove_place(RULES, STRIP, 1).layout("strip")
    assert [layout.centres[start] for start in layout.two_starts] == [(0, 0), (9, -3)]


def test_an_edit_that_cannot_be_played_is_refused_with_its_cause():
    with pytest.raises(CityscapeError, match="a start for 2 seats"):
        editing.remove_place(RULES, STRIP, 0)
    thin = editing.remove_place(RULES, STRIP, 1)
    with pytest.raises(CityscapeError, match="not connected"):
        editing.remove_place(thin, thin.layout("strip"), 3)
    with pytest.raises(CityscapeError, match="needs all 7 regions"):
        editing.remove_region(RULES, 0)
    with pytest.raises(CityscapeError, match="flower already"):
        editing.name_layout(RULES, STRIP, "Flower", RULES)


def test_naming_an_edited_layout_leaves_the_original_as_it_was():
    rules = editing.remove_place(RULES, STRIP, 1)
    for name in ("notch", "bay"):
        rules = editing.name_layout(rules, Maps(rules).layout, name, RULES)
    assert list(rules.layouts) == [*RULES.layouts, "bay"]
    assert rules.layout("strip") == STRIP
    assert len(Maps(rules).layout.centres) == 6


def test_naming_a_layout_that_two_and_three_seats_share_moves_both():
    rules = RULES.with_layout("strip", three_starts=[0, 3, 5]).change(three_player_layout="strip")
    rules = editing.name_layout(rules, rules.layout("strip"), "both", RULES)
    assert [Maps(rules, seats=seats).layout.name for seats in (2, 3)] == ["both", "both"]
    assert rules.layout("strip") == STRIP

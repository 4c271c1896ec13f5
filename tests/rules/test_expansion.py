"""The shipped expansion."""

from cityscape import Playtest, Ruleset

RULES = Ruleset.load("expansion")


def test_it_only_adds_to_the_rulebook_and_says_whose_it_is():
    changes = [it for it in RULES.diff() if it.kind != "regions"]
    assert {it.before for it in changes} == {None}
    kinds = [it.kind for it in changes]
    assert [kinds.count(kind) for kind in ("face", "city", "terrain")] == [27, 3, 7]
    assert "not the designer's" in RULES.description


def test_its_tiles_show_every_terrain():
    shown = "".join(map(str, RULES.regions))
    assert all(it.letter in shown for it in RULES.terrain.values())


def test_a_game_of_it_is_saved_and_replayed():
    teams = ["Mirage+Old Bastion", "Vulture Reach+Aeres"]
    game = Playtest(teams, rules=RULES, seed=4, bots="novice").forward("game")
    again = Playtest.from_toml(game.to_toml())
    assert str(again.log) == str(game.log)
    assert again.over

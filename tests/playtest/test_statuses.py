"""Statuses, used cards and past turns: in positions, on show, and as a turn ends."""

from pathlib import Path

import pytest
from support.playtest_tab import Tab

from cityscape import Playtest, Ruleset
from cityscape.effects.parts.measures import COUNTED
from cityscape.errors import CityscapeError
from cityscape.playtest.placing.deeds import PHRASES
from cityscape.playtest.stepping import timeline_of
from cityscape.table.memory import USED
from cityscape.widgets.playtest.starting.line_up import LineUp, under
from cityscape.widgets.toolkit.form import Form

SAMPLE = Path(__file__).with_name("samples") / "statuses.toml"
NAPALM = {"card": "Napalm", "by": "Sangfroid", "turns": 2}
LASTING = {
    "Burn": "Range 1-20, Target takes 1 Damage at the start of each of its next 3 turns",
    "EMP": "Range 1-20, Target cannot Move on its next turn",
    "Spikes": "Until your next turn, whenever you are attacked, deal 1 Damage to the attacker",
    "Amplifier": "The next side you resolve this turn has +2 Damage",
    "Scope": "Until the end of your next turn, you have +1 Range",
    "Feast": "Once per game: Charge 2",
}


def sample():
    return Playtest.load(SAMPLE)


def held(game):
    """Each status, with the turns from now on in which it holds."""
    position = timeline_of(game).state.position
    return [
        (
            sorted(
                (it.power.index, it.source, max(it.first, position.turn), it.last, it.stage == USED)
                for it in city.statuses
            ),
            city.deeds,
            city.past,
        )
        for city in position.cities
    ]


def test_a_scenario_sets_statuses_and_the_past_and_they_play():
    game = sample()
    assert game.failures() == []
    assert Playtest.from_toml(game.to_toml()).failures() == []
    assert Playtest.from_toml(game.to_toml()).position() == game.position()


def test_a_wrong_expectation_of_a_status_fails_in_words():
    wrong = SAMPLE.read_text().replace("turns = 1", "turns = 3")
    (failure,) = Playtest.from_toml(wrong).failures()
    assert (failure.expected, failure.found) == (
        "Napalm (3 turns left)",
        "Napalm (by Sangfroid, 1 turn left)",
    )


def test_starting_from_any_moment_loses_no_status():
    rules = Ruleset.load()
    for name, text in LASTING.items():
        rules = rules.with_face(name, text)
    teams, die, seen = ["Sangfroid", "Ericston"], " | ".join(LASTING), set()
    game = Playtest(teams, seed=2, rules=rules, dice=dict.fromkeys(teams, die), bots="random")
    for side in (1, 2, 3, 5, 4, 6, 5, 3):
        while game.phase != "Council":
            game.forward()
        game.play(f"roll {side}").play(f"resolve side {side}")
        while game.phase != "City Phase":
            game.forward()
        again = Playtest(teams, seed=2, rules=rules, position=game.position())
        assert held(again) == held(game)
        for city in game.position()["cities"].values():
            seen |= {it["card"] for key in ("statuses", "used") for it in city.get(key, ())}
    assert seen == set(LASTING)


def test_a_status_keeps_its_turns_when_the_round_is_corrected():
    game = sample().correct({"round": 7})
    assert game.position()["cities"]["Ericston"]["statuses"] == [NAPALM]
    game.correct({"cities": {"Ericston": {"statuses": []}}})
    assert "statuses: none (was Napalm (by Sangfroid, 2 turns left))" in str(game.log)


@pytest.mark.parametrize(
    ("memory", "cause"),
    [
        ({"statuses": "Open Fire"}, "no card that gives a status. Choose Napalm"),
        ({"statuses": {"card": "Napalm", "turns": 4}}, "at most 3 turns"),
        ({"statuses": {"card": "Napalm", "turns": 0}}, "has ended"),
        ({"used": "Napalm"}, "Choose Doomsday"),
        ({"last_turn": "moved 2 hexes"}, "Write it like 'took 2 Damage'"),
    ],
)
def test_an_impossible_memory_is_refused(memory, cause):
    with pytest.raises(CityscapeError, match=cause):
        sample().correct({"cities": {"Ericston": memory}})


def test_all_that_a_card_can_count_has_a_phrase():
    assert COUNTED.keys() <= PHRASES.keys()


def test_edited_rules_keep_a_status_or_say_what_became_of_it():
    game = sample()

    def refitted(rules):
        line_up, remarks = under(rules, LineUp.of(game))
        return line_up.deal().position()["cities"]["Ericston"].get("statuses"), " ".join(remarks)

    assert refitted(game.rules.change(dice_cap=5)) == ([NAPALM], "")
    brief = game.rules.with_face("Napalm", LASTING["EMP"])
    assert refitted(brief) == (
        [NAPALM | {"turns": 1}],
        "Napalm’s status now lasts during its next turn.",
    )
    statuses, remarks = refitted(game.rules.with_face("Napalm", "Charge 1"))
    assert statuses is None
    assert "Ericston has Napalm is forgotten" in remarks


def test_abilities_and_statuses_are_on_every_display():
    game, tab = sample(), Tab()
    tab.panel.game = game
    for shown in (str(game), game._repr_svg_(), tab.markup):
        for words in ("Develop costs 2", "Napalm from Sangfroid", "Doomsday used", "took 2 Damage"):
            assert words in shown
    statuses = game.compare("main", "spent").to_frame().loc["Ericston: statuses"]
    assert "next 2 turns" in statuses["spent"]
    assert "next 2 turns" not in statuses["main"]


def test_the_set_up_form_adds_and_removes_statuses():
    tab = Tab()
    tab.panel.game = sample()
    tab.control("Set up…").click()
    form = next(it for it in tab.widgets(Form) if "Statuses" in it.markup)
    form.fill("add", "statuses:0")
    tab.click("Remove Sangfroid: Doomsday")
    tab.click('"start"')
    cities = tab.panel.game.position()["cities"]
    assert cities["Sangfroid"]["statuses"] == [{"card": "Napalm", "by": "Ericston", "turns": 3}]
    assert "used" not in cities["Sangfroid"]
    assert cities["Ericston"]["statuses"] == [NAPALM]


def afloat(dice):
    cities = {"Aeres": {"generator": dice}}
    return Playtest(["Aeres", "Ericston"], position={"phase": "City Phase", "cities": cities})


def test_an_end_turn_that_kills_is_asked_about_once():
    assert "Warning" not in str(afloat([1]))
    tab, game = Tab(), afloat([])
    assert "Warning: Aeres will perish if the turn ends now." in str(game)
    assert "Aeres will perish" in game._repr_svg_()
    tab.panel.game = game
    tab.click("(?i)end turn")
    assert not game.over
    tab.click('"all@')
    tab.click("(?i)end turn")
    tab.click('"anyway:')
    assert game.city("Aeres").perished


def test_a_status_that_kills_as_the_next_turn_begins_is_warned_of():
    game = sample().correct({"phase": "City Phase", "cities": {"Ericston": {"generator": []}}})
    assert "Ericston will perish" in str(game)

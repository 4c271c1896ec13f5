"""Two games that differ only in one seat's secrets must look alike to everybody else."""

from collections import Counter

import pytest
from support.conformance import walk

from cityscape import Match
from cityscape.games import Design
from cityscape.games.battleground_tactics import DeckBot
from cityscape.play.loop import ask
from cityscape.play.luck import Luck
from cityscape.playtest.stepping import timeline_of
from cityscape.widgets.games import markup
from cityscape.widgets.games.model import MatchTable

GAME = Design.load("battleground-tactics")
GUNS = ["Assault"] * 3 + ["Shotgun"] * 3 + ["Sniper"] * 3 + ["Colt Lady"]
HELPERS = ["Medic"] * 3 + ["Stunner"] * 3 + ["Demo'Man"] * 3 + ["Assault"]
WATCHERS = ["Pick " + name for name in GUNS]

# The same first round in two orders, and then different calls and placements.
ONE = [
    *(f"Pick {name}" for name in GUNS),
    *("Assault A front", "Cover A front", "Use Walkie", "Ready", "Call Air Strike"),
    *("Assault A back", "Ready"),
    *("Shotgun B front", "Ready"),
]
OTHER = [
    *(f"Pick {name}" for name in HELPERS),
    *("Use Walkie", "Cover A front", "Assault A front", "Ready", "Call Pack of Dogs"),
    *("Assault A back", "Ready"),
    *("Medic C back", "Stunner A front", "Dogs B back", "Mine C front", "Smoke B", "Ready"),
]


def twins(number):
    """Both games, each time that Player 2 is to move. With ``number`` 1, Player 2 starts."""
    matches, scripts = [Match(GAME, number=number) for _ in range(2)], [[*ONE], [*OTHER]]
    for text in [*WATCHERS, *["Sniper C front", "Ready"] * 3]:
        for match, script in zip(matches, scripts, strict=True):
            while timeline_of(match).state.to_move == 0:
                match.play(script.pop(0))
        yield matches
        for match in matches:
            match.play(text)


def last_twins():
    """In round 3, with Player 1's cards behind the screen."""
    return next(matches for matches in twins(0) if matches[0].round == 3)


def appearance(state, seat):
    view = state.view(seat)
    drawing = view.draw(None if seat < 0 else seat)
    public = {name: it for name, it in vars(view).items() if name not in ("sides", "_result")}
    return view.key(), public, view.facts(), view.scores(), drawing.to_svg(""), drawing.spots


@pytest.mark.parametrize("number", [0, 1])
def test_views_drawings_logs_and_options_tell_nothing(number):
    for one, other in twins(number):
        states = timeline_of(one).state, timeline_of(other).state
        for seat, name in ((1, "Player 2"), (-1, None)):
            assert appearance(states[0], seat) == appearance(states[1], seat)
            assert one.log_for(name) == other.log_for(name)
            assert one.picture(name).to_svg("") == other.picture(name).to_svg("")
        assert one.legal() == other.legal()
    assert one.log_for("Player 1") != other.log_for("Player 1")
    assert (len(one.log) != len(other.log)) == (number == 0)


@pytest.mark.parametrize("name", GAME.bots())
def test_a_bot_chooses_alike_whatever_is_hidden(name):
    for step, matches in enumerate(twins(0)):
        if step > 8:
            states = [timeline_of(match).state for match in matches]
            bot = GAME.bots()[name]()
            one, other = (ask(bot, it, it.legal_actions(), Luck(step).bot(1)) for it in states)
            assert one == other


@pytest.mark.parametrize("seed", range(2))
def test_any_secrets_that_fit_a_view_give_that_view(seed):
    rng, differed = Luck(seed).deal(0), 0
    for step, state in enumerate(walk(GAME, Luck(seed, seed))):
        if step % 2:
            continue
        seat = step % 3 - 1
        twin = state.view(seat).sample(rng)
        differed += twin.key() != state.key()
        assert appearance(twin, seat) == appearance(state, seat)
        for side in twin.sides:
            assert max(Counter(side.deck()).values(), default=0) <= 3
            assert "?" not in side.deck() + list(side.called)
    assert differed > 20


def test_a_view_holds_no_trace_of_a_hidden_card():
    _, match = last_twins()
    view = timeline_of(match).state.view(1)
    held = repr({name: it for name, it in vars(view).items() if name != "design"})
    log = repr(match.log_for("Player 2")) + match.picture("Player 2").to_svg("")
    for secret in ("Medic", "Stunner", "Demo", "Dogs"):
        assert secret in repr(match.position())
        assert secret not in held + log


def test_showing_a_class_twice_does_not_tell_whether_it_is_the_same_card():
    match, _ = last_twins()
    assert timeline_of(match).state.view(1).facts()["seen"][0] == ["Assault 4"]


def test_a_fixed_deck_is_no_part_of_the_design_that_the_opponent_sees():
    matches = [
        Match(GAME, bots={"Player 1": DeckBot(Counter(deck))}).forward("choice")
        for deck in (GUNS, HELPERS)
    ]
    one, other = (timeline_of(match).state.view(1) for match in matches)
    assert one.design == other.design == GAME
    assert one.key() == other.key()
    assert matches[0].position()["deck"] != matches[1].position()["deck"]


def test_the_dashboard_shows_alike_and_does_not_pause_between_secret_moves():
    matches = last_twins()
    pages = []
    for match in matches:
        match.back("turn").set_player("Player 1", "heuristic")
        table = MatchTable(match)
        table.tick()
        assert table.waiting
        pages.append(markup.play_page(table))
    assert matches[0].position()["placed"] != matches[1].position()["placed"]
    assert pages[0] == pages[1]

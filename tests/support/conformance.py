"""What the protocol promises of any game. A new game's tests call `check_game` on it."""

from cityscape.bots.random_bot import RandomBot
from cityscape.play.loop import play_out, roll
from cityscape.play.parsing import parse_action
from cityscape.play.protocol import CHANCE, NOBODY, OVER
from cityscape.play.timeline import Timeline


def walk(game, luck):
    """Each state of a random game, the last one too. It is one object, played on in place."""
    state, rng = game.start(luck), luck.bot(0)
    while True:
        yield state
        if state.actor() == OVER:
            return
        chance = state.actor() == CHANCE
        state.apply(roll(state, rng) if chance else rng.choice(state.legal_actions()))


def check_game(game, luck):
    """Hold one game, dealt by ``luck``, to the whole protocol."""
    rng, turn = luck.deal(99), None
    for state in walk(game, luck):
        assert turn is None or state.turn() >= turn
        turn = state.turn()
        if state.actor() != OVER:
            key = state.key()  # Keys are the dearest part of the check, so each is made once.
            _check_actions(state, key, rng)
            _check_decider(game, state)
            _check_views(game, state, key, rng)
    _check_result(game, state)
    _check_timeline_replays_the_loop(game, luck)


def check_spots(design, luck, every=1):
    """Each spot of a move must be on the board that its mover sees."""
    for step, state in enumerate(walk(design, luck)):
        if state.actor() >= 0 and step % every == 0:
            drawn = state.view(state.actor()).draw(state.actor()).spots
            assert {it for move in state.legal_moves() for it in state.spots(move)} <= set(drawn)
    assert state.view(-1).draw(None).to_svg("The end").startswith("<svg")


def _check_actions(state, key, rng):
    actions = list(state.legal_actions())
    texts = [state.describe(action) for action in actions]
    assert len(set(texts)) == len(set(actions)) == len(actions) > 0, texts
    for action in actions:
        state.clone().apply(action)
    action = rng.choice(actions)
    assert state.describe(action) in state.spellings(action)
    assert parse_action(state, state.describe(action)) == action
    assert parse_action(state, state.describe(action).upper()) == action
    silent, told = state.clone(), state.clone()
    assert hash(silent.key()) == hash(key)
    silent.apply(action)
    assert all(isinstance(line, str) and line for line in told.narrate(action))
    assert silent.key() == told.key() != key
    assert (state.key(), state.legal_actions()) == (key, actions), "a clone changed its original"


def _check_decider(game, state):
    if state.actor() == CHANCE:
        assert [action for action, _ in state.chances()] == state.legal_actions()
        assert sum(chance for _, chance in state.chances()) == 1
        assert all(chance > 0 for _, chance in state.chances())
        assert state.stream() >= 0
        return
    assert state.actor() in range(game.seats())
    players = game.players(state)
    for player in map(state.player, state.legal_actions()):
        assert player == NOBODY or players[player][1] == state.actor()


def _check_views(game, state, key, rng):
    for seat in range(game.seats()):
        view = state.view(seat)
        guess = view.sample(rng)
        assert guess is not view
        assert guess.view(seat).key() == (key if view is state else view.key())
        if seat == state.actor():
            assert view.legal_actions() == guess.legal_actions() == state.legal_actions()


def _check_result(game, state):
    result = state.result()
    assert state.legal_actions() == []
    assert result.winner in (NOBODY, *range(game.seats()))
    assert len(result.scores) == game.seats()
    assert result.ending
    assert not (result.timeout and result.winner != NOBODY)


def _check_timeline_replays_the_loop(game, luck):
    state = game.start(luck)
    steps = play_out(state, [RandomBot()] * game.seats(), luck)
    timeline = Timeline(game, luck)
    timeline.forward("game", RandomBot())
    assert timeline.state.key() == state.key()
    before = [step.state for step in timeline.past()[:-1]]
    assert steps == sum(s.actor() == CHANCE or len(s.legal_actions()) > 1 for s in before)

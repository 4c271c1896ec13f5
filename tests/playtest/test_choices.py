from cityscape.bots.names import make_bot
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE
from cityscape.playtest.choices import choices_of
from cityscape.playtest.summary import initials
from cityscape.rules import Ruleset
from cityscape.table import generator


def test_a_payment_shows_what_it_leaves():
    state = Cityscape("rulebook", ["Sangfroid", "Aeres"]).start(Luck(1))
    while not (develop := [a for a in state.legal_actions() if "Develop" in state.describe(a)]):
        state.apply(state.legal_actions()[0])
    state.position.cities[0].dice = generator.of([4, 2, 1])
    assert choices_of(state, develop)[0].note == "Spend 3"
    state.apply(develop[0])
    assert {c.leaves for c in choices_of(state, state.legal_actions())} == {(2, 1, 1), (4,)}


def test_a_choice_lies_on_the_hex_that_its_text_names():
    marks = set()
    bot = make_bot("heuristic")
    for seed in range(6):
        luck = Luck(seed)
        state = Cityscape("rulebook", ["Nautingham+Aeres", "The Cassandra+Ericston"]).start(luck)
        rng, position = luck.bot(0), state.position
        while actions := state.legal_actions():
            for choice in choices_of(state, actions):
                if choice.hex is not None:
                    city = position.city_at(choice.hex)
                    named = position.grid.names[choice.hex] in choice.text.split()
                    assert named or city.rules.name in choice.label
                    marks.add(choice.mark)
            at_random = seed % 2 or state.actor() == CHANCE
            state.apply(rng.choice(actions) if at_random else bot.choose(state, actions, rng))
    assert marks >= {"Start", "Survey", "Move", "Develop", "Ram", "Track", "Attack"}


def test_cities_with_like_names_get_different_letters():
    rules = Ruleset.load().with_city("Erin", die="Ericston")
    state = Cityscape(rules, ["Ericston+Erin", "The Cassandra"]).start(Luck(1))
    assert initials(state.position) == ["Er", "Ei", "Ca"]

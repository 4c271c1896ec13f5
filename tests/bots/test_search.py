from support.table import Table

from cityscape import simulate
from cityscape.bots.guide import CityscapeGuide
from cityscape.bots.random_bot import RandomBot
from cityscape.bots.search import Guide, SearchBot
from cityscape.engine.game import Cityscape
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck


def first_turns(budget, rolls):
    """The position after two turns of search, with the same whims whatever the rolls."""
    luck = Luck(3)
    state, bot = Cityscape().start(luck), SearchBot(budget, CityscapeGuide())
    play_out(state, [bot, bot], rolls or luck, 2)
    return state.key()


def test_a_seed_reproduces_its_play():
    assert first_turns(100, None) == first_turns(100, None)
    assert first_turns(100, None) != first_turns(100, Luck(4))


def test_thinking_leaves_the_game_as_it_was():
    table = Table("Red E4 [6][5][4]", "Blue E6", loose={"F4": 5}).city_phase()
    before, actions = table.state.key(), list(table.state.legal_actions())
    assert SearchBot(200, CityscapeGuide()).choose(table.state, actions, Luck(0).bot(0)) in actions
    assert table.state.key() == before


def test_it_finds_the_winning_shot_that_its_policy_would_miss():
    table = Table("Red E4", "Blue E5 [1] + Teal E3 [6][6]", developed={"Red": "A4 A5 B3"})
    state = table.roll("Open Fire").state
    bot = SearchBot(3000, Guide(RandomBot()))
    picks = {bot.choose(state, state.legal_actions(), Luck(n).bot(0)) for n in range(6)}
    assert ["Blue" in state.describe(pick) for pick in picks] == [True]


def test_with_no_knowledge_of_the_game_it_beats_random():
    assert simulate(bots=[SearchBot(300), "random"], games=12, jobs=1).wins[0] >= 10

import codecs
import re
from pathlib import Path

import pytest

from cityscape import CityscapeError, Playtest, Ruleset
from cityscape.bots.random_bot import RandomBot
from cityscape.errors import FileError
from cityscape.play.script import LARGEST_FILE, MOST_BRANCHES, MOST_STEPS
from cityscape.playtest.expectations import count_expectations, refuse_misspelt
from cityscape.playtest.stepping import timeline_of

SAMPLES = Path(__file__).parent / "samples"
WRITTEN = (SAMPLES / "format-1-written.toml").read_text()
SAVED = (SAMPLES / "format-1-saved.toml").read_text(encoding="utf-8")
DUEL = f'teams = ["Sangfroid", "Ericston"]\nmap = {Playtest.load("quickstart").map}\n'


def played(text):
    return Playtest.from_toml(DUEL + text, "duel.toml").go_to()


@pytest.mark.parametrize("name", Playtest.scenarios())
def test_a_shipped_scenario_meets_its_expectations(name):
    game = Playtest.load(name)
    assert (game.title, len(game.log)) == (Playtest.scenarios()[name], 0)
    assert game.description
    assert all(end.expectations for end in game.branches.values())
    again = Playtest.from_toml(game.to_toml())
    assert game.failures() == again.failures() == []
    assert count_expectations(timeline_of(again)) == count_expectations(timeline_of(game)) > 0
    assert again.to_toml() == game.to_toml()


def test_steps_may_be_told_as_sentences():
    told = WRITTEN.replace("Sangfroid: roll ", "Sangfroid rolls ").replace("Develop ", "Develops ")
    assert told != WRITTEN
    assert Playtest.from_toml(told).go_to().log == Playtest.from_toml(WRITTEN).go_to().log


@pytest.mark.parametrize("seed", range(6))
def test_no_real_action_is_taken_for_a_misspelt_one(seed):
    game = Playtest(seed=seed, bots="random").forward("game")
    refuse_misspelt(game.rules, "Evict Pushes")
    for text in {entry.action for entry in game.log}:
        refuse_misspelt(game.rules, text)


def test_at_least_twelve_scenarios_ship():
    assert len(Playtest.scenarios()) >= 12


@pytest.mark.parametrize("text", [WRITTEN, SAVED], ids=["written", "saved"])
def test_format_1_still_reads(text):
    game = Playtest.from_toml(text)
    assert (game.failures(), count_expectations(timeline_of(game))) == ([], 5)
    assert (game.title, game.reconstructed) == ("A misplay, and another way", True)
    assert (game.players["Ericston"], game.rules.settings.dice_cap) == ("random", 5)
    assert game.go_to(branch="reroll").city("Sangfroid").armor == 3
    log = game.go_to(branch="main").log
    assert [entry.note for entry in log if entry.correction] == ["We took 3, not 4."]
    assert game.city("Sangfroid").generator == (3, 1)


@pytest.mark.parametrize("teams", [None, ["Aeres", "Sangfroid", "The Cassandra"]])
def test_a_saved_game_opens_where_it_was_left_and_plays_on_alike(teams, tmp_path):
    game = Playtest(teams, seed=5, bots="random")
    game.forward("turn").forward("turn").forward("turn").annotate('a "note"\n\xa0= \\ \U0001f3b2')
    game.go_to(5).correct({"tracks": [game.city(next(iter(game.players))).hex]}).forward("turn")
    game.name_branch("[end] é").back().back()
    game.save(tmp_path / "game.toml")
    again = Playtest.load(tmp_path / "game.toml")
    assert (again.log, again.branch, again.players) == (game.log, game.branch, game.players)
    assert again.go_to(branch="main").log == game.go_to(branch="main").log
    assert again.forward("game").log == game.forward("game").log


def test_a_saved_game_needs_neither_its_seed_nor_its_rulesets_name():
    rules = Ruleset.load().change(develop_cost=2).with_face("Barriers", "+4 Armor")
    die = "Highrise>2 | Barriers | Barriers | Stockpile | Stockpile | Fusion"
    game = Playtest(["Aeres", "Ericston"], rules=rules, dice={"Aeres": die}, bots="heuristic")
    text = game.forward("game").to_toml()
    again = Playtest.from_toml(text.replace("seed = 1\n", "seed = 99\n"))
    assert (again.seed, again.rules, again.map) == (99, rules, game.map)
    assert (again.log, again.result) == (game.log, game.result)


def test_a_users_own_bot_is_saved_as_a_person():
    game = Playtest(["Aeres", "Ericston"], bots={"Aeres": RandomBot()})
    assert set(Playtest.from_toml(game.to_toml()).players.values()) == {"person"}


def test_a_ruleset_file_is_found_beside_the_scenario(tmp_path):
    (tmp_path / "cap.toml").write_text('extends = "rulebook"\nsettings.dice_cap = 4')
    (tmp_path / "game.toml").write_text('rules = "cap.toml"')
    assert Playtest.load(tmp_path / "game.toml").rules.settings.dice_cap == 4


def test_a_roll_left_out_comes_from_the_seed():
    rolls = set()
    for seed in range(6):
        game = played(f'seed = {seed}\nsteps = ["Reroll"]\nposition.phase = "Council"')
        free = Playtest(["Sangfroid", "Ericston"], seed=seed, position={"phase": "Council"})
        assert game.log[0] == free.forward().log[0]
        rolls.add(game.log[0].action)
    assert len(rolls) > 1


# Sangfroid can do nothing but end its turn.
SPENT = """
[position]
phase = "City Phase"
cities.Sangfroid = { generator = [], done = ["Move"] }
"""


def test_a_step_belongs_to_the_next_turn_only_if_it_names_its_player():
    game = played('steps = ["Ericston: Survey rolls 2"]' + SPENT)
    assert [entry.action for entry in game.log][:2] == ["End turn", "Generate"]
    assert played('steps = ["End turn", "Survey rolls 2"]' + SPENT).log == game.log
    with pytest.raises(FileError, match="not legal in this turn"):
        played('steps = ["Survey rolls 2"]' + SPENT)
    with pytest.raises(FileError, match="not legal"):
        played('steps = ["Sangfroid: Survey rolls 2"]' + SPENT)


def test_a_choice_is_never_made_for_the_writer():
    with pytest.raises(FileError, match="Step 1: 'Ericston: roll 2' is not legal now"):
        played('steps = ["Ericston: roll 2"]\nposition.phase = "City Phase"')


@pytest.mark.parametrize(
    ("expectation", "found"),
    [
        ("round = 2", "1"),
        ('turn = "Ericston"', "Sangfroid"),
        ('phase = "Survey"', "City Phase"),
        ('tracks = ["C4"]', "none"),
        ("dice = {}", "[2] on C5"),
        ("pile = 0", "29"),
        ("score = [0, 0]", "1, 0"),
        ("over = true", "false"),
        ('winner = "draw"', "undecided, as the game goes on"),
        ('ending = "round limit"', "undecided, as the game goes on"),
        ('legal = "move to C9"', "illegal"),
        ('illegal = "Upgrade"', "legal"),
        ('cities.Sangfroid.hex = "C5"', "C4"),
        ("cities.Sangfroid.generator = []", "[4][3][1]"),
        ("cities.Sangfroid.armor = 1", "0"),
        ("cities.Sangfroid.rerolls = 0", "1"),
        ("cities.Sangfroid.developments = []", "C6"),
        ("cities.Sangfroid.perished = true", "false"),
        ("cities.Sangfroid.chain = [1]", "none"),
        ('cities.Ericston.die = "Aeres"', Playtest().position()["cities"]["Ericston"]["die"]),
    ],
)
def test_each_kind_of_expectation_can_fail(expectation, found):
    game = played(f"""
        expect.{expectation}
        [position]
        phase = "City Phase"
        dice = {{ C5 = 2 }}
        cities.Sangfroid = {{ hex = "C4", developments = ["C6"] }}
    """)
    for each in (game, Playtest.from_toml(game.to_toml())):
        assert [failure.found for failure in each.failures()] == [found]


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + WRITTEN.encode(),
        "\ufeff" + WRITTEN,
        WRITTEN.encode("utf-16"),
        WRITTEN.replace("\n", "\r\n"),
        WRITTEN.replace("\n", "  \n\t"),
        re.sub(r'"([^"]*)"', r'" \1  "', WRITTEN),
        re.sub(
            r"Sangfroid|Ericston|C\d|Develop|random|rulebook", lambda m: m[0].swapcase(), WRITTEN
        ),
        re.sub(r"\w+(?= = )|expect|position|rules\b|cities", lambda m: m[0].upper(), WRITTEN),
    ],
    ids=["mark", "mark in text", "utf-16", "crlf", "indents", "spaces", "names", "keys"],
)
def test_how_a_file_was_saved_or_typed_changes_nothing(content):
    game, clean = Playtest.from_toml(content), Playtest.from_toml(WRITTEN)
    assert (game.failures(), count_expectations(timeline_of(game))) == ([], 5)
    assert (game.title, game.players, game.rules) == (clean.title, clean.players, clean.rules)
    for branch in clean.branches:
        assert game.go_to(branch=branch).log == clean.go_to(branch=branch).log


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "newer version"),
        ("seed = 7", "sead = 7", "Did you mean 'seed'"),
        ("seed = 7", 'game = "chess"', "Unknown game 'chess'"),
        ('"Sangfroid", "Ericston"', '"Sangfroid", "Erikston"', "Did you mean 'Ericston'"),
        ('"random"', '"randm"', "Did you mean 'random'"),
        ('"5 1 2 L 3 4 M"', '"5 1 2 L 3 4"', "6 hexes"),
        ('"Develop C6"', '"Develop C7"', "Step 6: 'Develop C7' is not legal now.*Develop C6"),
        ('"Develop C6"', '"Sangfroid: move"', "Step 6: .* fits"),
        ('"Develop C6"', '"resolve Open Fire"', "Step 6: .* not legal"),
        ('"Sangfroid: roll Open Fire"', '"Sangfroid: roll Artillery"', "Step 2: .*roll 1"),
        ('"Develop C6"', "7", "Item 6 of steps"),
        ("{ play =", "{ plai =", "Did you mean 'play'"),
        ("generator = [5] }", "generater = [5] }", "Step 4: Unknown key 'generater'"),
        ("generator = [5, 1]", 'hex = "C6"', "Step 5: .*both stand on C6"),
        ("score = [1, 0]", "score = [1]", "2 numbers"),
        ('illegal = "Upgrade"', 'winner = "Aeres"', "not in this game"),
        ('illegal = "Upgrade"', 'illegal = "Upgarde"', "always count as illegal.*'upgrade'"),
        ('illegal = "Upgrade"', 'illegal = "attack Erikston"', "Did you mean 'ericston'"),
        ("seed = 7", 'notes = "at the club"', "Did you mean 'description'"),
        ("seed = 7", "round = 7", r"belongs under \[position\]"),
        ("after = 2", "after = 8", "from 0 to 7"),
        ("after = 2", 'from = "later"', "Unknown earlier branch"),
        ('"roll 5"', '"roll 7"', "Branch 'reroll', step 2"),
        ("[branches.reroll]", "[branches.Main]", "already a branch"),
        ('hex = "C9"', 'hex = "B7"', "Mountain"),
        ("round = 3", "steps = []", "top of the file"),
        ("dice_cap = 5", "dice_cap = 0", "at least 1"),
    ],
)
def test_a_fault_is_refused_with_the_file_the_line_and_the_cause(old, new, cause):
    line = WRITTEN[: WRITTEN.index(old)].count("\n") + 1
    with pytest.raises(FileError, match=rf"^mine\.toml, line {line}: .*{cause}"):
        Playtest.from_toml(WRITTEN.replace(old, new, 1), "mine.toml")


def test_a_step_in_a_table_of_its_own_has_its_line_too():
    with pytest.raises(FileError, match="line 6: Step 2"):
        played('position.round = 2\n[[steps]]\nplay = "Generate"\n[[steps]]\nplay = "Generate"')


def test_a_saved_game_that_is_cut_anywhere_is_refused():
    ends = [found.end() for found in re.finditer("\n", SAVED)][:-1]
    for end in {*ends, *range(40), *range(0, len(SAVED) - 1, 97)}:
        with pytest.raises(FileError, match=r"^cut\.toml"):
            Playtest.from_toml(SAVED[:end], "cut.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not"),
        ("#" * (LARGEST_FILE + 1), "too large"),
        ("steps = [" + "''," * (MOST_STEPS + 1) + "]", "100,001 steps. The limit is 100,000"),
        ("".join(f"[branches.b{n}]\n" for n in range(MOST_BRANCHES + 1)), "The limit is 2,000"),
        ("[branches.same]\nsteps = []", "plays nothing differently"),
        ("open = { step = 3 }", "steps 0 to 0"),
    ],
    ids=range(7),
)
def test_other_bad_files_are_refused(content, cause):
    with pytest.raises(FileError, match=rf"^bad\.toml.*{cause}"):
        Playtest.from_toml(content, "bad.toml")


def test_an_unknown_scenario_offers_the_nearest():
    with pytest.raises(CityscapeError, match="Did you mean 'quickstart'"):
        Playtest.load("quikstart")

"""Real games beside the bots': when they are unlike, and the reading that fits them."""

import itertools
import json
import re

import numpy as np
import pytest

from cityscape import Balance, Book, CityscapeError, Ruleset
from cityscape.balance.fitting.assumptions import alternatives
from cityscape.balance.fitting.facts import TOTAL, Fact
from cityscape.balance.fitting.resemblance import Real, Resemblance, Trend
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.book.mode import VARIABLE
from cityscape.cli import main
from cityscape.files.disk import packaged
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.entry import Record
from cityscape.table.terrain import letter_of

TEAMS = (("Ericston", "Aeres"), ("Sangfroid", "Nautingham"))
LINE_UP = "Ericston+Aeres vs Sangfroid+Nautingham"
LAB = Balance(bots="heuristic", jobs=1)


def played(rules, bots, games, seed=99):
    study = Balance(rules, bots, TEAMS, seed, jobs=1).compare([rules], games)
    return next(iter(study.runs.values())).frame()


def logged(frame):
    return PlaytestLog(
        Record(
            teams=TEAMS,
            winner=None if it.winner < 0 else it.winner,
            draw=it.winner < 0,
            scores=(it.score_0, it.score_1),
            rounds=it.rounds,
            ending=it.ending,
        )
        for it in frame.itertuples()
    )


def known_but(rules, *still_open):
    for subject in {it.subject for it in alternatives(rules).values()} - set(still_open):
        rules = rules.with_reason(subject, "We played it so.")
    return rules


def test_a_score_that_no_bot_reaches_is_the_first_finding():
    log = PlaytestLog(PlaytestLog.shipped().records[:1])
    study = LAB.playtests(log, 100)
    first = study.summary()[1]
    assert first.startswith("The bots' games are unlike your table. Real game 1 (2019-02-03)")
    assert "none of 100 bot games has “a total score of 23 or more”" in first
    assert list(study["Playtests"]["resemblance"]) == ["usual", "unlike"]
    # The same figure among more of them might be chance, but is not passed over.
    among = LAB.playtests(games=100).summary()[1]
    assert among.startswith("The bots' games may be unlike your table. Real game 1")


def test_at_most_one_log_in_twenty_is_wrongly_called_unlike_and_a_trend_is_seen():
    rules = Ruleset.load()
    frame = played(rules, "novice", 1000)
    games = Games(frame.iloc[:600], rules)

    def found(rows):
        return Resemblance({str(n): Real(it, "", games) for n, it in enumerate(logged(rows))})

    alarms = [found(frame.iloc[at : at + 4]).chance <= 0.05 for at in range(600, 1000, 4)]
    assert sum(alarms) <= 5
    longer = frame[frame["rounds"] == frame["rounds"].quantile(0.9)].iloc[:24]
    assert set(found(longer).table("novice").xs("Length", level=1)["resemblance"]) == {"usual"}
    assert found(longer).table("novice", trends=True).loc[("", "Length"), "resemblance"] == "unlike"


def test_a_trend_has_the_chance_that_counting_gives():
    bots, numbers = [np.array([3, 4, 4, 6]), np.array([1, 2, 5, 5])], np.arange(4)
    facts = [[Fact(TOTAL, "", real, bots[0], numbers) for real in (7, 6)]]
    facts.append([Fact(TOTAL, "", 5, bots[1], numbers)])
    pools = [[3, 4, 4, 6, 7, 6]] * 2 + [[1, 2, 5, 5, 5]]
    sums = np.array([*map(sum, itertools.product(*pools))])
    assert Trend(facts).chance() == pytest.approx(2 * (sums >= 18).mean())


@pytest.mark.parametrize(
    ("ending", "row"),
    [
        ("nobody died", ["no City perished", "usual"]),
        ("could not Survey", ["a failed Survey", "usual"]),
        ("Aeres never died", None),
        ("stopped early, nobody died", ["no City perished", "cut short"]),
    ],
)
def test_an_ending_counts_for_what_it_says(ending, row):
    study = LAB.playtests(PlaytestLog().add(cities=LINE_UP, ending=ending), 20)
    found, frame = study["Playtests"], study.runs["Real game 1"].frame()
    assert found[["people", "resemblance"]].to_numpy().tolist() == ([row] if row else [])
    assert (found["value"] == (frame["ending"] != "a City perished").mean()).all()


def test_a_known_reading_and_its_players_are_recovered_from_a_log_of_bot_games(tmp_path):
    truth = Ruleset.load().change(survey_on_obstacles=True)
    log = logged(played(truth, "farmer", 25))
    rules = known_but(Ruleset.load(), "survey_on_obstacles", "layout")
    study = Balance(rules, "heuristic", jobs=1).playtests(log, 200, fit=True, play=False)
    # It is stopped again and again, and goes on from there.
    while not study.finished:
        calls = itertools.count()
        for _ in study.batches(lambda calls=calls: next(calls) > 20):
            pass
    assert (study.reading(), study.players()) == (truth, "farmer")
    assert "unlike your table" in study.summary()[1]
    assert re.search(
        "survey_on_obstacles = true.*On 200 fresh games it resembles", " ".join(study.summary())
    )
    study.reading().save(tmp_path / "mine.toml")
    saved = Ruleset.load(tmp_path / "mine.toml")
    assert (saved, saved.name) == (truth, "rulebook-fitted")
    assert "survey_on_obstacles = false" in alternatives(saved)


def test_a_ruleset_that_fits_is_not_changed():
    rules = known_but(Ruleset.load(), "survey_on_obstacles")
    log = logged(played(rules, "novice", 2))
    study = Balance(rules, "heuristic", jobs=1).playtests(log, 100, fit=True)
    assert study.reading() is rules
    assert "2 real games cannot single out one answer" in " ".join(study.summary())


def test_a_few_games_confirm_nothing():
    said = " ".join(LAB.playtests(games=5, fit="playtest-5").summary())
    assert "too few to confirm" in said
    assert "resembles your table" not in said


def test_the_command_saves_the_variant_that_ships(tmp_path, capsys):
    shipped = Ruleset.load("playtest-5-fitted")
    assert shipped.name not in Ruleset.shipped()
    known_but(
        shipped.change(survey_on_obstacles=False).with_reason("survey_on_obstacles", "Assumed."),
        "survey_on_obstacles",
    ).save(tmp_path / "five.toml")
    words = ["study", "playtests", "--games", "100", "--bots", "heuristic", "--jobs", "1", "--json"]
    words += ["--rules", str(tmp_path / "five.toml"), "--save", str(tmp_path / "out.toml")]
    assert main([*words, "--fit", "all"]) == 2
    assert "the one ruleset that --fit names" in capsys.readouterr().err
    assert main([*words, "--fit", "playtest-5"]) == 0
    assert json.loads(capsys.readouterr().out)["summary"][1].startswith(
        "The bots' games are unlike"
    )
    assert Ruleset.load(tmp_path / "out.toml") == shipped


def test_only_what_is_marked_as_assumed_is_tried():
    text = "".join(path.read_text("utf-8") for path in packaged("rulesets").glob("*.toml"))
    marked = {"regions", *re.findall(r"(?m)^(\w+) = .*# assumed", text)}
    for name in ("playtest-4", "playtest-9", "rulebook"):
        rules = Ruleset.load(name)
        for it in alternatives(rules).values():
            other = it.apply(rules)
            assert it.subject in marked
            assert len(other._layout_for(2).centres) == len(rules._layout_for(2).centres)
            letters = [
                [sorted(map(letter_of, at.hexes)) for at in r.regions] for r in (rules, other)
            ]
            assert letters[0] == letters[1]
    own = Ruleset.load().change(resource_dice=40).with_reason("develop_cost", "A guess: 3?")
    own = own.with_reason("face_supply", "I counted them.")
    subjects = {it.subject for it in alternatives(own).values()}
    assert "develop_cost" in subjects
    assert not subjects & {"resource_dice", "face_supply"}


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: LAB.playtests(fit="playtest-4"), "no game of 'playtest-4'.*playtest-5"),
        (lambda: LAB.playtests(fit=5), "True or a ruleset's name"),
        (lambda: LAB.playtests(PlaytestLog().add(cities=LINE_UP), fit=True), "nothing to fit"),
        (lambda: LAB.playtests(play=False).reading(), "fit=True"),
        (lambda: LAB.playtests(fit=True, play=False).reading(), "Name the ruleset"),
    ],
)
def test_a_fit_that_cannot_be_made_is_refused(ask, message):
    with pytest.raises(CityscapeError, match=message):
        ask()


@pytest.fixture
def book(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, json.dumps({"results": str(tmp_path)}))
    return Book(bots="heuristic")


def test_games_that_are_unlike_the_table_cannot_tell(book):
    verdicts = {}
    for bots in ("heuristic", "novice"):
        study = book.lab("playtest-2", bots).compare({"2": "playtest-2"}, 100)
        falls = study.figure("Game", "2", "A City perishes")
        book.claim(bots, falls, below=0.5, doubt=book.doubt(study))
        verdicts[bots] = book._claims[bots].verdict
    assert verdicts == {"heuristic": "cannot tell", "novice": "holds"}
    assert "no City perished" in book._claims["heuristic"].evidence[-1]


def test_a_verdict_that_turns_on_an_assumed_value_cannot_tell(book):
    rules = known_but(Ruleset.load("playtest-6"), "survey_on_obstacles")
    study = book.lab(rules, "novice").compare({"6": rules}, 60)
    doubt, length = book.doubt(study, "Game", "6", "Length"), study.figure("Game", "6", "Length")
    assert "With survey_on_obstacles = true" in doubt(below=length.high + 0.2)
    assert doubt(below=20) == ""

import datetime
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cityscape import CityscapeError, PlaytestLog
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.store import LogStore
from cityscape.table.position import NO_DICE, NO_HEX, PERISHED, TIME_OUT

FROZEN = Path(__file__).parent / "samples" / "log-format-1.csv"
CITIES = "Ericston + Aeres vs. Sangfroid + The Cassandra"
TEAMS = (("Ericston", "Aeres"), ("Sangfroid", "The Cassandra"))


def record(**fields):
    """One typed record, which must also read back from a file."""
    log = PlaytestLog().add(**{"cities": CITIES, **fields})
    assert PlaytestLog.from_bytes(log.to_bytes("log.csv")) == log
    return log[0]


def read(text):
    return PlaytestLog.from_bytes(text.encode(), "log.csv")


def test_the_shipped_records_leave_blank_what_the_designer_does_not_say():
    five, seven, nine = log = PlaytestLog.shipped()
    assert [it.ruleset for it in log] == ["playtest-5", "playtest-7", "playtest-9"]
    assert (five.scores, five.winner, five.scores_by_seat) == ((12, 11), None, False)
    assert (seven.winner, seven.ending, seven.perished) == (0, PERISHED, "Sangfroid")
    assert (nine.winner, nine.scores, nine.ending) == (0, (), "")
    assert [bool(it.inferred) for it in log] == [False, False, True]
    assert {(it.minutes, it.rounds) for it in log} == {(None, None)}


def test_a_file_of_format_1_still_reads():
    full, own, sparse = PlaytestLog.load(FROZEN)
    assert (full.date, full.teams, full.winner) == (datetime.date(2026, 3, 14), TEAMS, 1)
    assert (full.scores, full.minutes, full.rounds, full.perished) == ((11, 12), 45, 9, "Aeres")
    assert (full.notes, full.extras) == ("=close,\nvery", (("Venue", "Café"),))
    assert (own.ruleset, own.teams) == ("house rules", (("Atlantis",), ("Aeres",), ("Biome 7",)))
    assert (own.scores, own.scores_by_seat, own.winner) == ((3, 5, 4), True, None)
    assert sparse == Record(notes="Only a note")


@pytest.mark.parametrize(
    "text",
    [
        "ericston & AERES v sangfroid and cassandra",
        "(Ericston) + (Aeres) vs. (Sangfroid) + (The Cassandra)",
        "Ericston, Aeres versus Sangfroid/the cassandra",
    ],
)
def test_teams_read_as_typed(text):
    assert record(cities=text).teams == TEAMS


@pytest.mark.parametrize("text", ["12 to 11", "12-11", "12 – 11", "12:11", "12 points to 11"])
def test_scores_read_as_typed(text):
    assert record(scores=text).scores == (12, 11)


@pytest.mark.parametrize("winner", ["cassandra", "Team 2", "B", "Cassandra + Sangfroid won", 1])
@pytest.mark.parametrize("scores", ["11-12", "12 to 11", "Sangfroid 12, Aeres 11"])
def test_the_winners_seat_has_the_higher_score(winner, scores):
    game = record(winner=winner, scores=scores)
    assert (game.winner, game.scores, game.scores_by_seat) == (1, (11, 12), True)


def test_a_leader_may_concede():
    game = record(winner="Aeres", scores="Aeres 9, Sangfroid 12", ending="they conceded")
    assert (game.winner, game.scores) == (0, (9, 12))


def test_a_winner_needs_no_teams():
    assert record(cities="", winner="Aeres", scores=(5, 3)).winning_cities == ("Aeres",)
    assert record(cities="Aeres vs ?", winner="team 2").winner == 1


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (45, ["45", "45 min", "~45m", "0:45", "45:00", "00:45:00", "12:45:00 AM", 45.0, "4.5E+01"]),
        (60, ["1h", "1 hour", "about an hour"]),
        (90, ["1h30", "1.5 hours", "1,5 h", "1:30", "1 hr and 30 mins"]),
    ],
)
def test_lengths_read_as_typed(minutes, texts):
    assert [record(minutes=text).minutes for text in texts] == [minutes] * len(texts)


@pytest.mark.parametrize(
    "text",
    ["2019-02-03", "2/3/19", "3.2.2019", "3 Feb 2019", "Sunday, February 3rd, 2019", "43499"],
)
def test_dates_read_as_typed(text):
    assert record(date=text).date == datetime.date(2019, 2, 3)


def test_an_ambiguous_date_follows_the_files_other_dates():
    log = read("date\n2/3/19\n25/3/19\n")
    assert log.remarks == ("Row 2: '2/3/19' was read as 2 March 2019.",)
    with pytest.raises(CityscapeError, match=r"row 2: .*day first or month first"):
        read("date\n2/3/19\n25/3/19\n3/25/19\n")


@pytest.mark.parametrize(
    ("text", "ending", "perished"),
    [
        *((ending, ending, None) for ending in (PERISHED, NO_DICE, NO_HEX, TIME_OUT)),
        ("The Cassandra was destroyed by Aeres", PERISHED, "The Cassandra"),
        ("Aeres killed Sangfroid", PERISHED, "Sangfroid"),
        ("Aeres destroyed in round 5", PERISHED, "Aeres"),
        ("Aeres killed them", PERISHED, None),
        ("nobody died, we ran out of dice", NO_DICE, None),
        ("ran out of time", "stopped early", None),
        ("the cat sat on the map", "other", None),
    ],
)
def test_an_ending_is_sorted_and_kept_as_typed(text, ending, perished):
    game = record(ending=text)
    assert (game.ending, game.perished, game.ending_text) == (ending, perished, text)


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("winner", "Nautingham", "Nautingham did not play"),
        ("winner", "Aeres + Sangfroid", "not on one team"),
        ("winner", "team 3", "no team 3"),
        ("winner", "Ares", "Did you mean 'Aeres'"),
        ("scores", "12-11-10", "3 scores for 2 teams"),
        ("scores", "11-Dec", "a spreadsheet has probably changed"),
        ("scores", "46367", "not a score for each team"),
        ("scores", "Aeres 3, Ericston 4", "each team"),
        ("scores;winner", "11 to 12;Aeres", "The winner has 11"),
        ("scores;winner", "11 to 12;draw", "equal top scores"),
        ("ending", "Biome 6 died", "Biome 7 did not play"),
        ("final dice", "Nautingham: Omni", "did not play"),
        ("ruleset", "rulebok", "Did you mean 'rulebook'"),
        ("date", "Feb 2019", "not a day"),
        ("date", "2019-11", "not a day"),
        ("date", "30/2/2019", "not a day"),
        ("minutes", "30-60", "not one length"),
        ("rounds", "-3", "not a whole number"),
        ("log format", "2", "newer version"),
    ],
)
def test_a_slip_or_a_contradiction_is_refused_with_its_row(column, cell, message):
    with pytest.raises(CityscapeError, match=f"log.csv, row 3: .*{message}"):
        read(f"Cities;{column}\n\n{CITIES};{cell}\n")


def test_a_new_city_is_marked_once_in_a_file():
    assert read("cities\nAres vs Aeres\nAres (new) vs ?\n")[0].teams == (("Ares",), ("Aeres",))


@pytest.mark.parametrize("name", ["log.csv", "log.xlsx"])
def test_own_columns_survive_a_save(tmp_path, name):
    log = read("Venue,Score,Format,Unused\nclub,3-1,2v2,\n").add(notes="x", extras={"venue": "pub"})
    log.save(tmp_path / name)
    again = PlaytestLog.load(tmp_path / name)
    assert (again, again.own_columns) == (log, ("Venue", "Format", "Unused"))
    assert list(again.to_frame()["Venue"]) == ["club", "pub"]


def test_the_frame_has_typed_columns_even_when_empty():
    for log in (PlaytestLog(), PlaytestLog.shipped()):
        assert (log.to_frame()["rounds"].dtype, log.to_frame()["date"].dtype.kind) == ("Int64", "M")


def test_the_display_keeps_text_as_text():
    log = PlaytestLog().add(cities="<u> (new) vs ?", notes="<u>", extras={"<u>": "<u>"})
    assert (log._repr_html_().count("&lt;u&gt;"), log._repr_html_().count("<u>")) == (4, 0)


def test_two_like_games_in_a_file_are_both_kept_but_not_twice(tmp_path):
    store, log = LogStore(tmp_path), read("scores\n3-1\n3-1\n")
    assert [store.merge(it).added for it in (log, log, PlaytestLog.shipped())] == [2, 0, 0]


def test_a_new_city_does_not_change_how_earlier_records_read(tmp_path):
    store = LogStore(tmp_path)
    store.merge(read("cities,ending\nAeres vs Ericston,Ur died\n"))
    store.merge(read("cities\nUr (new) vs Aeres\n"))
    assert [it.perished for it in store.read()] == [None, None]


def test_stores_that_save_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: LogStore(tmp_path).replace(None, Record(rounds=n)), range(1, 13)))
    assert sorted(it.rounds for it in LogStore(tmp_path).read()) == list(range(1, 13))


def test_undo_restores_the_place_and_spares_other_changes(tmp_path):
    mine, theirs = LogStore(tmp_path), LogStore(tmp_path)
    mine.merge(read("rounds\n1\n2\n3\n"))
    mine.replace(Record(rounds=2), None)
    theirs.replace(None, Record(rounds=4))
    mine.undo()
    assert [it.rounds for it in mine.read()] == [1, 2, 3, 4]
    mine.undo()
    assert [it.rounds for it in mine.read()] == [4]


@pytest.mark.parametrize(
    "typed",
    [
        "Aeres 11 Sangfroid 12",
        "Sangfroid 12 - Aeres 11",
        "Aeres: 11 / Sangfroid: 12",
        "Sangfroid and Cassandra 12 to Aeres 11",
        "12-11 Sangfroid",
        "12 to 11 for Sangfroid + Cassandra",
    ],
)
def test_scores_go_to_the_team_named_beside_them(typed):
    log = PlaytestLog().add(cities=CITIES, scores=typed)
    assert (record(scores=typed).scores, log[0].scores_by_seat, log.remarks) == ((11, 12), True, ())


def test_loose_figures_read_as_meant():
    assert record(scores="12 all").scores == (12, 12)
    assert record(cities="Biome 7 v Aeres", scores="Biome 7 9 Aeres 4").scores == (9, 4)
    lengths = ("1½ hours", "1 1/2 hours", "½ hour", "45?", "an hour or so")
    assert [record(minutes=typed).minutes for typed in lengths] == [90, 90, 30, 45, 60]
    assert "read as minutes" in PlaytestLog().add(minutes="2").remarks[0]


@pytest.mark.parametrize(
    ("field", "typed", "advice"),
    [
        ("minutes", "1.5", "hours or minutes"),
        ("cities", "Ericston (Tom) vs Aeres (Ann)", "Write 'Ericston', and put the rest"),
        ("cities", "Ericston - Aeres", "vs. between teams"),
        ("winner", "Tom", "Write Ericston, Aeres, Sangfroid or The Cassandra"),
        ("scores", "about 12 to 11", "like '12 to 11'"),
    ],
)
def test_a_refusal_gives_advice_that_works(field, typed, advice):
    with pytest.raises(CityscapeError, match=advice):
        record(**{field: typed})


def test_a_column_for_each_team_and_score_is_read():
    log = read(
        "Team B,Team A,Team C,Score A,Team B score,Score C,Notes\n"
        "Sangfroid + Cassandra,Ericston + Aeres,,11,12,,\n"
        "Aeres,Ericston,Biome 7,3,4,5,\n"
        ",,,,,,Rained off\n"
    )
    assert [(it.teams, it.scores) for it in log] == [
        (TEAMS, (11, 12)),
        ((("Ericston",), ("Aeres",), ("Biome 7",)), (3, 4, 5)),
        ((), ()),
    ]
    assert (log.own_columns, log.remarks) == ((), ())
    assert read("Team 1,Team 2,Notes\nTom,Ann,fun\n").own_columns == ("Team 1", "Team 2")


def test_a_misspelt_title_is_kept_and_remarked_on():
    log = read("Date,Winer,Venue\n2026-03-14,Aeres,club\n")
    assert log.own_columns == ("Winer", "Venue")
    assert log.remarks == (
        "The column 'Winer' is kept as your own. If it holds the winner, title it 'winner'.",
    )

"""Each study against the games that it was worked out from, whatever the bots choose."""

import numpy as np
import pandas as pd
import pytest

from cityscape import Balance, CityscapeError, PlaytestLog, Ruleset
from cityscape.balance.intervals import wilson
from cityscape.balance.studies.measures import example

LAB = Balance(bots="heuristic", jobs=1)
TEAMS = ["Ericston+Aeres", "Sangfroid+Nautingham"]


@pytest.fixture(scope="module")
def overview():
    return LAB.overview(90)


def share(frame, seat):
    return np.where(frame["winner"] < 0, 0.5, frame["winner"] == seat).mean()


def test_an_overview_meets_every_pairing_equally_often(overview):
    pairings = overview["Pairings"]
    assert (len(pairings), set(pairings["games"])) == (2 * 45, {2})
    assert set(overview["Cities"]["games"]) == {60}
    assert overview["Cities"]["value"].mean() == pytest.approx(0.5)


def test_an_overviews_figures_are_those_of_its_games(overview):
    frame, game = overview.runs["Games"].frame(), overview["Game"]
    rate = share(frame, frame["first"])
    first = game.loc["First turn wins", ["value", "low", "high"]]
    assert list(first) == pytest.approx([rate, *wilson(rate * 90, 90)])
    assert game.loc["Length", "value"] == pytest.approx(frame["rounds"].mean())
    for title in ("Endings", "Length", "Margin"):
        assert overview[title]["value"].sum() == pytest.approx(1)


def test_every_figure_names_its_bots_and_every_ability_has_one(overview):
    assert {bots for table in overview.tables().values() for bots in table["bots"]} == {"heuristic"}
    cards = Ruleset.load().cities.values()
    assert len(overview["Abilities"]) == sum(len(card.abilities) for card in cards)
    assert overview.summary()[0] == "Bot results: 90 games, played by heuristic, seed 0."


def test_a_drawn_grid_has_intervals_and_no_verdict_on_four_games():
    study = Balance(bots=["heuristic", "random"], teams=TEAMS, jobs=1).overview(4)
    drawn, row = study.chart("Pairings"), study["Pairings"].iloc[0]
    assert row["low"] > 0.5
    assert f">{row['low'] * 100:.0f}–{row['high'] * 100:.0f}<" in drawn
    assert 'font-weight="700"' not in drawn


def test_a_notable_game_replays_as_it_was_played(overview):
    frame = overview.runs["Games"].frame()
    number = example(frame, "the widest margin")
    scores = tuple(overview.replay(number).forward("game").result.scores.values())
    assert scores == (frame["score_0"][number], frame["score_1"][number])
    assert abs(scores[0] - scores[1]) == overview["Margin"].index.max()
    assert frame["rounds"][example(frame, "the shortest")] == frame["rounds"].min()
    with pytest.raises(CityscapeError, match="do not include the biggest comeback"):
        example(frame.assign(halfway_0=0, halfway_1=0), "the biggest comeback")


def test_a_what_if_finds_a_real_change_and_none_in_the_same_rules():
    short = LAB.what_if(games=30, round_limit=1)
    length = short["Game"].loc["Length"]
    assert (length["after"], length["verdict"]) == (1, "lower")
    assert length["value"] == pytest.approx(1 - short.runs["Before"].frame()["rounds"].mean())
    same = LAB.what_if("rulebook", 30)
    assert set(same["Cities"]["value"]) == {0}
    assert set(same["Cities"]["verdict"]) == {"too few games"}


@pytest.mark.parametrize(("kind", "read"), [("csv", pd.read_csv), ("xlsx", pd.read_excel)])
def test_a_saved_fall_is_a_number(kind, read, tmp_path):
    study = LAB.forbid("Develop", 4)
    study.save(tmp_path / f"all.{kind}")
    saved = read(tmp_path / f"all.{kind}", **({"dtype": object} if kind == "xlsx" else {}))
    assert (saved["value"][0], saved["games"][0]) == (-0.5, 8)


def test_a_sweep_has_a_run_for_each_value_or_pair():
    one = LAB.sweep({"Round limit": [1, 2]}, 10)
    assert one["Length"].loc[1, "value"] == 1 < one["Length"].loc[2, "value"] <= 2
    two = LAB.sweep({"round_limit": [1, 2], "takeover_cost": [3, "never"]}, 4)
    assert len(two.runs) == len(two["Length"]) == 4
    assert two["Length"].loc[(1, "never"), "value"] == 1


def test_a_side_that_may_not_develop_scores_nothing_and_wins_less():
    study = LAB.forbid("Develop", 30)
    assert study["Score"].loc["Develop", "after"] == 0
    assert study["Win rate"].loc["Develop", "verdict"] == "lower"


def test_a_forbidden_face_is_never_bought_by_that_side_alone():
    picks = Balance(bots="random", jobs=1).overview(30)["Pick rates"]
    face = picks["value"].idxmax()
    study = Balance(bots="random", jobs=1).forbid(face, 30, seat=0)
    frame = study.runs[f"Seat 1 without {face}"].frame()
    assert frame[f"bought_0_{face}"].sum() == 0 < frame[f"bought_1_{face}"].sum()


def test_styles_meet_from_both_seats():
    study = LAB.styles(12, ["heuristic", "random"])
    home, away = (run.frame() for run in study.runs.values())
    grid = study["Style against style"]
    both = (share(home, 0) + share(away, 1)) / 2
    assert grid.loc[("heuristic", "random"), "value"] == pytest.approx(both)
    assert (grid["value"].sum(), set(grid["games"])) == (pytest.approx(1), {24})
    assert list(study.with_bots("novice").runs)[:2] == [
        "novice vs heuristic",
        "heuristic vs novice",
    ]


def test_a_real_game_is_placed_among_bot_games_of_its_line_up():
    log = PlaytestLog().add(cities=" vs ".join(TEAMS), rounds=99, scores="9 to 2", winner=TEAMS[0])
    study = LAB.playtests(log, 20)
    frame, found = study.runs["Real game 1"].frame(), study["Playtests"].loc["Real game 1"]
    assert found.loc["Winner", "value"] == (frame["winner"] == 0).mean()
    assert found.loc["Length", "value"] == (frame["rounds"] >= 99).mean()
    assert study["Real game 1: margin"].attrs["mark"] == 7
    assert study["Real game 1: length"].index.max() >= 99


def test_the_box_counts_the_most_in_use():
    study = LAB.box(21)
    dice, pieces = study.runs["Games"].frame()["peak_dice"], study["Pieces"]["value"]
    assert list(pieces["Resource dice"]) == [dice.median(), dice.max(), dice.max()]
    assert pieces["Faces to stock every kind", "most"] >= pieces["Faces in one game", "most"] >= 24


def test_the_box_shows_which_faces_sell_out():
    study = Balance(Ruleset.load().change(face_supply=1), "random", jobs=1).box(20)
    frame, short = study.runs["Games"].frame(), study["Shortages"]["value"]
    face = max(("Evict", "Pave", "Raze"), key=lambda name: frame[f"peak_{name}"].sum())
    assert short[f"All 1 {face}"] == (frame[f"peak_{face}"] == 1).mean() > 0
    assert "All 1 Open Fire" not in short


def test_a_side_cannot_lose_more_than_it_won():
    row = LAB.forbid("Develop", 12)["Win rate"].loc["Develop"]
    assert (row["before"], row["low"], row["games"]) == (0.5, -0.5, 24)


def test_a_ban_that_changes_no_game_is_not_called_worthless():
    lab = Balance(Ruleset.load().change(upgrade_cost="never"), "heuristic", jobs=1)
    study = lab.forbid(["Pave", "Develop"], 10, seat=0)
    assert study.summary()[-1].startswith("Not tested: these bots hardly use Pave.")


def test_a_sweep_names_the_city_that_it_moves_most():
    study = LAB.sweep({"develop_cost": [3, 6]}, 45)
    rates = study["Cities"]["value"].unstack()
    assert study.summary()[1].startswith((rates[6] - rates[3]).abs().idxmax())


def test_a_kept_study_goes_on_from_where_it_stopped(overview, tmp_path):
    Balance(bots="heuristic", jobs=1, folder=tmp_path).overview(40)
    again = Balance(bots="heuristic", jobs=1, folder=tmp_path).overview(90, play=False)
    assert again.done == 40
    assert again.play()["Game"].equals(overview["Game"])


STUDIES = {
    "overview": lambda lab: lab.overview(2, play=False),
    "what_if": lambda lab: lab.what_if(games=2, play=False, seats=3),
    "sweep": lambda lab: lab.sweep({"seats": [2, 3]}, 2, play=False),
    "forbid": lambda lab: lab.forbid("Upgrade", 2, play=False),
    "styles": lambda lab: lab.styles(2, ["novice", "random"], play=False),
    "playtests": lambda lab: lab.playtests(games=2, play=False),
    "worth": lambda lab: lab.worth("Pave", 2, play=False),
    "exploits": lambda lab: lab.exploits(2, play=False),
    "box": lambda lab: lab.box(2, play=False),
}


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_shows_itself_before_any_game_and_after_a_few(name, tmp_path):
    study = STUDIES[name](LAB)
    assert "0 of 2 games" in study._repr_html_()
    assert "95% interval" in study.play()._repr_html_()
    study.save(tmp_path / "all.csv")
    lines = (tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines()
    assert len(lines) == 1 + sum(map(len, study.tables().values()))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: LAB.what_if(), "Give another ruleset"),
        (lambda: LAB.sweep({"dice_kap": [4]}), "dice_cap"),
        (lambda: LAB.sweep({"dice_cap": range(1, 10**9)}), "at most 64"),
        (lambda: LAB.sweep({"dice_cap": 4}), "list of values"),
        (lambda: LAB.forbid("Artilery"), "Artillery"),
        (lambda: LAB.styles(bots=["push"]), "2 to 10"),
        (lambda: LAB.playtests(PlaytestLog()), "log is empty"),
        (lambda: LAB.overview(0), "(?i)games"),
    ],
)
def test_a_bad_question_is_refused_before_any_game(ask, message):
    with pytest.raises(CityscapeError, match=message):
        ask()


def test_a_face_that_is_not_on_sale_is_bought_in_no_game():
    rules = Ruleset.load().with_face("Gun", "Range 1-4, 9 Damage").without_face("Pave")
    study = LAB.what_if(rules, 30)
    new, gone = (study.figure("Pick rates", name) for name in ("Gun", "Pave"))
    bought = Balance(rules, "heuristic", jobs=1).overview(30).figure("Pick rates", "Gun").value
    assert (new.before, new.after, new.games, gone.after) == (0, bought, 30, 0)
    assert new.low > 0 > gone.high
    assert study.summary()[1].startswith(f"Gun is bought: from 0.0% to {new:after}")


def test_a_what_if_compares_a_renamed_city_and_face_with_themselves():
    rules = Ruleset.load()
    renamed = rules.rename_city("Ericston", "Zed").rename_face("Pave", "Tarmac")
    study = Balance(bots="heuristic").what_if(renamed, 45)
    for title in ("Cities", "Alliances", "Pick rates", "Abilities"):
        assert (study[title]["value"] == 0).all(), title
    assert study.figure("Cities", "Zed") == study.figure("Cities", "Ericston")
    assert study.figure("Pick rates", "Tarmac").before > 0.5
    assert "Zed is listed under its earlier name, Ericston." in study.summary()
    assert not any("other line-ups" in line for line in study.summary())
    latest = Balance(bots="heuristic").what_if("latest", 45)
    assert list(latest["Cities"].index) == list(rules.cities)
    assert latest.figure("Cities", "Biome 6").games == 30

import json

import pytest

import cityscape
from cityscape.cli import main

TEAMS = ["--teams", "Ericston+Aeres", "Sangfroid+Nautingham"]


def simulate(capsys, *flags):
    assert main(["simulate", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def refusal(capsys, *words):
    try:
        status = main(list(words))
    except SystemExit as stop:
        status = stop.code
    printed = capsys.readouterr()
    assert (status, printed.out) == (2, "")
    return printed.err


def test_wins_draws_and_time_outs_sum_to_the_games(capsys):
    run = simulate(capsys, *TEAMS, "--bots", "random", "random", "--games", "30", "--seed", "4")
    assert set(run) == {"games", "wins", "draws", "timeouts", "steps", "compiled"}
    assert sum(run["wins"]) + run["draws"] + run["timeouts"] == run["games"] == 30
    assert run["compiled"] is cityscape.is_compiled()


def test_three_bots_play_a_free_for_all(capsys):
    run = simulate(capsys, "--bots", "random", "heuristic", "random", "--games", "6")
    assert len(run["wins"]) == 3
    assert run["wins"][1] == max(run["wins"])


def test_any_number_of_jobs_gives_the_same_run(capsys):
    flags = ["--bots", "heuristic", "random", "--games", "11", "--seed", "-3"]
    assert simulate(capsys, *flags, "--jobs", "1") == simulate(capsys, *flags, "--jobs", "2")


def test_a_ruleset_file_reaches_the_games(capsys, tmp_path):
    variant = tmp_path / "short.toml"
    variant.write_text('format = 1\nextends = "rulebook"\n[settings]\nround_limit = 1\n')
    run = simulate(capsys, "--bots", "heuristic", "--games", "4", "--rules", str(variant))
    assert (run["timeouts"], run["draws"], run["wins"]) == (4, 0, [0, 0])


def test_the_table_says_that_bots_played_and_gives_intervals(capsys):
    assert main(["simulate", *TEAMS, "--bots", "random", "--games", "5"]) == 0
    printed = capsys.readouterr().out
    assert "Bot results: 5 games" in printed
    assert "Ericston+Aeres (random) wins" in printed
    assert "95% interval" in printed


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--bots", "heuristik", "random"], "Did you mean 'heuristic'?"),
        (["--teams", "Erikston+Aeres", "Sangfroid"], "Did you mean 'Ericston'?"),
        (["--teams", "Aeres+Ericston", "aeres"], "Aeres is named twice"),
        (["--teams", "Aeres+", "Ericston"], "lacks a City's name"),
        (["--teams", "Aeres+Ericston"], "2 seats or 3, not 1"),
        (["--teams", "Aeres+Ericston", "Biome 7", "Sangfroid"], "no alliances"),
        ([*TEAMS, "--bots", "random", "random", "random"], "2 teams but 3 bots"),
        (["--bots", *["random"] * 4], "2 seats or 3, not 4"),
        (["--games", "0"], "games must be a whole number from 1"),
        (["--games", "many"], "'many'"),
        (["--jobs", "0"], "jobs must be a whole number from 1"),
        (["--game", "cityskape"], "Did you mean 'cityscape'?"),
        (["--rules", "rulebok"], "Did you mean 'rulebook'?"),
        (["--sead", "1"], "Did you mean --seed?"),
    ],
)
def test_bad_input_names_its_cause(capsys, flags, message):
    assert message in refusal(capsys, "simulate", *flags)


def test_a_misspelt_command_gets_a_near_match(capsys):
    assert "Did you mean 'simulate'?" in refusal(capsys, "simlate")


def test_the_version_says_which_engine_runs(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert cityscape.engine_status() in " ".join(capsys.readouterr().out.split())

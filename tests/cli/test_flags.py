import pytest

from cityscape.balance import runs, simulation, workers
from cityscape.board import maps
from cityscape.cli import main
from cityscape.die import assumptions, best


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-reroll"], "Unknown flag '-reroll'. Did you mean --reroll?"),
        (["--distance", "far"], "--distance: 'far' is not a whole number."),
    ],
)
def test_a_wrong_flag_says_what_would_work(words, message, capsys):
    with pytest.raises(SystemExit):
        main(["odds", "Aeres", *words])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "flag", "most"),
    [
        ("odds Aeres", "--within", assumptions.MOST_TURNS),
        ("odds Aeres", "--express", assumptions.MOST_EXPRESS),
        *(("odds Aeres", it, assumptions.MOST_AMOUNT) for it in ("--distance", "--x", "--dice")),
        ("optimize Aeres --upgrades 1", "--top", best.MOST_TOP),
        ("optimize Aeres --upgrades 1", "--supply", best.MOST_SUPPLY),
        ("maps", "--deals", maps.MOST_DEALS),
        ("maps", "--moves", maps.MOST_MOVES),
        ("maps", "--seats", 3),
        ("simulate", "--games", simulation.MOST_GAMES),
        ("simulate", "--jobs", workers.MOST_JOBS),
        ("study box", "--games", runs.MOST_GAMES),
        ("study forbid Pave", "--seat", 3),
    ],
)
def test_a_number_beyond_the_librarys_limit_names_its_flag(command, flag, most, capsys):
    for number in (-1, most + 1):
        assert main([*command.split(), f"{flag}={number}"]) == 2
        said = capsys.readouterr().err
        assert said.startswith(f"cityscape: {flag} must be a whole number from")
        assert said.endswith(f" to {most:,}, not '{number}'.\n")

import pytest

from cityscape.cli import main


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

import pytest

from cityscape import CityscapeError, Ruleset
from cityscape.balance.studies.typed import read_games, read_values
from cityscape.rules.settings import SETTINGS


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2,3, never", [2, 3, "never"]),
        ("2 3 4", [2, 3, 4]),
        ("2..4; 7", [2, 3, 4, 7]),
        ("4 to 2", [2, 3, 4]),
        ("True, false", [True, False]),
        ("half up, full", ["half up", "full"]),
        ("[3, 3], [generate, survey]", [[3, 3], ["generate", "survey"]]),
    ],
)
def test_values_are_read_as_people_type_them(text, values):
    assert read_values(text) == values


def test_a_count_of_games_may_have_separators():
    assert {read_games(text) for text in ("2000", " 2,000", "2 000", "2.000")} == {2000}
    for text in ("2.5", "-3", "many", ""):
        with pytest.raises(CityscapeError, match="whole number"):
            read_games(text)


def test_proposed_values_stay_within_a_settings_limits():
    rules = Ruleset.load().change(rerolls=0, develop_cost=3)
    assert SETTINGS["rerolls"].around(rules) == [0, 1]
    assert SETTINGS["develop_cost"].around(rules) == [2, 3, 4]

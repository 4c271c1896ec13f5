import json

import pytest

from cityscape import Maps, Ruleset
from cityscape.cli import main


def test_json_has_the_figures_that_python_gives(capsys):
    assert main(["maps", "--layout", "Flower", "--deals", "30", "--seed", "7", "--json"]) == 0
    data, maps = json.loads(capsys.readouterr().out), Maps(layout="flower")
    deals = maps.many(30, seed=7)
    assert (data["layout"], data["deals"]) == ("flower", 30)
    assert data["map"]["figures"] == maps.one(7).figures
    assert data["estimates"]["walk"] == deals.estimates["walk"]._asdict()
    assert data["worst"]["detour"] == deals.worst("detour").seed


def test_tables_show_warnings_intervals_and_the_worst_seeds(capsys, tmp_path):
    rules = Ruleset.load()
    rules.with_regions([*rules.regions, "M L 1 2 3 4 5"]).save(tmp_path / "mine.toml")
    assert main(["maps", "--rules", str(tmp_path / "mine.toml"), "--deals", "20"]) == 0
    out = capsys.readouterr().out
    for words in ("Region 8: its obstacles touch", "95% interval", "seeds 1 to 20", "worst maps"):
        assert words in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--deals", "0"], "from 1 to 100,000"), (["--layout", "ring"], "strip or flower")],
)
def test_bad_input_exits_with_its_cause(capsys, flags, cause):
    assert main(["maps", *flags]) == 2
    assert cause in capsys.readouterr().err

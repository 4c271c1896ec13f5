import shutil
from pathlib import Path

from cityscape import PlaytestLog
from cityscape.playtest.records.store import LogStore


def test_format_1_of_the_edits_still_knows_a_records_earlier_version(tmp_path):
    sample = Path(__file__).with_name("samples") / "edits-format-1.json"
    shutil.copy(sample, tmp_path / ".playtest-log.edits.json")
    store = LogStore(tmp_path)
    store.replace(None, PlaytestLog().add(scores="12 to 10", notes="very close")[0])
    assert store.merge(PlaytestLog().add(scores="12 to 11", notes="close")) == (0, 0, 1, [])

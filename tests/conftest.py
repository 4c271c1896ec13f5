import uuid

import pytest


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path_factory):
    """A dashboard saves as it goes, and must not do so among the real work of whoever runs this."""
    folder = tmp_path_factory.getbasetemp() / "work" / uuid.uuid4().hex
    monkeypatch.setenv("CITYSCAPE_FOLDER", str(folder))

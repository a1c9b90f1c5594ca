import json
import tempfile

import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def _away_from_any_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("DATABASE_PATH", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(capsys):
    """The command's status, standard output and standard error."""

    def run(line, *words):
        try:
            status = main([*line.split(), *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def playtest(run):
    def playtest(line, *words):
        status, out, err = run(f"playtest {line} --json", *words)
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return playtest

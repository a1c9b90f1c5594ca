"""docs/designing.md, followed step by step with its own file and commands."""

import asyncio
import re
import shlex
import tempfile
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import pytest
from PIL import Image

from bot.art import artwork
from bot.art.styles import face_of
from bot.cli import demo, main
from tests.e2e.players import Players
from tests.e2e.test_feedback import pin, rate
from tests.engine.playtest.pages import Page

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "designing.md").read_text(encoding="utf-8")
(RULES,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
COMMANDS = re.findall(r"(?m)^cyclemental (.*)", PAGE)
DEMO, COMPARE, SWEEP, _PRINT, HOSTS_REPORT = map(shlex.split, COMMANDS)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tithe.toml").write_text(RULES, encoding="utf-8")
    return tmp_path


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """With fewer games than the page asks for. Gives the summary and the web page."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))

    def run(words):
        few = ["2" if word == "2000" else word for word in words]
        assert main([*few, *["--jobs", "1"] * ("--games" in words)]) == 0
        return " ".join(capsys.readouterr().out.split()), Page.at(words[-1]).text

    return run


def test_the_demo_is_given_the_card_and_its_picture(folder, monkeypatch):
    """tests/bot/demo plays a rules file in the browser, so this stops where serving would start."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(artwork, "_LOADED", {})
    monkeypatch.setattr(demo, "StopSignal", Mock())
    monkeypatch.setattr(demo.logging, "basicConfig", Mock())
    monkeypatch.setattr(demo, "_serve", serve := AsyncMock())
    Path("tithe.toml").write_text(f'{RULES}art = "tithe.png"', encoding="utf-8")
    Image.new("RGB", (4, 3)).save("tithe.png")
    assert main(DEMO) == 0
    rules = serve.call_args.args[1]
    assert rules.name == "Tithe trial"
    assert artwork.artwork_of(face_of(rules, "tithe")).size == (4, 3)


def test_computers_try_the_card_and_a_sweep_charts_it(run):
    summary, page = run(COMPARE)
    assert summary.index("Adds Tithe (spell, ×2): A player gives you 1 card") < summary.index("Tithe needs")
    assert "Tithe plays a game" in page
    summary, page = run(SWEEP)
    assert "Tithe needs more games at 1, 2 and 3" in summary
    assert "A sweep of new.tithe.give" in page


async def test_people_play_it_and_a_moderator_and_the_host_read_what_they_said(world, folder, run):
    people, moderator = [world.ana, world.ben], world.person("Mo", moderator=True)
    await world.lobby(*people, rules=("tithe.toml", RULES.encode()))
    assert "New cards: Tithe" in world.board
    assert "Tithe trial" in world.board
    await world.ana.click(world.ana.panel, "start")
    await Players(world, people).play()
    for label in re.findall(r"\*\*(Rate .*?)\*\*", PAGE):
        assert label in world.result
    await rate(world.ana, world.result, 4, "Tithe feels fair")
    await pin(world.ben, world.result, "No answer to this")
    answer = await moderator.command("referee report", game="cyclemental")
    hosts = [str(world.database) if word == "cyclemental.db" else word for word in HOSTS_REPORT]
    turns = re.search(r"in (\d+) turns", world.result.text)[1]
    for page in (Page(world.download(answer).decode()).text, (await asyncio.to_thread(run, hosts))[1]):
        for told in ("Tithe trial, people only", "4.0 out of 5", "Tithe feels fair", "No answer to this"):
            assert told in page
        assert f"A typical game lasts {turns} turns" in page

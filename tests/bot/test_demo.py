"""`cyclemental demo`, as a newcomer meets it."""

import random
import signal
import socket
import subprocess
import sys

import pytest

from tests.browser import CHROMIUM, demo_page, messages, panel, play, press


def demo(*options, cwd):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *options]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=60, check=False)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_a_newcomer_plays_a_whole_game_in_the_browser_at_phone_width(tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text("Qi to win = 2\n[amounts]\nattack = 2\n")
    with demo_page(tmp_path, "--computers", "1", "--rules", str(rules)) as (page, process):
        assert "holding 2" in panel(page).inner_text()
        press(panel(page), "Start")
        panel(page).get_by_text("Your hand:").wait_for()
        play(page, random.Random(1))
        result = messages(page).filter(has_text="Unrated")
        assert "won!" in result.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        press(result, "Replay")
        messages(page).get_by_text("The deal").wait_for()
        if sys.platform != "win32":
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["short.toml"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = demo("--port", str(taken.getsockname()[1]), cwd=tmp_path)
    assert done.returncode == 2
    assert "Try another --port" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_rules_file_is_refused_before_anything_starts(tmp_path):
    (tmp_path / "mine.toml").write_text("[copies]\nred-poket = 3\n")
    done = demo("--rules", "mine.toml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'Did you mean "red-pocket"?' in done.stderr

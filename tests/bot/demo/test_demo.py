"""`cyclemental demo`, as a newcomer meets it."""

import random
import signal
import socket
import subprocess
import sys

import pytest

from tests.browser import (
    CHROMIUM,
    become,
    choose,
    demo_page,
    messages,
    panel,
    play,
    press,
    result,
    settle,
    start,
    type_command,
)


def demo(*options, cwd):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *options]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=60, check=False)


in_a_browser = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")


def hand_of(page):
    return panel(page).locator("img[alt^='Your hand']").get_attribute("alt")


@in_a_browser
def test_a_newcomer_plays_a_whole_game_in_the_browser_at_phone_width(tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text("qi_to_win = 2\n[amounts]\nattack = 2\n")
    with demo_page(tmp_path, "--computers", "1", "--rules", str(rules)) as (page, process):
        assert "holding 2" in panel(page).inner_text()
        start(page)
        hand_of(page)
        play(page, random.Random(1))
        assert "won!" in result(page).inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        press(result(page), "Replay")
        messages(page).get_by_text("The deal").wait_for()
        if sys.platform != "win32":
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["short.toml"]


@in_a_browser
def test_two_people_in_one_browser_use_menus_commands_and_threads(tmp_path):
    with demo_page(tmp_path, "--people", "2") as (page, _):
        newest = messages(page).last

        press(panel(page), "Settings")
        choose(newest, "Rules:", "Free-for-all")
        newest.get_by_text("Nullify anything").first.wait_for()
        settle(page)
        press(newest, "Advanced")
        newest.locator(".select-trigger").filter(has_text="Nullify anything").wait_for()

        # The same pick works twice.
        panel(page).get_by_role("button", name="Learn").click()
        newest.get_by_text("Step 1 of").wait_for()
        for _ in range(2):
            newest.get_by_role("button", name="Fire").click()
            newest.get_by_text("The tutor had to give").wait_for()
            press(newest, "Options")
            choose(newest, "Go to a step", "1. Attack")
            newest.get_by_text("Tap either to attack").wait_for()
        type_command(page, "/cyclemental card red pocket")
        newest.get_by_text("4 in the deck").wait_for()
        choose(newest, "up a combo", "Ignite")
        newest.get_by_text("costs Fire").wait_for()
        choose(newest, "up a spell", "Freeze")
        newest.get_by_text("2 in the deck").wait_for()
        choose(newest, "up a combo", "Ignite")
        newest.get_by_text("costs Fire").wait_for()

        # Each sees one hand, their own.
        start(page)
        hands = [hand_of(page)]
        become(page, "Player 2")
        hands.append(hand_of(page))
        assert page.locator("img[alt^='Your hand']").count() == 1
        assert hands[0] != hands[1]

        type_command(page, "/spellcraft start computers:9")
        page.get_by_role("paragraph").filter(
            has_text="computers must be a whole number from 0 to 5"
        ).wait_for()
        assert page.locator("#channel-composer-input").input_value().endswith("computers:9")
        type_command(page, "/spellcraft start computers:1 thread:True")
        page.get_by_role("link", name="Go to my table").click()
        newest.get_by_text("Seats: 2 of 6").wait_for()
        become(page, "Player 1")
        type_command(page, "/referee bar user:@Player 2")
        newest.get_by_text("barred").wait_for()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = demo("--port", str(taken.getsockname()[1]), cwd=tmp_path)
    assert done.returncode == 2
    assert "Try another --port" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_rules_file_is_refused_before_anything_starts(tmp_path):
    (tmp_path / "mine.toml").write_text("[copies]\nred-poket = 3\n")
    done = demo("--rules", "mine.toml", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stdout == ""
    assert 'Did you mean "red-pocket"?' in done.stderr


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--people", "7"], "invalid choice"),
        (["--language", "klingon"], "choose from en"),
        (["--people", "4", "--rules", "few.toml"], "at most 3"),
    ],
)
def test_a_bad_option_is_named(tmp_path, options, reason):
    (tmp_path / "few.toml").write_text("[copies]\nqi = 3\n")
    done = demo(*options, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stdout == ""
    assert reason in done.stderr

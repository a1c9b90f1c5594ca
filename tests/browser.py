"""The demo in a real browser, played as a person would: by what the page shows."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}

_NOT_MOVES = {"Rules", "Log", "Options", "Back", "Rematch", "Replay"}
_PATIENCE = 3000  # milliseconds
_MOST_MISSES = 6  # in a row
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def demo_page(folder, *options, computer_delay=0.05, scale=1):
    """Start `cyclemental demo`, and yield its page at phone size with the process."""
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *options]
    environment = os.environ | {"COMPUTER_DELAY": str(computer_delay)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                page = browser.new_page(viewport=PHONE, device_scale_factor=scale)
                page.goto(url)
                yield page, process
        finally:
            process.terminate()


def messages(page):
    return page.locator(".component-container")


def panel(page):
    return messages(page).filter(has_text="#games").last


def press(message, label):
    message.get_by_role("button", name=label, exact=True).click()


def is_over(page):
    return messages(page).filter(has_text="Unrated").count() > 0


def is_asked(page):
    return "👉" in panel(page).inner_text()


def take_a_step(page, rng):
    """Use one control of the panel, preferring a play to ending the turn. Says whether the panel changed."""
    shown = panel(page)
    before = shown.inner_text()
    found = shown.locator(".component-button, .preview-select")
    labels = [words.strip().split("\n")[-1] for words in found.all_inner_texts()]
    controls = [index for index, label in enumerate(labels) if label not in _NOT_MOVES]
    plays = [index for index in controls if "end turn" not in labels[index] and labels[index] != "Pass"]
    if not controls:
        page.wait_for_timeout(300)
        return False
    try:
        # By its words, since a redraw can put another control in its place.
        chosen = found.filter(has_text=labels[rng.choice(plays or controls)]).first
        wanted = int(chosen.get_attribute("data-minimum", timeout=_PATIENCE) or 0)
        chosen.click(timeout=_PATIENCE)
        # From the panel, since a menu's own words change with the first pick.
        options = shown.get_by_role("option").all() if wanted else []
        for option in rng.sample(options, min(wanted, len(options))):
            option.click(timeout=_PATIENCE)
        if wanted > 1:
            page.get_by_role("button", name="Apply").click(timeout=_PATIENCE)
    except Error:
        page.keyboard.press("Escape")  # the panel changed under the finger
    for _ in range(100):
        if panel(page).inner_text() != before:
            return True
        page.wait_for_timeout(30)
    return False


def play(page, rng, before_each_step=lambda: None, most_rounds=3000):
    """Play until the result is posted."""
    misses = 0
    for _ in range(most_rounds):
        if is_over(page):
            return
        if not is_asked(page):
            page.wait_for_timeout(50)
            continue
        before_each_step()
        misses = 0 if take_a_step(page, rng) else misses + 1
        if misses > _MOST_MISSES:
            break
    raise AssertionError(f"The game did not end. The panel says:\n{panel(page).inner_text()}")

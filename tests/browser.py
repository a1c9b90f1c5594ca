"""The demo in a real browser, played as a person would: by what the page shows, in any language."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"width": 390, "height": 844}

_ROOT = Path(__file__).parents[1]
_GREEN, _GREY = "button-style-3", "button-style-2"
# All that can be used, except for the footer.
_MOVES = ".component-row:not(:last-child) :is(button.component-button:enabled, .preview-select)"
# Without the countdown and the controls, which change with no answer from the bot.
WORDS = """(message) => {
    const copy = message.cloneNode(true);
    for (const part of copy.querySelectorAll("time, .component-row, .component-gallery")) part.remove();
    return copy.textContent;
}"""
_PATIENCE = 3000  # milliseconds
_MOST_MISSES = 6  # in a row


@contextmanager
def demo_page(folder, *options, computer_delay=0.05, scale=1, seed=1):
    """Start `cyclemental demo`, and yield its page at phone size with the process."""
    command = [sys.executable, "-m", "tests.seeded", str(seed), "demo", "--no-browser", *options]
    environment = os.environ | {"COMPUTER_DELAY": str(computer_delay), "PYTHONPATH": str(_ROOT)}
    environment["DOUBLE_TAP_SECONDS"] = "0"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport=PHONE, device_scale_factor=scale)
                page.goto(url)
                yield page, process
        finally:
            process.terminate()


def messages(page):
    return page.locator(".component-container")


def panel(page):
    return messages(page).filter(has_text="#games").last


def result(page):
    """The only public message with a picture."""
    return messages(page).filter(has_not_text="#games", has=page.locator("img[alt*=':']"))


def press(message, label):
    message.get_by_role("button", name=label, exact=True).click()


def start(page):
    panel(page).locator(f".{_GREEN}").click()


def settle(page):
    """Wait until the last click is answered and drawn. Until then the page takes no other."""
    page.wait_for_function("() => window.simcordPreview.ready")


def choose(message, menu, option):
    """From the menu that shows these words, the first option that shows those."""
    settle(message.page)
    message.locator(".preview-select").filter(has_text=menu).first.click()
    message.get_by_role("option").filter(has_text=option).first.click()


def type_command(page, line):
    page.locator("#channel-composer-input").fill(line)
    page.locator("#send-message").click()


def become(page, name):
    """With `--people`, look through another player's eyes."""
    page.locator("#demo-person").select_option(label=name)
    page.wait_for_function(
        "() => window.simcordPreview.ready"
        " && window.simcordPreview.viewerId === document.querySelector('#demo-person').value"
    )


def is_over(page):
    return result(page).count() > 0


def is_asked(page):
    return "👉" in panel(page).inner_text()


def take_a_step(page, rng, message=None):
    """Use one control of the panel, preferring a play to ending the turn. Says whether the panel changed."""
    settle(page)
    shown = message or panel(page)
    before = shown.evaluate(WORDS)
    found = shown.locator(_MOVES)
    controls = found.evaluate_all("all => all.map(one => [one.innerText, one.className])")
    plays = [words for words, style in controls if _GREY not in style]
    if not controls:
        page.wait_for_timeout(300)
        return False
    try:
        # By its words, since a redraw can put another control in its place.
        label = max(rng.choice(plays or [controls[0][0]]).splitlines(), key=len)
        chosen = found.filter(has_text=label).first
        wanted = int(chosen.get_attribute("data-minimum", timeout=_PATIENCE) or 0)
        chosen.click(timeout=_PATIENCE)
        # From the panel, since a menu's own words change with the first pick.
        options = shown.get_by_role("option").all() if wanted else []
        for option in rng.sample(options, min(wanted, len(options))):
            option.click(timeout=_PATIENCE)
        if (apply := page.get_by_role("button", name="Apply")).count():
            apply.click(timeout=_PATIENCE)
    except Error:
        page.keyboard.press("Escape")  # the panel changed under the finger
    for _ in range(100):
        if shown.evaluate(WORDS) != before:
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

"""In a real browser, what a second tap on the same spot would hit."""

import random

import pytest

from tests.browser import CHROMIUM, WORDS, become, demo_page, is_asked, is_over, panel, settle, start

# A deck that is thick with plays which leave their player on turn, or ask them again at once.
_RULES = "qi_to_win = 5\nhand_size = 8\n[copies]\nred-pocket = 25\nnullify = 15\ndeflect = 10\nfreeze = 10\n"
_HARMLESS = ("Pile", "Log", "Rules", "Options", "Back")
_MOVES = ".component-row:not(:last-child) :is(button.component-button:enabled, .preview-select)"
_ONCE_REDRAWN = f"""([x, y, before]) => {{
    const panel = [...document.querySelectorAll(".component-container")].findLast(
        (one) => one.innerText.includes("#games"));
    const log = [...panel.querySelectorAll("button:enabled")].find((one) => one.innerText === "Log");
    const timeline = document.querySelector(".channel-timeline");
    const isAtFoot = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
    if (!window.simcordPreview.ready || ({WORDS})(panel) === before || !log || !isAtFoot) return null;
    const under = document.elementFromPoint(x, y).closest("button.component-button:enabled");
    const [place, whole] = [log.getBoundingClientRect(), panel.getBoundingClientRect()];
    return [under?.innerText ?? "", Math.round(place.left), Math.round(whole.bottom - place.top)];
}}"""
_TAPS = 12


def tap_something(page, rng):
    """A button if there is one, since those are the risk. Returns the spot of the last tap."""
    settle(page)
    shown = panel(page)
    found = shown.locator(_MOVES).all()
    buttons = [control for control in found if control.get_attribute("data-minimum") is None]
    chosen = rng.choice(buttons if buttons and rng.random() < 0.7 else found)
    if wanted := int(chosen.get_attribute("data-minimum") or 0):
        chosen.click()
        options = shown.get_by_role("option")
        options.nth(wanted - 1).wait_for()
        *others, chosen = rng.sample(options.all(), wanted)
        if (apply := page.get_by_role("button", name="Apply")).count():
            for option in (*others, chosen):
                option.click()
            chosen = apply
    settle(page)
    chosen.scroll_into_view_if_needed()
    box = chosen.bounding_box()
    spot = box["x"] + box["width"] * rng.uniform(0.1, 0.9), box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    return spot


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_a_second_tap_makes_no_move_and_the_footer_stays_where_it_is(tmp_path):
    (tmp_path / "rules.toml").write_text(_RULES)
    rng, footers = random.Random(1), set()
    # Two people, so that nothing but a tap changes a panel.
    with demo_page(tmp_path, "--people", "2", "--computers", "0", "--rules", "rules.toml") as (page, _):
        people = ["Player 1", "Player 2"]
        start(page)
        panel(page).get_by_text("Your hand:").wait_for()
        for _ in range(_TAPS):
            while not is_asked(page) and not is_over(page):
                people.reverse()
                become(page, people[0])
            if is_over(page):
                break
            before = panel(page).evaluate(WORDS)
            spot = tap_something(page, rng)
            under, *footer = page.wait_for_function(_ONCE_REDRAWN, arg=[*spot, before]).json_value()
            assert not under or under.endswith((*_HARMLESS, "…")), (before, panel(page).inner_text())
            footers.add(tuple(footer))
    assert len(footers) == 1

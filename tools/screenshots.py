"""Play a game of each kind in the demo at phone width, and keep the README's pictures: `make screenshots`."""

import io
import random
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser import CHROMIUM, demo_page, is_asked, messages, panel, play, press

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCALE, GAP, TRIES = 2, 28, 6


def picture_of(page, message):
    page.mouse.move(0, 0)
    page.wait_for_timeout(700)  # for its picture to load
    return Image.open(io.BytesIO(message.screenshot()))


def moments(options, wanted):
    """The panel at the first question that shows all of each list of words, and the result."""
    found = {}
    with tempfile.TemporaryDirectory() as folder, demo_page(folder, *options, scale=SCALE) as (page, _):

        def look():
            for name, words in wanted.items():
                if name not in found and all(word in panel(page).inner_text() for word in words):
                    shot = picture_of(page, panel(page))
                    if is_asked(page) and all(word in panel(page).inner_text() for word in words):
                        found[name] = shot

        page.set_viewport_size({"width": 390, "height": 2400})  # tall, so that nothing scrolls
        press(panel(page), "Start")
        play(page, random.Random(), look)
        found["result"] = picture_of(page, messages(page).filter(has_text="Unrated"))
    return found


def strip(name, options, wanted):
    """Deals are random, so a game that lacks one of the moments is played again."""
    for _ in range(TRIES):
        found = moments(options, wanted)
        if found.keys() > wanted.keys():
            break
    else:
        sys.exit(f"{TRIES} games of {name} did not show every moment wanted. Run this again.")
    shots = [found[key] for key in (*wanted, "result")]
    size = sum(shot.width + GAP for shot in shots) + GAP, max(shot.height for shot in shots) + 2 * GAP
    info, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        info.paste(shot, (left, GAP))
        left += shot.width + GAP
    info.save(FOLDER / f"{name}.webp", quality=88)


def main():
    if CHROMIUM is None:
        sys.exit("Screenshots need Chromium on PATH.")
    FOLDER.mkdir(exist_ok=True)
    turn = ["Your turn", "Attack with…", "finished"]
    strip("cyclemental", [], {"turn": turn, "window": ["Answer or pass", "Counter with"]})
    turn, target = ["Your turn", "Ultimate ", "hit"], ["At whom?", "→", "🛡️"]
    strip("spellcraft", ["--game", "spellcraft"], {"turn": turn, "target": target})


if __name__ == "__main__":
    main()

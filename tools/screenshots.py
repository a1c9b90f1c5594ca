"""Play the demo at phone width, and keep the manual's pictures: `make screenshots`.

To look at a translation: `python -m tools.screenshots --language de --out FOLDER`.
"""

import argparse
import io
import random
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from bot.cli.languages import add_language
from engine.language import ENGLISH
from tests.browser import CHROMIUM, demo_page, is_asked, messages, panel, play, result, start, take_a_step

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCALE, GAP, TRIES = 2, 28, 20
# The moments to catch, by what the panel then shows in any language.
# Cyclémental: a turn in mid-game, and a counter. Spellcraft: a cosmic event, and a shield.
MOMENTS = {
    "cyclemental": [
        ["blockquote:has-text('⚙️'), blockquote:has-text('🔥')", ".preview-select:has-text('⚔️')"],
        [".preview-select:has-text('🛡️')"],
    ],
    "spellcraft": [
        ["strong:has-text('☀️'), strong:has-text('🌩️'), strong:has-text('🌋')"],
        [":text('🛡️')"],
    ],
}
SHORTER = {"spellcraft": ["--rules", "quick"]}


@contextmanager
def phone(*options, seed=1):
    with (
        tempfile.TemporaryDirectory() as folder,
        demo_page(folder, *options, scale=SCALE, seed=seed) as (page, _),
    ):
        page.set_viewport_size({"width": 390, "height": 2400})  # tall, so that nothing scrolls
        yield page


def picture_of(page, message):
    page.mouse.move(0, 0)
    page.wait_for_timeout(700)  # for its picture to load
    return Image.open(io.BytesIO(message.screenshot()))


def side_by_side(shots):
    size = sum(shot.width + GAP for shot in shots) + GAP, max(shot.height for shot in shots) + 2 * GAP
    strip, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        strip.paste(shot, (left, GAP))
        left += shot.width + GAP
    return strip


def one_game(game, language, seed):
    """The panel at each of the game's moments that came up, and the result."""
    found = {}
    with phone("--game", game, "--language", language, *SHORTER.get(game, ()), seed=seed) as page:

        def shows(selectors):
            return is_asked(page) and all(panel(page).locator(one).count() for one in selectors)

        def look():
            for number, selectors in enumerate(MOMENTS[game]):
                if number not in found and shows(selectors):
                    shot = picture_of(page, panel(page))
                    if shows(selectors):
                        found[number] = shot
                        return

        start(page)
        play(page, random.Random(seed), look)
        return [*(found[number] for number in sorted(found)), picture_of(page, result(page))]


def game_strip(game, language):
    """From the first deal whose game has all of the moments."""
    for seed in range(TRIES):
        if len(shots := one_game(game, language, seed)) > len(MOMENTS[game]):
            return side_by_side(shots)
    sys.exit(f"{TRIES} games of {game} did not show every moment wanted.")


def lesson_strip(language):
    """The first step, its outcome, and the second step."""
    with phone("--language", language) as page:
        panel(page).get_by_role("button").filter(has_text="🎓").click()
        lesson = messages(page).filter(has_text="➡️").or_(messages(page).filter(has_text="✅"))
        shots = [picture_of(page, lesson)]
        for _ in range(2):
            take_a_step(page, random.Random(0), lesson)
            shots.append(picture_of(page, lesson))
    return side_by_side(shots)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: docs/pictures, for English only")
    parser.add_argument("--only", choices=[*MOMENTS, "lesson"])
    add_language(parser)
    args = parser.parse_args()
    if CHROMIUM is None:
        parser.error("screenshots need Chromium on PATH")
    if args.out is None and args.language != ENGLISH:
        parser.error("the manual is in English, so give --out")
    folder = args.out or FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    for name in [args.only] if args.only else [*MOMENTS, "lesson"]:
        strip = lesson_strip(args.language) if name == "lesson" else game_strip(name, args.language)
        strip.save(folder / f"{name}.webp", quality=88)


if __name__ == "__main__":
    main()

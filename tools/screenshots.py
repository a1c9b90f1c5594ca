"""Play set positions at phone width, and keep the manual's pictures: `make screenshots`.

To look at a translation: `python -m tools.screenshots --language de --out FOLDER`.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from bot import app
from bot.cli.languages import add_language
from engine.language import ENGLISH
from tests.browser import CHROMIUM
from tests.e2e.phone import phone
from tests.e2e.world import World
from tests.engine.table.props import Dealer, FakeClock

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCALE, GAP = 2, 28


async def cyclemental(world, picture):
    """Ana's turn with a full hand, Ben's answer to her attack, and the board at that moment."""
    ana, ben, cleo, dev = world.people[:4]
    await world.game(
        "qi qi fire fire water-swirl wood-absorb red-pocket",
        "qi wood metal-salvage earth-double nullify deflect",
        "qi qi water earth hotpot",
        "qi metal fire-ember",
        deck="freeze " + "water earth " * 20,
        discard=["wood", "wood", "devour", "metal"],
        turn=3,
    )
    await dev.play("attack metal @2")
    await cleo.play("pass, give water")
    await dev.play("end")
    turn = await picture(ana, ana.panel)
    await ana.play("attack water-swirl @1")
    return [turn, await picture(ben, ben.panel), await picture(cleo, world.board)]


async def spellcraft(world, picture):
    """An Ultimate during a Solar Flare, its targets, and the board once it has landed."""
    ana, _, cleo, dev = world.people[:4]
    await world.game(
        "fire fire fire energy water",
        "earth earth water fire energy",
        "fire water earth earth earth",
        "water fire fire earth energy",
        game="spellcraft",
        deck="fire earth water " * 9,
        hp=[11, 13, 5, 8],
        shields=[0, 2, 0, 1],
        event="solar-flare",
        turn=3,
    )
    await dev.play("play fire @0")
    turn = await picture(ana, ana.panel)
    await ana.use(ana.panel, *ana.panel.way_to(world.played, "play fire fire fire @1")[:2])
    targets = await picture(ana, ana.panel)
    await ana.play("play fire fire fire @1")
    return [turn, targets, await picture(cleo, world.board)]


async def lesson(world, picture):
    """The first step, its outcome, and the second step."""
    screen = await world.ana.command("cyclemental learn")
    shots = [await picture(world.ana, screen)]
    for _ in range(2):
        await world.ana.use(screen, screen.controls()[0])
        shots.append(await picture(world.ana, screen))
    return shots


STRIPS = {strip.__name__: strip for strip in (cyclemental, spellcraft, lesson)}


def side_by_side(shots):
    size = sum(shot.width + GAP for shot in shots) + GAP, max(shot.height for shot in shots) + 2 * GAP
    strip, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        strip.paste(shot, (left, GAP))
        left += shot.width + GAP
    return strip


async def take(name, language, browser):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(app, "Clock", FakeClock)
        async with World(Path(folder, "bot.db"), Dealer(patch)) as world:
            world.use_icons()
            world.locales |= {one.id: language.replace("_", "-") for one in (*world.people, world.guild)}
            return await STRIPS[name](world, lambda person, screen: browser.picture(world, person, screen))


async def save(names, language, folder):
    folder.mkdir(parents=True, exist_ok=True)
    async with phone(SCALE) as browser:
        for name in names:
            side_by_side(await take(name, language, browser)).save(folder / f"{name}.webp", quality=88)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: docs/pictures, for English only")
    parser.add_argument("--only", choices=STRIPS)
    add_language(parser)
    args = parser.parse_args()
    if CHROMIUM is None:
        parser.error("screenshots need Chromium on PATH")
    if args.out is None and args.language != ENGLISH:
        parser.error("the manual is in English, so give --out")
    language = "en-US" if args.language == ENGLISH else args.language
    asyncio.run(save([args.only] if args.only else STRIPS, language, args.out or FOLDER))


if __name__ == "__main__":
    main()

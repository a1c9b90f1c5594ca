"""Play a night of fourteen in simcord, and keep the picture for its page: `python -m tools.night_picture`."""

import asyncio
import io
import tempfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import async_playwright

from bot import app
from tests.browser import CHROMIUM, QUIET
from tests.e2e.nights import Evening
from tests.e2e.world import World
from tests.engine.table.props import Dealer, FakeClock
from tools.screenshots import FOLDER, side_by_side

MORE_NAMES = ("Hana", "Iker", "Jun", "Kofi", "Léa", "Mina", "Noor")


async def picture_of(world, browser, showing):
    """The newest message with those words, at a phone's width."""
    async with world.preview(world.ana) as preview:
        page = await browser.new_page(viewport={"width": 390, "height": 2400}, device_scale_factor=2)
        await page.goto(preview.url)
        await page.evaluate(
            "document.querySelectorAll('.preview-toolbar, .messages-sidebar').forEach(e => e.remove())"
        )
        await page.wait_for_timeout(1500)
        shot = await page.locator(".component-container").filter(has_text=showing).last.screenshot()
        await page.close()
    return Image.open(io.BytesIO(shot))


async def play(world, browser):
    evening = Evening(world)
    people = world.people + [world.person(name) for name in MORE_NAMES]
    await evening.open(people, "cyclemental", start="in 20h")
    shots = [await picture_of(world, browser, "Directed by")]
    await evening.desk("start")
    await evening.play()
    await world.wait(61)
    await evening.play(*evening.threads[::2])
    shots.append(await picture_of(world, browser, "Tie-breaks"))
    while not evening.champions:
        await evening.play()
        await world.wait(61)
    return [*shots, await picture_of(world, browser, "is the champion")]


async def main():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(app, "Clock", FakeClock)
        async with async_playwright() as playwright, World(Path(folder, "bot.db"), Dealer(patch)) as world:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            side_by_side(await play(world, browser)).save(FOLDER / "game-night.webp", quality=88)


if __name__ == "__main__":
    asyncio.run(main())

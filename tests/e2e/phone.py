"""A world's channel in a real browser, at the size of a phone."""

import io
from contextlib import asynccontextmanager

from PIL import Image
from playwright.async_api import async_playwright

from tests.browser import CHROMIUM, PHONE, QUIET

_PATIENCE = 120_000  # milliseconds
_BARE = "document.querySelectorAll('.preview-toolbar, .messages-sidebar').forEach(one => one.remove())"
_LOADED = """() => [...document.querySelectorAll(".component-container img")].every(
    (one) => one.naturalWidth || !one.checkVisibility())"""


@asynccontextmanager
async def phone(scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        # Tall, so that no message is cut off.
        yield Phone(await browser.new_page(viewport=PHONE | {"height": 2400}, device_scale_factor=scale))
        await browser.close()


class Phone:
    def __init__(self, page):
        self._page = page

    async def picture(self, world, person, screen):
        """One message, as that person sees it now."""
        page = self._page
        async with world.preview(person) as preview:
            await page.goto(preview.url)
            await page.evaluate(_BARE)
            message = page.locator(f"[data-message-id='{screen.id}'] .component-container")
            await message.wait_for()
            await page.wait_for_function("() => window.simcordPreview.ready", timeout=_PATIENCE)
            await page.wait_for_function(_LOADED, timeout=_PATIENCE)
            await page.evaluate("document.fonts.ready")
            shot = await message.screenshot()
            await page.goto("about:blank")
        return Image.open(io.BytesIO(shot))

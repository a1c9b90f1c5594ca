"""What the demo adds to simcord, without a browser."""

import asyncio
import threading
from datetime import UTC, datetime, timedelta

import discord

from bot import art
from bot.demo.server import Party, demo
from engine.icons import Mark, mark_icon
from engine.playtest import lengths
from engine.rules.resolved import standard_rules


async def test_the_demo_has_icons_and_todays_date_and_stops_cleanly_while_pictures_are_being_drawn(
    monkeypatch,
):
    drawing, stopped = threading.Event(), threading.Event()
    monkeypatch.setattr(art, "warm", lambda faces: (drawing.set(), stopped.wait(60)))
    monkeypatch.setattr(lengths, "estimate_turns", lambda *_, **__: 20)
    try:
        async with demo(Party(standard_rules("cyclemental")), None, 0):
            assert await asyncio.to_thread(drawing.wait, 30)
            assert mark_icon(Mark.QI).startswith("<:mark_qi_1:")
            assert abs(discord.utils.utcnow() - datetime.now(UTC)) < timedelta(hours=1)
    finally:
        stopped.set()

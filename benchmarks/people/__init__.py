"""Simulated people, who play both games on the loopback Discord by clicking only what they were sent.

    crowd = Crowd(discord, seed=1)
    party = crowd.party(discord.channel(discord.guild()), "cyclemental", people=3, computers=1)
    async with crowd.playing():
        await discord.until(lambda: party.games, 60)
    findings = await audit(crowd, bot)

They go by each control's `custom_id`, not by its words. What they click and see is kept as evidence,
which `audit` holds against the games in the database, replayed.
"""

from .audit import Findings, audit, leaks_in_log, reading
from .crowd import Crowd
from .party import Party
from .screens import Screen
from .visitor import Habits

__all__ = ["Crowd", "Findings", "Habits", "Party", "Screen", "audit", "leaks_in_log", "reading"]

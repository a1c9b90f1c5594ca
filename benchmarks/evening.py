"""The tables of a busy evening, each somewhere in its game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.people import Crowd
from benchmarks.stock import Lineup, Sitting, at_random, stock, under_way

# Half speak English.
LOCALES = ("en-US", "en-GB", "en-US", "en-US", "fr", "es-ES", "pt-BR", "de")

SEATS = 4
_TABLES_A_SERVER = 5
_FIRST_TABLE = 1 << 40  # above any that a benchmark has stored as finished


@dataclass(frozen=True)
class Mix:
    games: Sequence[str]
    computers: float = 0.2  # their share of all seats
    hard: float = 0.1  # the share of the tables with computers at which they are hard


async def seat_evening(crowd: Crowd, database: Path, tables: int, mix: Mix, dice: Random) -> None:
    discord, sittings = crowd.discord, list[Sitting]()
    guilds = [discord.guild() for _ in range(0, tables, _TABLES_A_SERVER)]
    for guild in guilds:
        guild.locale = dice.choice(crowd.habits.locales)
    with_computers = 0
    for number in range(tables):
        computers = _spread(number, mix.computers * SEATS)
        hard = bool(computers) and bool(_spread(with_computers, mix.hard))
        with_computers += bool(computers)
        # Shifted now and then, or the hard computers would all be at one game.
        game = mix.games[(number + number // 24) % len(mix.games)]
        lineup = Lineup(game, SEATS - computers, computers, "hard" if hard else "normal")
        channel = discord.channel(guilds[number // _TABLES_A_SERVER])
        party = crowd.party(channel, lineup.game, lineup.people, computers=computers, level=lineup.level)
        party.resuming = True
        sitting = Sitting(_FIRST_TABLE + number, under_way(lineup, dice, at_random), channel, party.people)
        crowd.evidence.already_made[sitting.table_id] = len(sitting.draft.moves)
        sittings.append(sitting)
    await stock(database, sittings)


def _spread(place: int, mean: float) -> int:
    """Whole numbers, place by place, that come to that mean."""
    return int((place + 1) * mean + 1e-9) - int(place * mean + 1e-9)

"""The report on one server's games, for a moderator who has no shell."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from bot.delivery.throttles.one_each import OneEach
from bot.settings import Settings
from data.errors import Refusal
from data.store import Corrupt, StoredGame, open_store
from data.store.playtests import Playtests
from data.store.queries.feedback import Feedback
from engine.core.game import Game
from engine.games import GAMES
from engine.language import ENGLISH, speaking, tr
from engine.playtest.background import Background
from engine.playtest.counting.real_games import RealGames
from engine.playtest.lab import report_on

MOST_GAMES = 2000
_MOST_BYTES = 8 * 1024 * 1024  # Discord takes 10 MiB from any bot
_MOST_WAITING = 8  # servers. Discord accepts the answer to a command for only 15 minutes


class ServerReports:
    """Builds the pages for `/referee report` in the background, at most one at a time for each server."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._background = Background(may_spawn=settings.think_workers > 0)
        self._waiting = OneEach()

    async def build(self, guild_id: int, game: Game) -> tuple[bytes, int]:
        """The page, and how many games it counts."""
        again = tr("I am already writing a report for this server. Try again once that one has come.")
        with self._waiting.place(guild_id, again):
            if len(self._waiting) > _MOST_WAITING:
                raise Refusal(tr("I am writing many reports just now. Try again in a few minutes."))
            job = _Job(self._settings.database_path, self._settings.postgres_url, guild_id, game.name)
            built = await self._background.run(job)
        if built is None:
            raise Refusal(
                tr(
                    "No game of {title} has been finished in this server, so there is nothing to report.",
                    title=game.card_file.title,
                )
            )
        return built


@dataclass(frozen=True)
class _Job:
    """One report, built in another process. It opens the database itself, so the bot never waits for it."""

    path: Path
    url: str | None = field(repr=False)
    guild_id: int
    game: str

    def __call__(self) -> tuple[bytes, int] | None:
        """The page and how many games it counts, or None if there is none to count."""
        games, has_more = asyncio.run(self._latest_games())
        with speaking(ENGLISH):
            while (built := self._build(games, has_more)) and len(built[0]) > _MOST_BYTES:
                games, has_more = games[: len(games) // 2], True
        return built

    async def _latest_games(self) -> tuple[list[tuple[StoredGame, list[Feedback]]], bool]:
        store, games = await open_store(self.path, self.url, exclusive=False), []
        try:
            tables = await store.finished_in(self.guild_id, self.game, MOST_GAMES + 1)
            for table in tables[:MOST_GAMES]:
                try:
                    if stored := await store.load(table.id):
                        games.append((stored, await Playtests(store).feedback_on(table.id)))
                except Corrupt:
                    continue
        finally:
            await store.close()
        return games, len(tables) > MOST_GAMES

    def _build(
        self, games: list[tuple[StoredGame, list[Feedback]]], has_more: bool
    ) -> tuple[bytes, int] | None:
        from bot.report.page import page  # Jinja is slow to import, and the bot itself never needs it

        real_games = RealGames(GAMES[self.game], people_apart=True)
        for stored, feedback in reversed(games):
            try:
                real_games.add_stored(stored, feedback)
            except Refusal:
                real_games.skipped["unreadable"] += 1
        if not real_games.groups:
            return None
        report = report_on(real_games)
        source = "this server’s latest games only" if has_more else "this server’s games only"
        return page(report, source=source).encode(errors="replace"), report.total_games

"""Everything that the cogs work with, put together once the database is open."""

import discord

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.night.presenter import NightPresenters
from bot.delivery.night.rooms import ThreadRooms
from bot.delivery.painter import Painter
from bot.delivery.puzzle import PuzzleAnnouncer
from bot.delivery.services import Delivery
from bot.delivery.table.presenter import Presenters
from bot.delivery.throttles.admission import Admission
from bot.delivery.throttles.backlog import Backlog
from bot.delivery.throttles.budget import Budget
from bot.delivery.throttles.one_each import OneEach
from bot.languages import ServerLanguages
from bot.limits import Limits
from bot.members import Members
from bot.process.metrics import Metrics
from bot.report.server import ServerReports
from bot.settings import Settings
from bot.stash import Stash
from data.errors import Refusal
from data.store import Store
from data.store.nights import NightStore
from data.store.ping_choices import PingChoices
from data.store.playtests import Playtests
from data.store.puzzles import PuzzleStore
from data.store.referee import RefereeStore
from data.store.setups import Setups
from engine.coach.reviews import Reviews
from engine.computers import Thinker
from engine.core.game import Game
from engine.language import tr
from engine.night.registry import NightRegistry
from engine.playtest.background import Background
from engine.playtest.lengths import Lengths
from engine.replay import Replays
from engine.rules.resolved import Rules, standard_rules, stored_rules
from engine.runtime.clock import Clock
from engine.table.registry import Registry

_LAST_DELIVERIES = 2.0  # seconds that requests under way get when the bot stops


class App:
    """The parts of one running bot: its store, tables, nights and delivery.

    `Bot` builds it when the database has opened, and every command and click handler reaches them through it.
    """

    def __init__(self, client: discord.Client, settings: Settings, store: Store, metrics: Metrics) -> None:
        self.settings, self.store = settings, store
        self.clock = Clock(lambda: discord.utils.utcnow().timestamp())
        self.languages, self.referee = ServerLanguages(store), RefereeStore(store)
        self.playtests, self.setups, self.stash = Playtests(store), Setups(store), Stash()
        self.lengths = Lengths(self.playtests, self.clock, Background(may_spawn=settings.think_workers > 0))
        self.reports = ServerReports(settings)
        self.replays = Replays(store)
        self.puzzles = PuzzleStore(store)
        self.ping_choices = PingChoices(store)
        self.limits = Limits(self.clock)
        self.slow_reads = OneEach()
        self.thinker = Thinker(settings.think_workers)
        self.reviews = Reviews(store, self.thinker)
        share = settings.requests_per_second * len(settings.shard_ids) / settings.shard_count
        backlog = Backlog(self.clock, settings.merge_delay)
        budget = Budget(self.clock, share, lambda: backlog.slowdown)
        painter = Painter(settings.pictures, lambda: backlog.is_behind)
        self.delivery = Delivery(
            DiscordApi(client),
            budget,
            painter,
            self.clock,
            store,
            metrics,
            settings.merge_delay,
            backlog,
            self.languages,
            self.lengths,
            Admission(self.clock, metrics),
        )
        self.members = Members(self.delivery)
        self.presenters = Presenters(self.delivery)
        self.registry = Registry(
            store,
            self.clock,
            self.thinker,
            self.presenters,
            settings.computer_delay,
            settings.shard_count,
            settings.max_tables,
            lambda: self.delivery.admission.is_overloaded,
        )
        night_store = NightStore(store)
        self.night_presenters = NightPresenters(self.delivery, night_store)
        self.nights = NightRegistry(
            night_store,
            self.clock,
            self.registry,
            ThreadRooms(client, self.delivery),
            self.night_presenters,
            self.referee.barred_among,
            settings.shard_count,
        )
        self.puzzle_announcer = PuzzleAnnouncer(
            self.delivery, self.puzzles, lambda guild_id: client.get_guild(guild_id) is not None
        )
        metrics.watch_tables(lambda: self.registry.open_count)
        metrics.watch_hard_moves(lambda: (self.thinker.hard_moves, self.thinker.searched))

    async def start(self) -> None:
        await self.languages.load()
        await self.registry.start()

    async def close_where(self, guild_id: int, channel_id: int | None = None) -> None:
        """For a server, a channel or a thread that is gone."""
        await self.nights.close_where(guild_id, channel_id)
        await self.registry.close_where(guild_id, channel_id)

    async def require_welcome(self, guild_id: int, user_id: int) -> None:
        """Before anyone takes a seat or signs up."""
        if await self.referee.is_barred(guild_id, user_id):
            raise Refusal(tr("A moderator has barred you from this server’s tables."))

    async def default_rules(self, guild_id: int, game: Game) -> Rules:
        saved = await self.store.default_rules(guild_id, game.name)
        try:
            return stored_rules(game.name, saved) if saved else standard_rules(game.name)
        except (Refusal, ValueError):
            return standard_rules(game.name)  # a damaged default must not stop a server from playing

    async def rules_at(self, guild_id: int, channel_id: int, game: Game) -> tuple[Rules, int]:
        """The rules of the channel's table and its id, or else the server's default and 0."""
        table = await self.registry.in_channel(channel_id)
        if table and table.game is game:
            return table.info.rules, table.id
        return await self.default_rules(guild_id, game), 0

    async def close(self) -> None:
        self.delivery.admission.close()
        await self.clock.stop(_LAST_DELIVERIES)
        self.thinker.close()
        self.delivery.painter.close()

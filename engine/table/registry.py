"""All the tables of one process. A table is in memory only while something is happening at it."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from data.errors import Refusal
from data.store import ChannelTaken, Listing, Store, StoredTable
from data.store.preferences import Preferences
from engine.computers import Level, Thinker
from engine.language import tr
from engine.rules.resolved import Rules
from engine.runtime.clock import Clock, Timer
from engine.runtime.registry import BaseRegistry
from engine.table.actions import lobby
from engine.table.computer_players import ComputerPlayers
from engine.table.draft import Draft
from engine.table.info import TableInfo, TableRefusal, User
from engine.table.loading import Loader, SetAside
from engine.table.results import series
from engine.table.services import Services
from engine.table.table import Table
from engine.table.time_limits import GRACE_PERIOD, MINUTE, PaceName
from engine.table.timer import TableTimer

_FEW_TABLES = 20  # If a process with no more than these is overloaded, its tables are not the cause.
MOST_HOSTED = 3

_UNLOAD_AFTER = 16 * MINUTE  # by then no panel can be edited
_UNLOAD_ENDED_AFTER = 20
_LOAD_RETRY = 10
_STAGGER = 0.02  # seconds between tables that wake together


class TableDisplay(Protocol):
    """Whatever shows tables to people. In the bot it is `Presenters`."""

    def arrived(self, table: Table, posts: str, redraw: bool) -> None:
        """The table has been opened or loaded. `posts` is what the display last stored about it."""

    def changed(self, table: Table) -> None: ...

    def release(self, table: Table) -> bool:
        """Let go of a table, unless something about it is still to be delivered."""


class _Workers(NamedTuple):
    """What acts on a loaded table without a click."""

    timer: TableTimer
    computers: ComputerPlayers


class Registry(BaseRegistry[Table]):
    """Opens and finds tables for the handlers and for game nights.

    It gives each loaded table a timer and computer players, and tells them and the display of every
    change. A table that is not in memory has an alarm, which loads it when it next has to act.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        thinker: Thinker,
        display: TableDisplay,
        computer_delay: float,
        shards: int,
        most_tables: int = 0,
        is_overloaded: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(clock, shards)
        self.preferences = Preferences(store)
        self._services = Services(store, clock, thinker, computer_delay, self.is_online)
        self._loader = Loader(self._services, self._changed)
        self._most_tables, self._is_overloaded = most_tables, is_overloaded
        self._watchers: list[Callable[[Table], None]] = []
        self._store, self._display = store, display
        self._alarms: dict[int, Timer] = {}  # to load a table when it next has something to do
        self._overdue: dict[int, int] = {}  # those that came due while offline, with their servers
        self._workers: dict[int, _Workers] = {}
        self._open: dict[int, int] = {}  # each open table, loaded or not, with its server
        self._channels: dict[int, int] = {}  # the open table in each channel; private games have none
        self._opening: Counter[int] = Counter()

    @property
    def open_count(self) -> int:
        return len(self._open)

    async def start(self) -> None:
        """Note every stored table. Those with something to do are loaded once the gateway is up."""
        await self._loader.restore_set_aside()
        soon = self._clock.now() + GRACE_PERIOD
        for listing in await self._store.listings():
            self._list(listing, soon)

    def _list(self, listing: Listing, soon: float) -> None:
        if listing.is_open:
            self._note_open(listing)
        if listing.unshown or listing.wake_at is None or listing.wake_at <= soon:
            self._overdue[listing.id] = listing.guild_id
        else:
            self._set_alarm(listing.id, listing.guild_id, listing.wake_at - self._clock.now())

    def _came_online(self, shard: int) -> None:
        for place, table in enumerate(self._loaded_on(shard)):
            table.grace(GRACE_PERIOD)
            self._clock.call_later(place * _STAGGER, partial(self._show, table))
        overdue = [(id_, guild) for id_, guild in self._overdue.items() if self._shard(guild) == shard]
        for place, (table_id, guild_id) in enumerate(overdue):
            self._set_alarm(table_id, guild_id, place * _STAGGER)

    async def open(
        self,
        host: User,
        guild_id: int,
        channel_id: int,
        rules: Rules,
        pace: PaceName,
        *,
        computers: int = 0,
        level: Level = "normal",
        friends: Sequence[User] = (),
        rematch_of: int | None = None,
        all_auto_pass: bool = False,
        unpinged: Collection[int] = (),
        own_thread: bool = False,
        private: bool = False,
    ) -> Table:
        """Open a lobby and invite the friends, silently if they are `unpinged`. A private game is dealt."""

        def set_up(draft: Draft) -> None:
            draft.info.auto_pass = all_auto_pass
            lobby.sit(draft, host, defaults)
            for friend in friends:
                lobby.invite(draft, friend, "silent" if friend.id in unpinged else "pinged")
            for _ in range(computers):
                lobby.add_computer(draft, host)
            if earlier:
                series.carry_over(earlier.info, draft.info)
            if private:
                lobby.start(draft, host)

        if not private:
            self._check_channel(channel_id)
        table_id = secrets.randbelow(2**48) + 1
        self._opening[host.id] += 1
        try:
            if private:
                self.check_capacity()
            else:
                await self.check_hosting(host.id)
            defaults = await self.preferences.of(host.id, rules.game)
            earlier = await self.get(rematch_of, guild_id) if rematch_of else None
            info = TableInfo(table_id, guild_id, channel_id, rules, pace, level, host_id=host.id)
            info.private, info.own_thread = private, own_thread
            return await self._create(info, set_up)
        finally:
            self._opening -= Counter([host.id])

    async def open_dealt(
        self,
        table_id: int,
        guild_id: int,
        channel_id: int,
        rules: Rules,
        pace: PaceName,
        players: Sequence[User],
        night_id: int,
    ) -> Table:
        """A night's table, dealt to the players in their order, or the one that already has that id."""

        def set_up(draft: Draft) -> None:
            for user, defaults in zip(players, chosen, strict=True):
                lobby.sit(draft, user, defaults)
            draft.deal(secrets.randbits(128))

        if found := await self.get(table_id, guild_id):
            self._show(found)  # it may have been saved without ever being shown
            return found
        self._check_channel(channel_id)
        lobby.check_room(rules, len(players))
        chosen = [await self.preferences.of(user.id, rules.game) for user in players]
        return await self._create(
            TableInfo(table_id, guild_id, channel_id, rules, pace, night_id=night_id), set_up
        )

    def watch(self, changed: Callable[[Table], None]) -> None:
        """Have it called after every change of every table in memory."""
        self._watchers.append(changed)

    def _check_channel(self, channel_id: int) -> None:
        if channel_id in self._channels:
            raise ChannelTaken(tr("A table is already open in this channel."))

    async def _create(self, info: TableInfo, set_up: Callable[[Draft], None]) -> Table:
        table = Table(self._services, info, self._changed)
        try:
            await table.change(set_up)
        except ChannelTaken:
            await self._find_unlisted(info.guild_id, info.channel_id)
            raise
        self._admit(table, "", redraw=True)
        return table

    async def _find_unlisted(self, guild_id: int, channel_id: int) -> None:
        """A table whose first commit seemed to fail, but went through, must not block its channel."""
        for stored in await self._store.open_in(guild_id):
            if stored.channel_id == channel_id and not stored.private and stored.id not in self._loaded:
                self._note_open(stored)
                self._overdue[stored.id] = guild_id
                self._set_alarm(stored.id, guild_id, 0)

    def check_capacity(self) -> None:
        """Only loaded tables are counted, since the others cost nothing."""
        in_play = sum(table.info.is_open for table in self._loaded.values())
        if 0 < self._most_tables <= in_play or (in_play > _FEW_TABLES and self._is_overloaded()):
            raise TableRefusal(
                tr("The bot is full: it has all the games that it can run. Try again in a few minutes.")
            )

    async def check_hosting(self, user_id: int) -> None:
        self.check_capacity()
        also_opening = max(self._opening[user_id] - 1, 0)
        if await self._store.hosted_by(user_id) + also_opening >= MOST_HOSTED:
            raise TableRefusal(
                tr(
                    "You already host {most} tables. Finish, end or leave one of them first.",
                    most=MOST_HOSTED,
                )
            )

    async def in_channel(self, channel_id: int) -> Table | None:
        return await self._open_table(self._channels.get(channel_id))

    async def _open_table(self, table_id: int | None) -> Table | None:
        if table_id is not None and table_id in self._open:
            with suppress(SetAside):
                return await self.get(table_id, self._open[table_id])
        return None

    async def close_where(self, guild_id: int, channel_id: int | None = None) -> None:
        """Close the tables of a server or a channel that is gone."""
        in_server = [table_id for table_id, guild in self._open.items() if guild == guild_id]
        for table_id in [self._channels.get(channel_id)] if channel_id else in_server:
            with suppress(TableRefusal):
                if table := await self._open_table(table_id):
                    await table.change(Draft.close, "gone")

    async def forget(self, user_id: int) -> None:
        """Erase a user. Their seats go to computers, and the others play on."""
        touched = await self._store.forget(user_id)
        for table in [table for table in self._loaded.values() if _names(table.info, user_id)]:
            await table.reload()
        for table_id in touched:
            with suppress(TableRefusal):
                if found := await self._open_table(table_id):
                    await found.change(_nothing)

    async def _load(self, table_id: int, guild_id: int) -> Table | None:
        try:
            found = await self._loader.load(table_id, guild_id)
        except SetAside:
            self._open.pop(table_id, None)
            self._channels = {channel: held for channel, held in self._channels.items() if held != table_id}
            self._overdue.pop(table_id, None)
            raise
        except Refusal:
            if self._open.get(table_id) == guild_id:
                self._overdue[table_id] = guild_id  # so that whoever was turned away gets a grace period
            raise
        if found is None:
            return None
        table, posts = found
        if alarm := self._alarms.pop(table_id, None):
            alarm.cancel()
        overdue, now = self._overdue.pop(table_id, None) is not None, self._clock.monotonic()
        online_for = 0 if overdue else now - self._online_since.get(self._shard(guild_id), now)
        table.grace(GRACE_PERIOD - online_for)
        self._admit(table, posts, redraw=overdue)
        if table.info.is_open and any(seat.is_human and seat.user_id is None for seat in table.info.seats):
            with suppress(Refusal):
                await table.change(_nothing)
        return table

    def _note_open(self, table: Listing | StoredTable | TableInfo) -> None:
        self._open[table.id] = table.guild_id
        if not table.private:
            self._channels[table.channel_id] = table.id

    def _admit(self, table: Table, posts: str, redraw: bool) -> None:
        self._keep(table)
        if table.info.is_open:
            self._note_open(table.info)
        services = self._services
        self._workers[table.id] = _Workers(TableTimer(table, services), ComputerPlayers(table, services))
        self._changed(table, is_visible=False)
        self._display.arrived(table, posts, redraw)

    def _changed(self, table: Table, is_visible: bool) -> None:
        if self._loaded.get(table.id) is not table:
            return
        timer, computers = self._workers[table.id]
        timer.update()
        computers.update()
        if not table.info.is_open and self._open.pop(table.id, None) is not None:
            if self._channels.get(table.info.channel_id) == table.id:
                del self._channels[table.info.channel_id]
            self._unload_later(table)
        if is_visible:
            self._note_use(table)
            self._show(table)

    def _show(self, table: Table) -> None:
        if self._loaded.get(table.id) is table:
            self._display.changed(table)
            for watcher in self._watchers:
                watcher(table)

    def _idle_limit(self, item: Table) -> float:
        return _UNLOAD_AFTER if item.info.is_open else _UNLOAD_ENDED_AFTER

    def _release(self, item: Table) -> bool:
        timer, computers = self._workers[item.id]
        if item.is_busy or timer.is_busy or computers.is_busy or not self._display.release(item):
            return False
        timer.stop()
        del self._workers[item.id]
        if (due := item.due_at) is not None:
            self._set_alarm(item.id, item.guild_id, due - self._clock.now())
        return True

    def _set_alarm(self, table_id: int, guild_id: int, delay: float) -> None:
        if alarm := self._alarms.get(table_id):
            alarm.cancel()
        self._alarms[table_id] = self._clock.run_later(delay, partial(self._wake, table_id, guild_id))

    async def _wake(self, table_id: int, guild_id: int) -> None:
        if table_id in self._loaded:
            return
        self._alarms.pop(table_id, None)
        if not self.is_online(guild_id):
            self._overdue[table_id] = guild_id
            return
        try:
            await self.get(table_id, guild_id)
        except SetAside:
            pass
        except Refusal:
            self._set_alarm(table_id, guild_id, _LOAD_RETRY)


def _names(info: TableInfo, user_id: int) -> bool:
    return info.knows(user_id) or (info.applicant is not None and info.applicant.user_id == user_id)


def _nothing(draft: Draft) -> None:
    """An empty change. `settle` still runs after it, and gives forgotten players' seats to computers."""

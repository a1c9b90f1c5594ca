"""Guilds, channels and users, and the events that their changes send."""

from collections.abc import Callable, Iterable
from typing import TypeVar
from urllib.parse import quote

from . import payloads
from .emojis import Emojis
from .errors import ApiError
from .gateway import Gateway
from .limits import Expiring
from .model import Attachment, Channel, Config, Guild, Permission, Stats, Upload, User

T = TypeVar("T")


class World:
    """The state that all parts of the loopback server share."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.stats = Stats()
        self.url = ""
        self.ids = payloads.Snowflakes()
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.users: dict[int, User] = {}
        self.downloads: Expiring[bytes] = Expiring(lambda: config.token_lifetime)
        self.emojis = Emojis(config, self.ids)
        self.gateway = Gateway(config, self.stats, self.guilds)
        self.crashes: list[Exception] = []

    def add_guild(self, name: str, shard: int, shard_count: int, locale: str) -> Guild:
        if not 0 <= shard < shard_count:
            raise ValueError(f"There is no shard {shard} among {shard_count}")
        # Consecutive milliseconds spread guilds evenly over any number of shards.
        moment = max(self.guilds, default=payloads.APPLICATION_ID) >> 22
        moment += 1 + (shard - moment - 1) % shard_count
        guild = self.guilds[moment << 22] = Guild(moment << 22, name, locale)
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild))
        return guild

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self.announce(channel, "CREATE")
        return channel

    def remove_channel(self, channel: Channel) -> None:
        channel.deleted = True
        del self.channels[channel.id], channel.guild.channels[channel.id]

    def announce(self, channel: Channel, what: str) -> None:
        if not channel.has_bot:
            return
        data = payloads.channel(channel)
        if channel.parent and what == "CREATE":
            data["newly_created"] = True
        self.gateway.dispatch(channel.guild, f"{'THREAD' if channel.parent else 'CHANNEL'}_{what}", data)

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool) -> None:
        if thread.parent is None:
            raise ValueError(f"#{thread.name} is not a thread")
        if not thread.deleted and (thread.archived, thread.locked) != (archived, locked):
            thread.archived, thread.locked = archived, locked
            self.announce(thread, "UPDATE")

    def reach(self, channel_id: str) -> Channel:
        """The channel that a bot route names, if the bot may see it."""
        channel = self.channels.get(int(channel_id))
        if channel is None:
            raise ApiError(10003)
        granted = channel.permissions
        let_in = channel.has_bot or granted & Permission.MANAGE_THREADS.value
        if not (channel.guild.has_bot and let_in and granted & Permission.VIEW_CHANNEL.value):
            raise ApiError(50001)
        return channel

    def attach(self, upload: Upload, *, keep: bool) -> Attachment:
        number = self.ids.next()
        url = f"{self.url}/attachments/{number}/{quote(upload.filename, safe='')}"
        if keep:
            self.downloads.put(str(number), upload.data)
        return Attachment(number, upload.filename, len(upload.data), url, upload.data if keep else None)

    def tell(self, listeners: Iterable[Callable[[T], object]], news: T) -> None:
        for listener in tuple(listeners):
            try:
                listener(news)
            except Exception as error:
                self.crashed(error)

    def crashed(self, error: Exception) -> None:
        """Keeps a failure of the harness for the end of the run, where it cannot pass as one of Discord."""
        if len(self.crashes) < 10:
            self.crashes.append(error)

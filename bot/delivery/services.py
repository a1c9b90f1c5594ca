"""What all delivery shares."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol
from weakref import WeakValueDictionary

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.outgoing import Kept
from bot.delivery.painter import Painter
from bot.delivery.throttles.admission import Admission
from bot.delivery.throttles.backlog import Backlog
from bot.delivery.throttles.budget import Budget
from bot.languages import ServerLanguages
from bot.process.metrics import Metrics
from data.store import Store
from engine.clock import Clock
from engine.playtest.lengths import Lengths


class Keeper(Protocol):
    """A panel that counts on a file which Discord keeps with its message."""

    def making_way(self, message_id: int) -> AbstractContextManager[Kept | None]: ...


@dataclass(frozen=True, slots=True)
class Delivery:
    api: DiscordApi
    budget: Budget
    painter: Painter
    clock: Clock
    store: Store
    metrics: Metrics
    merge_delay: float
    backlog: Backlog
    languages: ServerLanguages
    lengths: Lengths
    admission: Admission
    # By message, since a click on any table's control, or on none's, may replace one.
    keepers: WeakValueDictionary[int, Keeper] = field(default_factory=WeakValueDictionary)

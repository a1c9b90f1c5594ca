"""What all delivery shares."""

from dataclasses import dataclass

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.painter import Painter
from bot.delivery.throttles.admission import Admission
from bot.delivery.throttles.backlog import Backlog
from bot.delivery.throttles.budget import Budget
from bot.languages import ServerLanguages
from bot.process.metrics import Metrics
from data.store import Store
from engine.playtest.lengths import Lengths
from engine.runtime.clock import Clock


@dataclass(frozen=True, slots=True)
class Delivery:
    """The services that presenters and replies need to reach Discord. The `App` builds one."""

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

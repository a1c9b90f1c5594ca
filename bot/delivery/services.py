"""What all delivery shares."""

from dataclasses import dataclass

from bot.delivery.admission import Admission
from bot.delivery.backlog import Backlog
from bot.delivery.budget import Budget
from bot.delivery.painter import Painter
from bot.delivery.wire import Wire
from bot.languages import ServerLanguages
from bot.process.metrics import Metrics
from data.store import Store
from engine.playtest.lengths import Lengths
from engine.table.clock import Clock


@dataclass(frozen=True, slots=True)
class Delivery:
    wire: Wire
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

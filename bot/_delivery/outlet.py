"""What all delivery shares."""

from dataclasses import dataclass

from bot._delivery.budget import Budget
from bot._delivery.lull import Lull
from bot._delivery.painter import Painter
from bot._delivery.wire import Wire
from bot._metrics import Metrics
from data._store import Store
from engine._table.clock import Clock


@dataclass(frozen=True, slots=True)
class Outlet:
    wire: Wire
    budget: Budget
    painter: Painter
    clock: Clock
    store: Store
    metrics: Metrics
    merge_delay: float
    lull: Lull

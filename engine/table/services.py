"""What all the tables of a process share."""

from collections.abc import Callable
from dataclasses import dataclass

from data.store import Store
from engine.computers import Thinker
from engine.runtime.clock import Clock


@dataclass(frozen=True, slots=True)
class Services:
    """The registry makes one, and hands it to each table, timer and set of computer players."""

    store: Store
    clock: Clock
    thinker: Thinker
    computer_delay: float
    is_online: Callable[[int], bool]  # by server id

"""The database: SQLite by default, or PostgreSQL."""

from data.store.backups import Backups, back_up
from data.store.drivers.base import shard_of
from data.store.errors import ChannelTaken, Conflict, Corrupt, InUse, NoDatabase, Outdated, StoreError
from data.store.rows import (
    FinalResults,
    Finisher,
    Listing,
    Maker,
    Outcome,
    Person,
    Rating,
    RatingChange,
    Standing,
    Status,
    StoredGame,
    StoredMove,
    StoredTable,
)
from data.store.store import Store, open_store
from data.store.transfer import copy_to_postgres

__all__ = [
    "Backups",
    "ChannelTaken",
    "Conflict",
    "Corrupt",
    "FinalResults",
    "Finisher",
    "InUse",
    "Listing",
    "Maker",
    "NoDatabase",
    "Outcome",
    "Outdated",
    "Person",
    "Rating",
    "RatingChange",
    "Standing",
    "Status",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredMove",
    "StoredTable",
    "back_up",
    "copy_to_postgres",
    "open_store",
    "shard_of",
]

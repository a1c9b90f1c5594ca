"""The database: SQLite by default, or PostgreSQL."""

from data.store.driver import shard_of
from data.store.errors import ChannelTaken, Conflict, Corrupt, NoDatabase, Outdated, StoreError
from data.store.rows import (
    Finisher,
    Leaderboard,
    Listing,
    Outcome,
    Maker,
    Person,
    Rating,
    RatingChange,
    Reckoning,
    Standing,
    Status,
    StoredGame,
    StoredMove,
    StoredTable,
)
from data.store.store import Store, open_store
from data.store.transfer import back_up, copy_to_postgres

__all__ = [
    "ChannelTaken",
    "Conflict",
    "Corrupt",
    "Finisher",
    "Leaderboard",
    "Listing",
    "Outcome",
    "Maker",
    "NoDatabase",
    "Outdated",
    "Person",
    "Rating",
    "RatingChange",
    "Reckoning",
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

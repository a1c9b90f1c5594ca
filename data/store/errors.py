"""Why the store refused. No message holds a password."""

from data.errors import Refusal


class StoreError(Refusal):
    """The database is locked, full, unreachable or damaged."""


class InUse(StoreError):
    """Another cyclemental process holds the file, or one of these shards."""


class Conflict(StoreError):
    """The stored table is not the one that this commit follows."""


class ChannelTaken(StoreError):
    """Another open table stands in that channel."""


class Corrupt(StoreError):
    """One stored game cannot be decoded."""


class NoDatabase(StoreError):
    """A tool found no database. The bot would create one."""


class Outdated(StoreError):
    """A tool found a database of an earlier version. The bot would upgrade it."""

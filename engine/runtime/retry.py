"""How long to wait before trying again something that failed."""

_MOST_DOUBLINGS = 30  # enough to reach any limit, and few enough that the power cannot overflow


def retry_delay(failures: int, first: float = 1, longest: float = 60) -> float:
    """The seconds to wait after this many failures in a row: `first` after one, then doubling."""
    return min(first * 2.0 ** min(max(failures - 1, 0), _MOST_DOUBLINGS), longest)

"""Summing up and printing a benchmark's figures."""

import json
import math
from collections.abc import Mapping, Sequence


def percentile_ms(seconds: Sequence[float], share: float) -> float | None:
    """By nearest rank. None if there are no samples, or if that one never came."""
    value = sorted(seconds)[max(math.ceil(share * len(seconds)) - 1, 0)] if seconds else math.inf
    return round(1000 * value, 1) if math.isfinite(value) else None


def show(figures: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name:{width}}  {value}")

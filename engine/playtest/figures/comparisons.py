"""Which differences between sets of rules are more than noise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.playtest.counting.observer import MAKERS
from engine.playtest.figures.estimates import RISK, Estimate, corrected, difference
from engine.playtest.figures.variants import Variant

# The many figures of single cards share only this part of the risk of a false call. The rest goes to the few
# overall figures, which would otherwise need a far larger difference to count.
_RISK_FOR_DETAILS = 0.2


@dataclass(frozen=True)
class Difference:
    """How one figure differs between two sets of rules."""

    before: Estimate
    after: Estimate
    change: Estimate
    p_value: float  # corrected for every difference in the report
    significant: bool


@dataclass(frozen=True)
class Comparison:
    """How every figure of one variant differs from that of its baseline."""

    baseline: int  # places in the list of variants
    variant: int
    differences: dict[str, Difference]


def compare(variants: Sequence[Variant]) -> list[Comparison]:
    """Each variant against the first that has as many players, and of the same kind."""
    firsts: dict[tuple[int, str], int] = {}
    pairs = [
        (firsts.setdefault((each.players, each.company), place), place) for place, each in enumerate(variants)
    ]
    comparisons = [
        Comparison(first, place, _differences(variants[first], variants[place]))
        for first, place in pairs
        if first != place
    ]
    for details, share in ((False, 1 - _RISK_FOR_DETAILS), (True, _RISK_FOR_DETAILS)):
        tests = [
            (c.differences, key) for c in comparisons for key in c.differences if is_detail(key) == details
        ]
        chances = corrected([min(1.0, found[key].p_value / share) for found, key in tests])
        for (found, key), chance in zip(tests, chances, strict=True):
            found[key] = replace(found[key], p_value=chance, significant=chance < RISK)
    return comparisons


def is_detail(key: str) -> bool:
    """Whether a figure is about one card or source, rather than the whole game."""
    return key.startswith(("cards.", "breakdowns."))


def comparable(variant: Variant) -> dict[str, Estimate]:
    """Every figure that is compared, under a label that stands alone. A key is its path in the JSON."""
    found = {f"figures.{key}": figure for key, figure in variant.figures.items()}
    for seat, rate in enumerate(variant.seats):
        found[f"seats.{seat}"] = replace(rate, label=f"Wins of the {rate.label}")
    if len(variant.levels) > 1:
        for level, rate in variant.levels.items():
            found[f"levels.{level}"] = replace(rate, label=f"Wins a seat: {level}")
    for rivals, rate in variant.side_matches.items():
        found[f"side_matches.{rivals}"] = replace(rate, label=f"Wins of {rate.label}")
    for key, shares in variant.breakdowns.items():
        for part, share in shares.parts.items():
            found[f"breakdowns.{key}.parts.{part}"] = replace(
                share, label=f"Share of {shares.whole} ({share.label})"
            )
    for key, card in variant.cards.items():
        if dealt := card.win_rate_when_dealt:
            found[f"cards.{key}.win_rate_when_dealt"] = replace(dealt, label=f"{card.name}: wins if dealt")
        for maker, usage in card.by.items():
            whose = f" ({MAKERS[maker].lower()})" if len(card.by) > 1 else ""
            label = f"{card.name} plays a game{whose}"
            found[f"cards.{key}.by.{maker}.played"] = replace(usage.played, label=label)
            if usage.win_rate and not dealt:
                label = f"{card.name}: wins if played{whose}"
                found[f"cards.{key}.by.{maker}.win_rate"] = replace(usage.win_rate, label=label)
    return found


def _differences(baseline: Variant, variant: Variant) -> dict[str, Difference]:
    before, after = comparable(baseline), comparable(variant)
    return {
        key: Difference(before[key], after[key], *difference(before[key], after[key]), significant=False)
        for key in before
        if key in after
    }

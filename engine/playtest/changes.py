"""How play changes from one set of rules to another, or along a sweep, in plain sentences."""

from collections.abc import Iterator, Sequence
from math import log

from engine.language import listed
from engine.playtest.figures.comparisons import Comparison, Difference, is_detail
from engine.playtest.figures.estimates import ENOUGH_GAMES, Estimate
from engine.playtest.figures.findings import Finding
from engine.playtest.figures.variants import Card, Variant
from engine.playtest.judging.verdicts import Verdict
from engine.playtest.sweeps import Sweep

_MOST_CHANGES = 4
_MOST_CARDS = 4


def what_changed(comparison: Comparison, variants: Sequence[Variant]) -> Finding:
    """Only what differs by more than noise is told."""
    baseline, variant = variants[comparison.baseline], variants[comparison.variant]
    pair = f"{variant.name}, against {baseline.name}"
    if min(baseline.games, variant.games) < ENOUGH_GAMES:
        return Finding("comparison", f"{pair}: too few games to tell.", f"Each needs {ENOUGH_GAMES} or more.")
    real = {key: found for key, found in comparison.differences.items() if found.significant}
    if not real:
        return Finding("comparison", f"{pair}: the game as a whole plays no differently, beyond noise.", "")
    length = "play differs"
    if turns := real.get("figures.turns"):
        change = turns.change.value / turns.before.value
        length = f"games are {abs(change):.0%} {'longer' if change > 0 else 'shorter'}"
    cards = [key for key in real if "win_rate" in key]
    # The game's overall figures come before single cards, and within each the largest by proportion.
    others = [key for key in real if not key.startswith("seats.") and key not in cards]
    others.sort(key=lambda key: (key != "figures.turns", is_detail(key), -_size(real[key])))
    points = (
        f"{real[key].after.label}: from {real[key].before.text} to {real[key].after.text}"
        for key in (*others[:_MOST_CHANGES], *cards[:_MOST_CARDS])
    )
    return Finding("comparison", f"{pair}: {length}.", "", (*_seat_edge(baseline, variant, real), *points))


def _size(found: Difference) -> float:
    # The cushion keeps a rare thing that doubles from outranking a common one that moves.
    cushion = 0.1 if found.before.unit == "fraction" else 1
    return abs(log((found.after.value + cushion) / (found.before.value + cushion)))


def _seat_edge(baseline: Variant, variant: Variant, real: dict[str, Difference]) -> Iterator[str]:
    moved = [seat for seat in range(variant.players) if f"seats.{seat}" in real]
    if not moved:
        return
    # What one of two seats gains, the other loses.
    told = listed(
        f"the {variant.seats[seat].label} wins {variant.seats[seat]}, from {baseline.seats[seat].value:.0%}"
        for seat in ([0] if variant.players == 2 else moved)
    )
    ahead = [rate.label for rate in variant.seats if rate.edge == "above"]
    now = f"Ahead by more than noise: the {listed(ahead)}" if ahead else "No seat is clearly ahead now"
    yield f"Seat edge: {told}. {now}"


def sweep_verdicts(sweep: Sweep, verdicts: Sequence[Verdict]) -> Finding:
    """The verdicts on the swept card, one for each value, in a sentence."""
    values: dict[str, list[str]] = {}
    for label, verdict in zip(sweep.labels, verdicts, strict=True):
        values.setdefault(verdict.call, []).append(label)
    verbs = {"needs more games": "needs more games", "cannot be judged": "cannot be judged"}
    told = "; ".join(f"{verbs.get(call, f'is {call}')} at {listed(at)}" for call, at in values.items())
    detail = "Each value is judged against the printed cards on paired deals."
    if needed := max(verdict.games_option for verdict in verdicts):
        detail += f" To settle them all, run this again with --games {needed}."
    return Finding("verdict", f"{verdicts[0].name} {told}.", detail)


def sweep_win_rates(sweep: Sweep, card: Card, worths: Sequence[Estimate | None]) -> Finding:
    """The lowest and highest win rates of a printed card whose number was swept."""
    rates = [(worth, label) for worth, label in zip(worths, sweep.labels, strict=True) if worth]
    rates.sort(key=lambda rate: rate[0].value)
    told = " to ".join(dict.fromkeys(f"{worth} at {label}" for worth, label in (rates[0], rates[-1])))
    return Finding("cards", f"{card.name}’s win rate {card.worth_basis} is {told}.", "")


def what_a_sweep_changes(variants: Sequence[Variant], comparisons: Sequence[Comparison]) -> Iterator[Finding]:
    """Length and seats, each only where the values differ in it."""

    def turns(variant: Variant) -> float:
        return variant.figures["turns"].value

    if variants[0].games < ENOUGH_GAMES:
        yield Finding("sweep", "Too few games to compare the values.", f"Each needs {ENOUGH_GAMES} or more.")
        return
    if any(comparison.differences["figures.turns"].significant for comparison in comparisons):
        shortest, longest = min(variants, key=turns), max(variants, key=turns)
        yield Finding(
            "length",
            f"Games last from {turns(shortest):.1f} to {turns(longest):.1f} turns on average.",
            f"They are shortest with {shortest.name} and longest with {longest.name}.",
        )
    if any(rate.edge for variant in variants for rate in variant.seats):
        fairest = min(variants, key=lambda variant: variant.seat_gap)
        detail = (
            f"There the 1st seat wins {fairest.seats[0]}; an even share is {100 * fairest.even_share:.3g}%. "
            "The best of several values is partly luck, so check it with another --seed."
        )
        yield Finding("seats", f"The seats are most even with {fairest.name}.", detail)

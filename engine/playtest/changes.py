"""What one set of rules changes against another, in plain sentences."""

from collections.abc import Iterator, Sequence
from math import log

from engine.core.voice import listed
from engine.playtest.comparisons import Comparison, Difference, is_detail
from engine.playtest.estimates import ENOUGH_GAMES
from engine.playtest.findings import Finding
from engine.playtest.sweeps import Sweep
from engine.playtest.variants import Card, Variant

_MOST_CHANGES = 4
_MOST_CARDS = 4
_TABLES = ("copies", "prices", "amounts", "new")


def what_changed(comparison: Comparison, variants: Sequence[Variant]) -> Finding:
    baseline, variant = variants[comparison.baseline], variants[comparison.variant]
    differences = comparison.differences
    pair = f"{variant.name}, against {baseline.name}"
    if min(baseline.games, variant.games) < ENOUGH_GAMES:
        return Finding("comparison", f"{pair}: too few games to tell.", f"Each needs {ENOUGH_GAMES} or more.")
    real = {key: found for key, found in differences.items() if found.significant}
    always = (_seat_edge(baseline, variant, real), *_win_rates(baseline, variant, real))
    if not real:
        detail = (
            f"None of {len(differences)} figures differs clearly. More games could show a smaller change."
        )
        return Finding("comparison", f"{pair}: no difference is more than noise.", detail, always)
    length = "play differs, but not clearly in length"
    if turns := real.get("figures.turns"):
        change = turns.change.value / turns.before.value
        length = f"games are {abs(change):.0%} {'longer' if change > 0 else 'shorter'}"
    # The game's overall figures before single cards, and among those the largest by proportion.
    others = [key for key in real if not key.startswith("seats.") and "win_rate" not in key]
    others.sort(key=lambda key: (key != "figures.turns", is_detail(key), -_size(real[key])))
    points = (
        f"{real[key].after.label}: from {real[key].before.text} to {real[key].after.text}"
        for key in others[:_MOST_CHANGES]
    )
    detail = f"More than noise in {len(real)} of {len(differences)} figures."
    return Finding("comparison", f"{pair}: {length}.", detail, (*always, *points))


def _size(found: Difference) -> float:
    # The cushion keeps a rare thing that doubles from outranking a common one that moves.
    cushion = 0.1 if found.before.unit == "fraction" else 1
    return abs(log((found.after.value + cushion) / (found.before.value + cushion)))


def _seat_edge(baseline: Variant, variant: Variant, real: dict[str, Difference]) -> str:
    moved = [seat for seat in range(variant.players) if f"seats.{seat}" in real]
    # What one of two seats gains, the other loses.
    seats = [0] if variant.players == 2 else sorted({0, *moved})
    told = listed(
        f"the {variant.seats[seat].label} wins {variant.seats[seat]}, from {baseline.seats[seat].value:.0%}"
        for seat in seats
    )
    ahead = [rate.label for rate in variant.seats if rate.edge == "above"]
    verdict = f"Ahead by more than noise: the {listed(ahead)}" if ahead else "No seat is clearly ahead"
    return f"Seat edge: {told}. {verdict}"


def _win_rates(baseline: Variant, variant: Variant, real: dict[str, Difference]) -> Iterator[str]:
    """Of the cards that the rules touch, then of those that moved, and failing both, of the best."""
    moved = {key.split(".")[1] for key in real if "win_rate" in key}
    rated = {key: card for key, card in variant.cards.items() if card.worth}
    touched = [
        key for key in rated if key not in baseline.cards or _numbers(variant, key) != _numbers(baseline, key)
    ]
    best = sorted(rated, key=lambda key: -_surely(rated[key]))[:1]
    for key in list(dict.fromkeys([*touched, *(key for key in rated if key in moved)]))[:_MOST_CARDS] or best:
        card, before = rated[key], baseline.cards.get(key)
        earlier = before and before.worth_like(card)
        was = (
            f"from {earlier.value:.0%}"
            if earlier
            else "with none before to compare"
            if before
            else "new here"
        )
        noise = ", by more than noise" if key in moved else ""
        yield f"{card.name}’s win rate {card.worth_basis}: {card.worth}, {was}{noise}"
    if not moved:
        yield "No card’s win rate moves by more than noise"


def _surely(card: Card) -> float:
    return (card.win_rate_when_dealt and card.win_rate_when_dealt.low) or 0


def _numbers(variant: Variant, key: str) -> list[object]:
    return [table.get(key) if isinstance(table, dict) else None for table in map(variant.rules.get, _TABLES)]


def what_a_sweep_shows(sweep: Sweep, variants: Sequence[Variant]) -> list[Finding]:
    def turns(variant: Variant) -> float:
        return variant.figures["turns"].value

    shortest, longest = min(variants, key=turns), max(variants, key=turns)
    fairest = min(variants, key=lambda variant: variant.seat_gap)
    even = [variant.name for variant in variants if not any(rate.edge for rate in variant.seats)]
    length = Finding(
        "length",
        f"Games last from {turns(shortest):.1f} to {turns(longest):.1f} turns on average.",
        f"They are shortest with {shortest.name} and longest with {longest.name}.",
    )
    if fairest.games < ENOUGH_GAMES:
        return [
            length,
            Finding(
                "seats", "Too few games to judge the seats.", f"Each value needs {ENOUGH_GAMES} or more."
            ),
        ]
    if len(even) == len(variants):
        headline = "No value gives a seat a clear edge."
    else:
        headline = f"The seats are most even with {fairest.name}."
    detail = (
        f"With {fairest.name}, the 1st seat wins {fairest.seats[0]}; an even share is "
        f"{100 * fairest.even_share:.3g}%. "
        "The best of several values flatters itself, so check it with another --seed."
    )
    return [length, Finding("seats", headline, detail)]

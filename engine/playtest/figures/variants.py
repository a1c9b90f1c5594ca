"""The figures of one set of rules at one number of players, worked out from its tally."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from engine.core.game import TURN_LIMIT, Game
from engine.core.tally import Key, Sums, Tally
from engine.core.watcher import Breakdown, Figure, Row
from engine.playtest.counting.feedback import SCORES, Opinions
from engine.playtest.counting.observer import MAKERS, TENTHS
from engine.playtest.figures import estimates
from engine.playtest.figures.english import ordinal
from engine.playtest.figures.estimates import RISK, Estimate, fraction, mean
from engine.playtest.figures.rule_changes import new_cards
from engine.rules.resolved import Rules

_GENERAL = (
    Figure("turns", "Average length in turns"),
    Figure("minutes", "Minutes a game, at the live pace"),
    Figure("score", "Players’ score, from 1 to 5"),
    Figure("moves", "Moves a game, passes included"),
    Figure("draws", "Drawn games", "fraction"),
    Figure("lead_changes", "Lead changes a game"),
    Figure("comebacks", "Winner was behind at halfway", "fraction"),
)

Name = TypeVar("Name")


class Rate(NamedTuple):
    """Wins that have yet to be tested against an even share."""

    label: str
    wins: Sums
    even: float


@dataclass(frozen=True)
class Spread:
    """The distribution of a number over the games, such as their length."""

    label: str
    median: Estimate
    percentiles: dict[int, int]
    counts: dict[int, int]  # games by value


@dataclass(frozen=True)
class Shares:
    """How a whole, such as all Qi gained, divides among its sources."""

    title: str
    whole: str
    parts: dict[str, Estimate]  # largest first


@dataclass(frozen=True)
class Usage:
    """How one kind of player (people, computers or the clock) played a card."""

    played: Estimate
    countered: Estimate | None
    win_rate: Estimate | None


@dataclass(frozen=True)
class Card:
    """The figures of one card or combo."""

    name: str
    group: str
    by: dict[str, Usage]  # by who made the move
    dies_in_hand: Estimate | None
    win_rate_when_dealt: Estimate | None

    @property
    def worth(self) -> Estimate | None:
        """Its win rate when dealt or, for a combo, which is never dealt, its win rate when played."""
        return self.win_rate_when_dealt or next((usage.win_rate for usage in self.by.values()), None)

    def worth_like(self, other: "Card") -> Estimate | None:
        """Its worth, if that is measured as the other's is. In a short run a card may never be dealt."""
        return self.worth if self.worth_basis == other.worth_basis else None

    @property
    def worth_basis(self) -> str:
        return "if dealt" if self.win_rate_when_dealt else "if played"


@dataclass(frozen=True)
class Variant:
    """Every figure of one set of rules at one number of players. A report shows one or more."""

    name: str
    players: int
    games: int
    rules: dict[str, Any]
    house_rules: list[str]
    rulings: list[str]
    even_share: float  # what each seat would win if none had an edge
    seats: list[Estimate]
    levels: dict[str, Estimate]
    side_matches: dict[str, Estimate]  # by the level of the rivals
    figures: dict[str, Estimate]
    spreads: dict[str, Spread]
    breakdowns: dict[str, Shares]
    leader_wins: list[Estimate]
    makers: dict[str, Estimate]
    cards: dict[str, Card]
    company: str = ""  # of real games: "people only" or "with computers", where those are kept apart
    feedback: Opinions = field(default_factory=Opinions)

    @property
    def seat_gap(self) -> float:
        """How far the best seat's win rate is above the worst's."""
        return max(rate.value for rate in self.seats) - min(rate.value for rate in self.seats)


def summarise(
    game: Game,
    name: str,
    rules: Rules,
    players: int,
    tally: Tally,
    levels: Iterable[str],
    side_matches: Mapping[str, Estimate],
) -> Variant:
    watcher = game.watcher
    noted = [figure for figure in (*_GENERAL, *watcher.figures) if tally.sums(figure.key).games]
    makers = {
        maker: fraction(label, sums)
        for maker, label in MAKERS.items()
        if (sums := tally.sums(("maker", maker))).x
    }
    even = even_share(tally, players)
    by_level = {level: Rate(level, tally.sums(("level", level)), even) for level in levels}
    return Variant(
        name=name,
        players=players,
        games=tally.games,
        rules=rules.changes(),
        house_rules=[*rules.describe_changes(), *new_cards(rules).values()],
        rulings=[*watcher.rulings(rules), f"A game is drawn after {TURN_LIMIT:,} turns."],
        even_share=even,
        seats=_seats(tally, players),
        levels=judged(by_level, rivals=True),
        side_matches=dict(side_matches),
        figures={figure.key: _figure(figure, tally) for figure in noted},
        spreads={figure.key: _spread(figure, tally) for figure in noted if tally.spread(figure.key)},
        breakdowns={
            breakdown.key: shares
            for breakdown in watcher.breakdowns(rules)
            if (shares := _shares(breakdown, tally)).parts
        },
        leader_wins=[
            found for tenth in TENTHS if (found := _share(f"{tenth}0% played", tally, ("leader", tenth)))
        ],
        makers=makers,
        cards=_cards(watcher.rows(rules), tally, players, list(makers)),
    )


def even_share(tally: Tally, players: int) -> float:
    return (1 - tally.sums("draws").x / tally.games) / players


def judged(rates: Mapping[Name, Rate], rivals: bool = False) -> dict[Name, Estimate]:
    """Win rates, marked where they stand out from an even share once corrected for how many there are."""
    rates = {name: rate for name, rate in rates.items() if rate.wins.games}
    chances = [estimates.chance_of_edge(rate.wins, rate.even) for rate in rates.values()]
    # What one of two rivals wins the other loses, so they are a single test.
    if not (rivals and len(rates) == 2):
        chances = estimates.corrected(chances)
    found = {}
    for (name, (label, wins, even)), chance in zip(rates.items(), chances, strict=True):
        rate = fraction(label, wins)
        found[name] = replace(rate, edge="above" if rate.value > even else "below") if chance < RISK else rate
    return found


def _seats(tally: Tally, players: int) -> list[Estimate]:
    wins = [tally.sums(("seat", seat)) for seat in range(players)]
    won = sum(sums.x for sums in wins)
    # Draws say nothing about seats, so the test leaves them out.
    edges = judged(
        {seat: Rate("", sums.over(won), 1 / players) for seat, sums in enumerate(wins)}, rivals=True
    )
    return [
        replace(fraction(f"{ordinal(seat + 1)} seat", sums), edge=edges[seat].edge if won else None)
        for seat, sums in enumerate(wins)
    ]


def _figure(figure: Figure, tally: Tally) -> Estimate:
    found = (fraction if figure.unit == "fraction" else mean)(figure.label, tally.sums(figure.key))
    if figure.key == "score" and found.low is not None and found.high is not None:
        return replace(found, low=max(found.low, SCORES[0]), high=min(found.high, SCORES[-1]))
    return found


def _share(label: str, tally: Tally, key: Key) -> Estimate | None:
    sums = tally.sums(key)
    return fraction(label, sums) if sums.games else None


def _spread(figure: Figure, tally: Tally) -> Spread:
    counts = tally.spread(figure.key)
    percentiles = {percent: estimates.percentile(counts, percent) for percent in (10, 25, 75, 90)}
    label = "Length in turns" if figure.key == "turns" else figure.label
    return Spread(label, estimates.median("Median", counts), percentiles, counts)


def _shares(breakdown: Breakdown, tally: Tally) -> Shares:
    parts = {
        part: share
        for part, label in breakdown.parts.items()
        if (share := _share(label, tally, (breakdown.key, part)))
    }
    return Shares(breakdown.title, breakdown.whole, dict(sorted(parts.items(), key=lambda p: -p[1].value)))


def _cards(rows: Mapping[str, Row], tally: Tally, players: int, makers: Sequence[str]) -> dict[str, Card]:
    def win_rates(kind: str, *maker: str) -> dict[str, Estimate]:
        return judged(
            {key: Rate(row.name, tally.sums((kind, key, *maker)), 1 / players) for key, row in rows.items()}
        )

    dealt, fares = win_rates("dealt"), {maker: win_rates("fares", maker) for maker in makers}
    return {
        key: Card(
            name,
            group,
            by={
                maker: Usage(
                    mean(name, tally.sums(("played", key, maker)).over(tally.games)),
                    _share(name, tally, ("countered", key, maker)),
                    fares[maker].get(key),
                )
                for maker in makers
            },
            dies_in_hand=_share(name, tally, ("dies", key)),
            win_rate_when_dealt=dealt.get(key),
        )
        for key, (name, group) in rows.items()
    }

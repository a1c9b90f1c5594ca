"""The verdict on an invented card, as data and in plain sentences. `judge` arrives at it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.language import listed
from engine.playtest.figures.english import counted, ordinal
from engine.playtest.figures.findings import Finding
from engine.playtest.judging.pairs import Way

Call = Literal["too strong", "too weak", "within range", "needs more games", "cannot be judged"]

_HEADLINES: dict[Call, str] = {
    "too strong": "is too strong",
    "too weak": "is too weak",
    "within range": "is within the range of the printed cards",
    "needs more games": "needs about {more:,} more games for a verdict",
    "cannot be judged": "cannot be judged",
}
_WAYS: dict[Way, str] = {
    "usual": "played as the computers choose",
    "at-once": "played at once",
    "saved": "saved until it decides the game",
}


@dataclass(frozen=True)
class Lead:
    """How much better a card did than the ordinary one: in a seat's win rate or, for an event, in turns."""

    name: str
    way: Way
    lead: float
    deals: int  # each played twice


@dataclass(frozen=True)
class Evidence:
    """A contest that settled a verdict. With no printed card, a combo met the same seats not playing it."""

    new: Lead
    printed: Lead | None
    margin: float  # of the gap between the two leads


@dataclass(frozen=True)
class Example:
    """A game that the card changed. The same deal without it went the other way, or took another length."""

    record: dict[str, Any]
    seat: int | None  # that played it; None for an event
    turn: int  # on which it was played; for an event, the game's last
    won: bool


@dataclass(frozen=True)
class Verdict:
    """What the lab found about one invented card."""

    card: str
    name: str
    kind: str
    call: Call
    ordinary: str = ""  # the name of the card that leads are measured from; empty for a combo
    way: Way = "usual"  # the best, by which it was judged
    ways: list[Lead] = field(default_factory=list)  # those that really play it, best first
    evidence: list[Evidence] = field(default_factory=list)
    games_option: int = 0  # if it needs more games: the --games that would settle it
    more_games: int = 0  # and about how many more games that is
    example: Example | None = None


def verdict_finding(verdict: Verdict, rules_name: str = "") -> Finding:
    headline = f"{verdict.name} {_HEADLINES[verdict.call].format(more=verdict.more_games)}."
    points = [_evidence(verdict, evidence) for evidence in verdict.evidence]
    if verdict.ways:
        points.append(_ways(verdict))
    if verdict.example:
        points.append(_example(verdict, verdict.example))
    headline = f"{rules_name}: {headline}" if rules_name else headline
    return Finding("verdict", headline, " ".join(_reasons(verdict)), tuple(points))


def _reasons(verdict: Verdict) -> Iterator[str]:
    match verdict.call, verdict.kind:
        case "cannot be judged", _:
            yield "Under these rules it cannot be played, or no printed card of its kind can."
        case "needs more games", _:
            yield f"Run this again with --games {verdict.games_option}."
        case "too strong", "event":
            yield "It changes the length of a game more than any printed event; the closest is below."
        case "too strong", "combo":
            yield "It wins more than every printed combo; the closest is below."
        case "too strong", _:
            yield "It wins more than every printed card; the closest is below."
        case "too weak", "combo":
            yield "Playing it does worse than keeping the cards that it costs."
        case "too weak", _:
            yield "It wins less than even the weakest printed cards; the closest is below."
    if verdict.ways:
        yield f"It is judged by the way that did best: {_WAYS[verdict.way]}."


def _evidence(verdict: Verdict, evidence: Evidence) -> str:
    scale, unit = (1, "turns") if verdict.kind == "event" else (100, "points of win rate")
    lead, printed = scale * evidence.new.lead, evidence.printed
    deals = evidence.new.deals + (printed.deals if printed else 0)
    sure = f"± {scale * evidence.margin:.1f}, from {counted(deals, 'paired deal')}"
    if not printed:
        return f"For a seat that starts with its price, it is worth {lead:+.1f} {unit} ({sure})"
    basis = f"In place of {verdict.ordinary}" if verdict.ordinary else "To a seat that may play it"
    way = "" if printed.way == "usual" else f", {_WAYS[printed.way]},"
    other = scale * printed.lead
    return (
        f"{basis}, it is worth {lead:+.1f} {unit} and {printed.name}{way} {other:+.1f} "
        f"(a gap of {lead - other:+.1f} {sure})"
    )


def _ways(verdict: Verdict) -> str:
    leads = listed(f"{100 * each.lead:+.0f} {_WAYS[each.way]}" for each in verdict.ways)
    if verdict.ordinary:
        return f"In a first trial it was worth {leads}"
    unused = ". The other ways almost never play it" * (len(verdict.ways) < len(_WAYS))
    return f"In a first trial, with its price dealt, it was worth {leads}{unused}"


def _example(verdict: Verdict, example: Example) -> str:
    if example.seat is None:
        story = f"it ends on turn {example.turn}, far from where the same deal ends with {verdict.ordinary}"
    else:
        outcome, otherwise = ("wins", "does not") if example.won else ("loses", "wins")
        without = f"with {verdict.ordinary} instead" if verdict.ordinary else "without playing it"
        story = (
            f"the {ordinal(example.seat + 1)} seat plays {verdict.name} on turn {example.turn} "
            f"and {outcome}. On the same deal {without}, it {otherwise}"
        )
    return f"A game in which it mattered: {story}"

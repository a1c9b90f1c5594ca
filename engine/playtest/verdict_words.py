"""A verdict on a card in plain sentences."""

from collections.abc import Iterator

from engine.language import listed
from engine.playtest.english import counted, ordinal
from engine.playtest.findings import Finding
from engine.playtest.pairs import Way
from engine.playtest.verdicts import Call, Example, Score, Verdict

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
    "never": "never played",
}


def verdict_finding(verdict: Verdict, rules_name: str = "") -> Finding:
    headline = f"{verdict.name} {_HEADLINES[verdict.call].format(more=verdict.more_games)}."
    headline = f"{rules_name}: {headline}" if rules_name else headline
    points = [_contest(verdict, score) for score in verdict.evidence]
    if verdict.ways:
        points.append(_ways(verdict))
    if verdict.example:
        points.append(_example(verdict, verdict.example))
    return Finding("verdict", headline, " ".join(_reasons(verdict)), tuple(points))


def _reasons(verdict: Verdict) -> Iterator[str]:
    match verdict.call, verdict.kind:
        case "cannot be judged", _:
            yield "Under these rules it cannot be played, or no printed card of its kind can."
            return
        case "needs more games", _:
            yield f"Run this again with --games {verdict.games_option}."
        case "too strong", "event":
            yield "It changes the length of a game more than any printed event; the closest is below."
        case "too strong", "combo":
            yield "It beats every printed combo; the closest is below."
        case "too strong", _:
            yield "It beats every printed card; the closest is below."
        case "too weak", "combo":
            yield "Playing it does worse than keeping the cards that it costs."
        case "too weak", _:
            yield "It loses to even the weakest printed cards; the closest is below."
    judged = f" It did best {_WAYS[verdict.way]}, and is judged by that." * bool(verdict.ways)
    yield f"This rests on {counted(verdict.games, 'game')} on paired deals.{judged}"


def _contest(verdict: Verdict, score: Score) -> str:
    gap, games = score.ours - score.theirs, counted(score.games, "game")
    if verdict.kind == "event":
        return (
            f"A game lasts {score.ours:.1f} turns with it as the first event, and {score.theirs:.1f} with "
            f"{score.against}: a gap of {gap:+.1f} ± {score.margin:.1f} turns, over {games}"
        )
    if not score.against:
        told = f"Dealt the price, a seat wins {score.ours:.0%} with the combo and {score.theirs:.0%} without"
    else:
        way = "" if score.their_way == "usual" else f" {_WAYS[score.their_way]}"
        told = f"A seat wins {score.ours:.0%} with it and {score.theirs:.0%} with {score.against}{way}"
    return f"{told}: a gap of {100 * gap:+.1f} ± {100 * score.margin:.1f} points, over {games}"


def _ways(verdict: Verdict) -> str:
    against = verdict.ways[0].against
    scores = sorted((score for score in verdict.ways if score.plays_it), key=lambda score: -score.ours)
    if not scores:
        return "Even seats that are dealt its price almost never play it"
    rates = listed(f"{score.ours:.0%} {_WAYS[score.way]}" for score in scores)
    told = f"Against {f'seats dealt {against}' if against else 'seats that may not play it'}, it wins {rates}"
    return told + ". The other ways almost never play it" * (len(scores) < len(verdict.ways))


def _example(verdict: Verdict, example: Example) -> str:
    if example.seat is None:
        story = f"it ends on turn {example.turn}, far from where the same deal ends with {example.against}"
    else:
        outcome, otherwise = ("wins", "does not") if example.won else ("loses", "wins")
        without = f"with {example.against} instead" if example.against else "without playing it"
        story = (
            f"the {ordinal(example.seat + 1)} seat plays {verdict.name} on turn {example.turn} "
            f"and {outcome}. On the same deal {without}, it {otherwise}"
        )
    return f"A game in which it mattered: {story}"

"""A playtest's figures in plain sentences."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.core.game import Game
from engine.core.watcher import Topic
from engine.language import listed
from engine.playtest.figures.english import counted
from engine.playtest.figures.estimates import ENOUGH_GAMES, Estimate
from engine.playtest.figures.variants import Variant

_MOST_NAMED = 3
_RARE = 0.05  # plays a game


@dataclass(frozen=True)
class Finding:
    """One thing that a report says: a headline, a few sentences, and perhaps a list."""

    topic: str
    headline: str
    detail: str
    points: tuple[str, ...] = ()


def findings(game: Game, variant: Variant) -> list[Finding]:
    found = [*_opinions(variant), _length(variant), _seats(variant), _skill(game, variant)]
    found += [finding for topic in game.watcher.topics for finding in _topic(topic, variant)]
    if "comebacks" in variant.figures:
        found.append(_lead(game, variant))
    found.append(_cards(variant))
    if set(variant.makers) != {"computer"}:
        shares = listed(f"{share.label.lower()} {share}" for share in variant.makers.values())
        found.append(Finding("makers", "Who made the moves.", f"Shares of all moves: {shares}."))
    return found


def _filled(sentences: Sequence[str], variant: Variant) -> Iterator[str]:
    for sentence in sentences:
        with suppress(KeyError):
            yield sentence.format_map(variant.figures)


def _opinions(variant: Variant) -> list[Finding]:
    if not (score := variant.figures.get("score")):
        return []
    detail = f"That is from {counted(variant.feedback.scored, 'score')} in {counted(score.games, 'game')}."
    return [Finding("feedback", f"Players give it {score.value:.1f} out of 5.", detail)]


def _length(variant: Variant) -> Finding:
    spread, draws = variant.spreads["turns"], variant.figures["draws"]
    detail = f"The median is {spread.median} and the average {variant.figures['turns']}."
    if variant.games >= 10:
        detail += f" Eight games in ten take {spread.percentiles[10]} to {spread.percentiles[90]} turns."
    if minutes := variant.figures.get("minutes"):
        unit = "minute" if str(minutes) == "1" else "minutes"
        detail += f" At the live pace, {counted(minutes.games, 'game')} took {minutes} {unit} on average."
    drawn = round(draws.value * variant.games)
    if drawn:
        detail += f" Draws: {drawn:,}, or {draws}."
    else:
        detail += f" None was drawn, which puts the rate of draws under {max(draws.high or 1, 0.001):.1%}."
    return Finding("length", f"A typical game lasts {spread.median.value:g} turns.", detail)


def _seats(variant: Variant) -> Finding:
    best = max(variant.seats, key=lambda rate: rate.value)
    worst = min(reversed(variant.seats), key=lambda rate: rate.value)
    ahead = [rate for rate in variant.seats if rate.edge == "above"]
    behind = [rate for rate in variant.seats if rate.edge == "below"]
    if sum(rate.value for rate in variant.seats) * variant.games < ENOUGH_GAMES - 0.5:
        headline = "Too few games were won to judge the seats."
    elif ahead:
        headline = f"The {_seat_names(ahead)} {'has' if len(ahead) == 1 else 'have'} an edge."
    elif behind:
        headline = f"The {_seat_names(behind)} {'is' if len(behind) == 1 else 'are'} at a disadvantage."
    else:
        headline = "No seat has a clear edge."
    even = _even(variant)
    detail = f"The {best.label} wins {best} and the {worst.label} {worst}; an even share is {even}."
    return Finding("seats", headline, detail)


def _even(variant: Variant) -> str:
    return f"{100 * variant.even_share:.3g}%"


def _seat_names(seats: Sequence[Estimate]) -> str:
    return f"{listed(rate.label.removesuffix(' seat') for rate in seats)} seat{'s' * (len(seats) > 1)}"


def _skill(game: Game, variant: Variant) -> Finding:
    even = f"an even share is {_even(variant)}"
    if len(variant.levels) > 1:
        rates = sorted(variant.levels.values(), key=lambda rate: -rate.value)
        detail = f"Wins for each seat played: {listed(f'{rate.label} {rate}' for rate in rates)}; {even}."
        if rates[0].edge == "above":
            return Finding("skill", f"Who plays counts: {rates[0].label} came out ahead.", detail)
        if rates[-1].edge == "below":
            return Finding("skill", f"Who plays counts: {rates[-1].label} fell behind.", detail)
        if min(rate.games for rate in rates) < ENOUGH_GAMES:
            return Finding("skill", "Too few games to say who plays best.", detail)
        return Finding("skill", "No kind of player is clearly ahead.", detail)
    if not variant.side_matches:
        command = f"cyclemental playtest {game.name} --players {variant.players} --levels normal,easy"
        detail = f"Every seat had the same kind of player. To measure it with computers, run: {command}"
        return Finding("skill", "These games cannot show how much skill counts.", detail)
    rates = list(variant.side_matches.values())
    told = listed(f"{rate} against {rivals} rivals" for rivals, rate in variant.side_matches.items())
    detail = f"In side matches of {counted(rates[0].games, 'game')}, one normal computer wins {told}."
    detail += f" Luck alone gives 1 in {variant.players}."
    if all(rate.edge == "above" for rate in rates):
        return Finding("skill", "Skill counts.", detail)
    if any(rate.edge == "above" for rate in rates):
        return Finding("skill", "Skill counts, but not clearly against every rival.", detail)
    if rates[0].games < ENOUGH_GAMES:
        return Finding("skill", "Too few games to say how much skill counts.", detail)
    return Finding("skill", "Skill made no clear difference.", detail)


def _topic(topic: Topic, variant: Variant) -> list[Finding]:
    if topic.if_none and (figure := variant.figures.get(topic.if_none[0])) and not figure.value:
        return [Finding("figures", topic.if_none[1], f"That is over {counted(variant.games, 'game')}.")]
    sentences = list(_filled(topic.sentences, variant))
    if shares := variant.breakdowns.get(topic.breakdown):
        largest = [f"{share.label} {share}" for share in shares.parts.values() if share.value]
        sentences.append(f"Of {shares.whole}: {', '.join(largest[:_MOST_NAMED])}.")
    detail = " ".join(sentences)
    return [Finding("figures", headline, detail) for headline in _filled([topic.headline], variant)]


def _lead(game: Game, variant: Variant) -> Finding:
    comebacks = variant.figures["comebacks"]
    detail = (
        f"The winner was behind on {game.watcher.lead} at halfway in {comebacks} of won games. "
        f"The lead changes hands {variant.figures['lead_changes']} times a game."
    )
    headline = (
        f"{comebacks.value:.0%} of wins are comebacks." if comebacks.value else "No win was a comeback."
    )
    return Finding("lead", headline, detail)


def _cards(variant: Variant) -> Finding:
    # People's moves where there are any, since those are what a designer wants from real games.
    maker = next(iter(variant.makers))
    usages = [card.by[maker] for card in variant.cards.values()]
    played = sorted((usage.played for usage in usages), key=lambda times: -times.value)
    whose = " by people" if maker == "player" else ""
    if not played or not played[0].value:
        return Finding(
            "cards", f"No card was played{whose}.", "There were only passes, discards and ends of turns."
        )
    headline = f"{played[0].label} is played most{whose}."
    sentences = [f"That is {played[0]} times a game."]
    rare = [times.label for times in reversed(played) if times.high is not None and times.high < _RARE]
    if rare:
        more = [f"{len(rare) - _MOST_NAMED} more"] if len(rare) > _MOST_NAMED else []
        sentences.append(f"Played less than once in 20 games: {listed(rare[:_MOST_NAMED] + more)}.")
    if best := _standouts([card.win_rate_when_dealt for card in variant.cards.values()]):
        sentences.append(f"The best cards to be dealt, by wins: {best}.")
    if best := _standouts([usage.win_rate for usage in usages]):
        sentences.append(f"Wins are highest after playing {best}, which is a correlation and not a cause.")
    return Finding("cards", headline, " ".join(sentences))


def _standouts(rates: Sequence[Estimate | None]) -> str:
    above = sorted(
        (rate for rate in rates if rate and rate.edge == "above"), key=lambda rate: -(rate.low or 0)
    )
    return listed(f"{rate.label} at {rate}" for rate in above[:2]) if above else ""

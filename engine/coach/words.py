"""Moves, hints and reviews in sentences, the same in Discord and in the terminal."""

from typing import NamedTuple

from engine.coach.review import Luck, Moment, Review
from engine.core.game import View
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games import GAMES
from engine.language import marked, tr, trn

_WITH_CARDS = {
    "attack": marked("Attack with {cards}"),
    "counter": marked("Counter with {cards}"),
    "discard": marked("Discard {cards}"),
    "give": marked("Give {cards}"),
    "play": marked("Play {cards}"),
    "take": marked("Take {cards}"),
    "top": marked("Put {cards} on top"),
}
_WITHOUT_CARDS = {
    "end": marked("End the turn"),
    "keep-attack": marked("Keep the attacker’s card"),
    "keep-defence": marked("Keep your defence"),
    "pass": marked("Pass"),
}


class Told(NamedTuple):
    """One moment of a review, in words."""

    heading: str
    lines: list[str]


def move_name(move: Move, voice: Voice) -> str:
    """As a button might say it, such as "Attack with Fire → Ben"."""
    verb, cards = move.verb, voice.cards(move.cards)
    if verb in _WITH_CARDS:
        name = tr(_WITH_CARDS[verb], cards=cards)
    elif verb in _WITHOUT_CARDS:
        name = tr(_WITHOUT_CARDS[verb])
    else:
        name = voice.card(verb) if verb in voice.card_file.entries else verb.capitalize()
        if move.cards and verb in voice.card_file.cards:
            name = tr("{play}, discarding {cards}", play=name, cards=cards)
        elif move.cards:
            name = tr("{play} with {cards}", play=name, cards=cards)
    return " → ".join([name, *map(voice.whom, move.targets)])


def reason(view: View, move: Move, other: Move | None, voice: Voice) -> str:
    return GAMES[view.rules.game].heuristics.explain(view, move, other, voice)


def points(chance: float) -> int:
    """A difference between chances of winning, in percentage points."""
    return round(100 * abs(chance))


def verdict(review: Review) -> str:
    assert review.seat is not None
    if not review.decisions:
        return tr("There was no choice of yours to judge.")
    if found := len(review.mistakes):
        return trn("{n} clear mistake.", "{n} clear mistakes.", found)
    if review.chances[-1].chances[review.seat] == 0 and review.first_turn == 1:
        return tr("No clear mistakes; the deck decided this one.")
    return tr("No clear mistakes.")


def mistake(moment: Moment, voice: Voice) -> Told:
    decision, better = moment.decision, move_name(moment.other, voice)
    heading = trn(
        "Turn {turn}: about {n} point lost",
        "Turn {turn}: about {n} points lost",
        points(moment.gap.mean),
        turn=decision.turn,
    )
    advice = (
        tr("Better first: {move}.", move=better) if moment.came_later else tr("Better: {move}.", move=better)
    )
    why = reason(decision.view, moment.other, decision.played, voice)
    return Told(heading, [_choice(moment, voice), f"{advice} {why}".strip()])


def best_move(moment: Moment, voice: Voice) -> Told:
    decision = moment.decision
    heading = trn(
        "Best move, turn {turn}: about {n} point gained",
        "Best move, turn {turn}: about {n} points gained",
        points(moment.gap.mean),
        turn=decision.turn,
    )
    why = reason(decision.view, decision.played, moment.other, voice)
    rival = tr("Compared with: {move}.", move=move_name(moment.other, voice))
    return Told(heading, [f"{_choice(moment, voice)} {why}".strip(), rival])


def _choice(moment: Moment, voice: Voice) -> str:
    game = GAMES[moment.decision.view.rules.game]
    before = game.tell(moment.answering, voice) if moment.answering else ""
    return f"{before} {tr('You chose: {move}.', move=move_name(moment.decision.played, voice))}".strip()


def luck(found: Luck, voice: Voice) -> Told:
    gain, cards = points(found.gain), voice.cards(found.cards)
    if found.gain > 0:
        heading = trn(
            "Luckiest draw, turn {turn}: about {n} point gained",
            "Luckiest draw, turn {turn}: about {n} points gained",
            gain,
            turn=found.turn,
        )
    else:
        heading = trn(
            "Worst draw, turn {turn}: about {n} point lost",
            "Worst draw, turn {turn}: about {n} points lost",
            gain,
            turn=found.turn,
        )
    return Told(heading, [tr("You drew {cards}.", cards=cards)])


def small_print(review: Review) -> list[str]:
    notes = []
    if review.decisions:
        notes.append(
            tr("Points measure your chance of winning, out of 100. Moves are judged on what you saw.")
        )
    if review.first_turn > 1:
        notes.append(
            tr(
                "This game was long, so only the moves from turn {turn} on were judged.",
                turn=review.first_turn,
            )
        )
    if review.is_rough:
        notes.append(tr("House rules make these figures rough."))
    return notes

"""What the open play will do if nobody answers it."""

from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from engine.core.voice import Voice
from engine.games.cyclemental.rules.forecast import Change, forecast
from engine.games.cyclemental.rules.pieces import redirects
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import count_cards, listed, tr, trn

_MOST_CLAUSES = 3


def outcome(view: CyclementalView, voice: Voice) -> str:
    # Translators: {outcome} is one or more of the clauses in this file, such as "{who} will draw {n}". Where
    # word order forbids a comma, use a colon.
    if view.asked == (view.seat,):
        return tr("If you do nothing, {outcome}.", outcome=_outcome(view, voice))
    return tr("If nobody answers, {outcome}.", outcome=_outcome(view, voice))


def gift(change: Change) -> str:
    cards = [count_cards(change.cards)] if change.cards else []
    return listed([*cards, tr("{qi} Qi", qi=change.qi)] if change.qi else cards)


def _outcome(view: CyclementalView, voice: Voice) -> str:
    if not view.chain:
        return tr("{who} will win", who=voice.whom(view.turn))
    play = view.chain[-1]
    clauses = [_answer_clause(view, voice)] if play.verb in view.ruleset.responses else []
    changes = forecast(view, play)
    if len(changes) > _MOST_CLAUSES:
        own_first = sorted(changes, key=lambda change: change.seat != view.seat)
        clauses += [*_clauses(view, own_first[: _MOST_CLAUSES - 1], voice), tr("more will follow")]
    else:
        clauses += _clauses(view, changes, voice)
    joined = clauses or [tr("nothing will happen")]
    return reduce(lambda first, then: tr("{first}, and {then}", first=first, then=then), joined)


def _answer_clause(view: CyclementalView, voice: Voice) -> str:
    play = view.chain[-1]
    answered = view.chain[-2]
    whose, whom = voice.whose(answered.player), voice.whom(play.target)
    if answered.verb == "attack":
        if redirects(view.chain):
            return tr("{whose} attack will turn on {whom}", whose=whose, whom=whom)
        return tr("{whose} attack will be cancelled", whose=whose)
    name = voice.card(answered.verb)
    if redirects(view.chain):
        return tr("{whose} {play} will turn on {whom}", whose=whose, play=name, whom=whom)
    return tr("{whose} {play} will be cancelled", whose=whose, play=name)


def _clauses(view: CyclementalView, changes: Sequence[Change], voice: Voice) -> list[str]:
    match changes:
        case [Change("give") as given, Change("discard") as lost] if given.seat == lost.seat and not any(
            change.turns or change.random for change in changes
        ):
            who, whom = voice.whom(given.seat), voice.whom(given.other)
            values = {"who": who, "whom": whom, "cards": gift(given)}
            return [
                trn(
                    "{who} will give {whom} {cards} and discard {n}",
                    "{who} will give {whom} {cards} and discard {n}",
                    lost.cards,
                    **values,
                )
            ]
    return [_qualified(_clause(view, change, voice), change) for change in changes]


def _qualified(clause: str, change: Change) -> str:
    if change.random:
        clause = tr("{clause} (at random)", clause=clause)
    if change.turns:
        clause = trn(
            "{clause} (in {n} later turn)",
            "{clause} (in each of {n} later turns)",
            change.turns,
            clause=clause,
        )
    return clause


def _clause(view: CyclementalView, change: Change, voice: Voice) -> str:
    """English counts cards with no noun here, but other languages need one, and so its plural."""
    who, number = voice.whom(change.seat), change.cards
    match change.kind:
        case "give":
            return tr(
                "{who} will give {whom} {cards}", who=who, whom=voice.whom(change.other), cards=gift(change)
            )
        case "discard":
            return trn("{who} will discard {n}", "{who} will discard {n}", number, who=who)
        case "draw":
            return trn("{who} will draw {n}", "{who} will draw {n}", number, who=who)
        case "peek":
            return tr("{who} will see {whose} hand", who=who, whose=voice.whose(change.other))
        case "retrieve":
            return trn(
                "{who} will take {n} from the pile", "{who} will take {n} from the pile", number, who=who
            )
        case "steal":
            whose = voice.whose(change.other)
            return trn(
                "{who} will see {whose} hand and take {n}",
                "{who} will see {whose} hand and take {n}",
                number,
                who=who,
                whose=whose,
            )
        case "swap":
            return tr("{who} and {who2} will swap hands, Qi aside", who=voice.whom(change.other), who2=who)
        case "freeze":
            return (
                tr("{who} will lose this turn", who=who) if number else tr("{who} will lose a turn", who=who)
            )
        case "quicksand":
            return tr("{who} will get Quicksand", who=who)
        case "swallow":
            return tr("Quicksand will stop the attack")
        case "look":
            return trn(
                "{who} will see the deck’s top {n}", "{who} will see the deck’s top {n}", number, who=who
            )
        case "pick":
            return trn(
                "{who} will take {n} from the deck", "{who} will take {n} from the deck", number, who=who
            )
        case "redeal":
            return tr("all hands, Qi aside, will be shuffled and dealt evenly")
        case "level":
            return _levelling(view, number)
    assert_never(change.kind)


def _levelling(view: CyclementalView, number: int) -> str:
    if view.ruleset.qi_counts_in_hand:
        return trn(
            "larger hands will be discarded down to {n}, counting Qi",
            "larger hands will be discarded down to {n}, counting Qi",
            number,
        )
    return trn(
        "larger hands will be discarded down to {n}", "larger hands will be discarded down to {n}", number
    )

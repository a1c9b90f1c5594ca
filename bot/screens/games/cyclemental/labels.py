"""What Cyclémental's controls say. Each tells what it does, and names the cards that it spends."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.screens.components.builders import PRIMARY, Option
from bot.screens.games.cyclemental.advice import counters_of
from bot.screens.games.cyclemental.outcome import gift
from bot.screens.presentation import Offer, Place
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.cyclemental.rules.forecast import forecast_move
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import count_cards, current_language, marked, tr, trc
from engine.rules.resolved import Rules

_PICKS = {
    "give": marked("Give…"),
    "discard": marked("Discard…"),
    "take": marked("Take…"),
    "top": marked("Put on top…"),
    "counter": marked("Counter with…"),
}


def bar(rules: Rules) -> Mapping[str, str]:
    return {
        "pass": trc("a short button", "Pass"),
        "end": trc("a short button", "Draw {number} and end turn", number=rules.amounts["end"]),
    }


def ordered(view: CyclementalView) -> Sequence[Move]:
    """At a last call, the would-be winner comes first."""
    if view.last_call and not view.chain:
        return sorted(view.legal, key=lambda move: move.targets != (view.turn,))
    return view.legal


def offer(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    move, entries = moves[0], voice.card_file.entries
    verb = move.verb
    if verb == "attack":
        return _attack(view, moves, voice)
    if verb in _PICKS:
        return Offer(tr(_PICKS[verb]), style=PRIMARY, place="menu")
    if verb in ("keep-attack", "keep-defence"):
        cards = view.chain[verb == "keep-defence"].cards
        named = voice.cards(cards)
        label = (
            tr("Take their {cards}", cards=named)
            if verb == "keep-attack"
            else tr("Keep your {cards}", cards=named)
        )
        return Offer(label, entries[cards[0]].emoji, PRIMARY, title=named)
    return _play(view, moves, voice)


def _in_common(moves: Sequence[Move]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The cards and the targets of all those moves. Any that differ are still to be chosen."""
    _, _, cards, targets = moves[0]
    return (
        cards if all(move.cards == cards for move in moves) else (),
        targets if all(move.targets == targets for move in moves) else (),
    )


def _attack(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    cards, targets = _in_common(moves)
    detail = _attacker(view.ruleset, cards[0], current_language()).description if cards else ""
    if not targets:
        label = tr("Attack with {cards}…", cards=voice.cards(cards)) if cards else tr("Attack with…")
    else:
        # Only what holds for each of the cards, and so not what a Striker's bonus would win.
        mildest = next(
            (move for move in moves if voice.card_file.cards[move.cards[0]].kind != "striker"), None
        )
        is_stopped = targets[0] in view.quicksand
        facts = _facts(view, mildest or moves[0]) if mildest or cards or is_stopped else ""
        whom = voice.whom(targets[0])
        label = (
            f"{tr('Attack {whom}', whom=whom)} · {facts}" if facts else tr("Attack {whom} with…", whom=whom)
        )
    return Offer(label, "⚔️", PRIMARY, "menu", detail=detail)


def _play(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    """A combo, a spell or a response."""
    name, emoji = voice.card(moves[0].verb), voice.card_file.entries[moves[0].verb].emoji
    label, detail = _one_way(view, moves[0], voice) if len(moves) == 1 else _several_ways(view, moves, voice)
    place: Place = "shared" if view.phase == "turn" else "button" if view.chain else "menu"
    return Offer(label, emoji, PRIMARY, place, name, detail)


def _one_way(view: CyclementalView, move: Move, voice: Voice) -> tuple[str, str]:
    label, detail = voice.card(move.verb), view.rules.brief(move.verb)
    if len(move.targets) == 1:
        (seat,) = move.targets
        label, detail = (
            f"{label} → {voice.whom(seat)}",
            f"{detail} · {_facts(view, move) or _holdings(view, seat)}",
        )
    elif move.targets:
        label = f"{label} · {target(view, move, voice)}"
    return f"{label} · {_cost(view, move, voice)}" if move.cards else label, detail


def _several_ways(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> tuple[str, str]:
    move, (cards, targets) = moves[0], _in_common(moves)
    name, detail = voice.card(move.verb), view.rules.brief(move.verb)
    if targets:
        return f"{name} → {target(view, move, voice)}", detail
    return f"{name}…", f"{detail} · {_cost(view, move, voice)}" if cards else detail


def _cost(view: CyclementalView, move: Move, voice: Voice) -> str:
    cards = voice.cards(move.cards)
    return tr("Discard {cards}", cards=cards) if move.verb in view.ruleset.spells else cards


def heading(view: CyclementalView, verb: str, cards: Sequence[str], voice: Voice) -> str:
    if verb == "attack":
        words = (
            tr("**Attack with {cards}.**", cards=voice.cards(cards)) if cards else tr("**Attack** with what?")
        )
        return f"⚔️ {words}"
    if verb in _PICKS:
        return f"**{tr(_PICKS[verb])}**"
    name = voice.card(verb)
    if not cards:
        return f"**{name}**\n-# {view.rules.card_text(verb)}"
    if verb in view.ruleset.spells:
        return tr("**{play}**, discarding {cards}.", play=name, cards=voice.cards(cards))
    return tr("**{play}**, paid with {cards}.", play=name, cards=voice.cards(cards))


def option(view: CyclementalView, move: Move, voice: Voice) -> Option:
    rules, first = view.rules, move.cards[0]
    if move.verb == "attack":
        shown = _attacker(view.ruleset, first, current_language())
        is_stopped = move.targets and move.targets[0] in view.quicksand
        return shown._replace(description=tr("Quicksand will stop it")) if is_stopped else shown
    entry = voice.card_file.cards[first]
    if move.verb in rules.prices and (len(move.cards) > 1 or entry.kind == "double"):
        return Option(
            voice.cards(move.cards), f"{voice.card(move.verb)} · {rules.brief(move.verb)}", entry.emoji
        )
    return Option(_cost(view, move, voice), rules.brief(first), entry.emoji)


@lru_cache(maxsize=2048)
def _attacker(ruleset: Ruleset, card: str, language: str) -> Option:
    rules = ruleset.rules
    entry, counters = rules.card_file.cards[card], counters_of(ruleset, card)
    words = tr("Countered by {elements}", elements=counters)
    if entry.kind == "striker":
        words = f"{rules.brief(card)}. {words}"
    return Option(rules.card_file.name(card), words, entry.emoji)


def target(view: CyclementalView, move: Move, voice: Voice) -> str:
    if len(move.targets) > 1:
        whom, whom2 = map(voice.whom, move.targets)
        number = forecast_move(view, move)[0].cards
        return tr("{number} from {whom} to {whom2}", number=number, whom=whom, whom2=whom2)
    (seat,) = move.targets
    return f"{voice.who(seat)} · {_facts(view, move) or _holdings(view, seat)}"


def _holdings(view: CyclementalView, seat: int) -> str:
    return tr("{qi} Qi, {cards}", qi=view.qi[seat], cards=count_cards(view.hand_sizes[seat]))


def _facts(view: CyclementalView, move: Move) -> str:
    """What is worth a warning, or a hint, about a move's target."""
    (seat,) = move.targets
    for change in forecast_move(view, move):
        if change.kind == "swallow":
            return tr("Quicksand will stop it")
        if change.kind == "give" and change.seat == seat and change.qi:
            return tr("would give {cards}", cards=gift(change))
        if change.kind == "freeze" and change.cards:
            return tr("{qi} Qi, loses this turn", qi=view.qi[seat])
    return ""

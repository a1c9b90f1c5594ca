"""What Cyclémental's controls say. Each tells what it does."""

from collections.abc import Sequence

from bot.screens.cyclemental.coach import counters_of
from bot.screens.cyclemental.status import demanded, gift
from bot.screens.parts import PRIMARY, SECONDARY, SUCCESS, Option
from bot.screens.presentation import Offer
from engine.core.moves import Move
from engine.core.voice import Voice, count, listed
from engine.games.cyclemental.rules.view import CyclementalView

_PICKS = {"give": "Give", "discard": "Discard", "take": "Take", "top": "Put on top"}


def offer(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    move, entries = moves[0], view.rules.card_file.entries
    verb, one_way = move.verb, moves[0].cards == moves[-1].cards
    if verb == "end":
        return Offer(f"Draw {view.rules.amounts['end']} and end turn", style=SUCCESS, place="last")
    if verb == "pass":
        return Offer("Pass", style=SUCCESS, place="footer")
    if verb == "attack":
        whom = f" {voice.whom(move.targets[0])}" * (view.players == 2)
        return Offer(
            f"Attack{whom} with{f' {voice.cards(move.cards)}' if one_way else '…'}", "⚔️", PRIMARY, "menu"
        )
    if verb == "counter":
        return Offer(f"Counter with {voice.cards(move.cards)}", entries[move.cards[0]].emoji, PRIMARY)
    if verb in _PICKS:
        words = f"{_PICKS[verb]}: {voice.cards(move.cards)}" if one_way else f"{_PICKS[verb]}…"
        return Offer(words, style=PRIMARY, place="menu")
    if verb in ("keep-attack", "keep-defence"):
        side, words = (view.chain[0], "Take their") if verb == "keep-attack" else (view.chain[1], "Keep your")
        return Offer(f"{words} {voice.cards(side.cards)}", entries[side.cards[0]].emoji, PRIMARY)
    effect = (
        _hotpot(view, move, voice) if verb == "hotpot" and len(moves) == 1 else _lower(view.rules.brief(verb))
    )
    if verb in ("deflect", "freeze") and len(moves) == 1:
        # One click makes the whole move, so it has to say at whom.
        effect = f"at {voice.whom(move.targets[0])}" + f", discard {voice.cards(move.cards)}" * bool(
            move.cards
        )
    return Offer(
        f"{entries[verb].name}: {effect}", entries[verb].emoji, PRIMARY if view.awaited else SECONDARY
    )


def _lower(words: str) -> str:
    return words[0].lower() + words[1:]


def ask(view: CyclementalView, verb: str, cards: Sequence[str] | None, voice: Voice) -> str:
    if verb == "attack":
        return f"⚔️ **Attack with {voice.cards(cards)}.** Whom?" if cards else "⚔️ **Attack** with what?"
    name = f"**{voice.card(verb)}**"
    is_spell = verb in view.rules.copies
    if cards is None:
        return f"{name}: {view.rules.card_text(verb)}\n**{'Discard' if is_spell else 'Pay with'} what?**"
    cost = f", {'discarding' if is_spell else 'paid with'} {voice.cards(cards)}" if cards else ""
    return f"{name}{cost}. {'Between whom?' if verb == 'hotpot' else 'At whom?'}"


def option(view: CyclementalView, move: Move, voice: Voice) -> Option:
    rules, first = view.rules, move.cards[0]
    entry, label = rules.card_file.cards[first], voice.cards(move.cards)
    if move.verb == "attack":
        bonus = f"{rules.brief(first)}. " * (entry.kind == "striker")
        return Option(label, f"{bonus}Countered by {listed(counters_of(view, first), 'or')}", entry.emoji)
    if move.verb in rules.prices and (len(move.cards) > 1 or entry.kind == "double"):
        return Option(label, f"{voice.card(move.verb)}: {_lower(rules.brief(move.verb))}", entry.emoji)
    return Option(label, rules.brief(first), entry.emoji)


def target(view: CyclementalView, move: Move, voice: Voice) -> str:
    if move.verb == "hotpot":
        return _hotpot(view, move, voice)
    (seat,) = move.targets
    facts = f"{view.qi[seat]} Qi, {count(view.hand_sizes[seat], 'card')}"
    amount = demanded(view, move.verb, move.cards, seat)
    if move.verb == "attack" and seat in view.quicksand:
        facts = "Quicksand will stop it"
    elif amount is not None and amount > view.hand_sizes[seat] and view.qi[seat]:
        facts = f"would give {gift(view, seat, amount)}"
    elif move.verb == "freeze" and seat == view.turn and not view.acted:
        facts = f"{view.qi[seat]} Qi, loses this turn"
    return f"{voice.who(seat)} · {facts}"


def _hotpot(view: CyclementalView, move: Move, voice: Voice) -> str:
    giver, receiver = move.targets
    sizes = [cards - (seat == move.seat) for seat, cards in enumerate(view.hand_sizes)]
    return f"{(sizes[giver] - sizes[receiver]) // 2} from {voice.whom(giver)} to {voice.whom(receiver)}"

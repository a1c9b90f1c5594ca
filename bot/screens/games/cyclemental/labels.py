"""What Cyclémental's buttons say, and the questions above them."""

from collections.abc import Sequence

from bot.screens.components.builders import DANGER, PRIMARY, SECONDARY, SUCCESS
from bot.screens.components.labels import fit
from bot.screens.games.cyclemental.outcome import gift
from bot.screens.presentation import Offer
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.cyclemental.rules.forecast import forecast_move
from engine.games.cyclemental.rules.view import CyclementalView
from engine.icons import Mark, card_icon, mark_icon
from engine.language import count_cards, tr, trc

_SHORT_NAME = 8
_PICKS = ("give", "discard", "take", "top")
SPLIT_BY_CARD = frozenset({"attack", "counter", *_PICKS})


def ordered(view: CyclementalView) -> Sequence[Move]:
    """Creatures, then spells, then combos. At a last call, the would-be winner is the first target."""
    places = {key: place for place, key in enumerate(view.rules.card_file.entries)}

    def place(move: Move) -> tuple[int, list[int], bool]:
        action = -1 if move.verb in SPLIT_BY_CARD else places.get(move.verb, len(places))
        return action, [places[card] for card in move.cards], view.last_call and move.targets != (view.turn,)

    return sorted(view.legal, key=place)


def offer(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    move = moves[0]
    if move.verb in ("end", "pass"):
        return _decline(view, move)
    if move.verb in ("keep-attack", "keep-defence"):
        return _keep(view, move, voice)
    if move.verb not in SPLIT_BY_CARD:
        return _play(view, moves, voice)
    name, icon = voice.card(move.cards[0]), card_icon(voice.card_file, move.cards[0])
    if move.verb == "attack":
        return Offer(name, icon, DANGER, f"-# **{tr('Attack with')}**", may_wait=True)
    if move.verb == "counter":
        return Offer(name, icon, PRIMARY, f"-# **{tr('Counter with')}**")
    return Offer(name, icon, PRIMARY)


def _decline(view: CyclementalView, move: Move) -> Offer:
    """It is the plain button, unless there is no other."""
    if move.verb == "end":
        number = view.rules.amounts["end"]
        label = fit(trc("a short button", "Draw {number} and end turn", number=number), tr("End turn"))
    elif len(view.chain) == 1 and view.chain[0].target == view.seat:
        label = tr("Take the hit")
    else:
        label = trc("a short button", "Pass")
    return Offer(label, style=SECONDARY if len(view.legal) > 1 else SUCCESS)


def _keep(view: CyclementalView, move: Move, voice: Voice) -> Offer:
    is_own = move.verb == "keep-defence"
    cards = view.chain[is_own].cards
    named = voice.cards(cards)
    if is_own:
        label = fit(tr("Keep your {cards}", cards=named), named)
    else:
        label = fit(tr("Take their {cards}", cards=named), named)
    return Offer(label, card_icon(voice.card_file, cards[0]), PRIMARY)


def _play(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> Offer:
    """A combo, a spell or a response."""
    move = moves[0]
    if not view.awaited:
        heading = tr("Out of turn")
    else:
        heading = tr("Combos and spells") if view.phase == "turn" else tr("Answer with")
    icon, note = card_icon(voice.card_file, move.verb), _note(view, moves, voice)
    return Offer(voice.card(move.verb), icon, PRIMARY, f"-# **{heading}**", note)


def _note(view: CyclementalView, moves: Sequence[Move], voice: Voice) -> str:
    """What the hand's picture does not say: a combo's effect, and whatever one tap would spend or decide."""
    move = moves[0]
    name, is_one_tap = voice.card(move.verb), len(moves) == 1
    if move.verb in view.rules.prices:
        name = f"{name} ({voice.cards(move.cards)})" if is_one_tap else name
        facts = [view.rules.brief(move.verb)]
    else:
        facts = [tr("Discard {cards}", cards=voice.cards(move.cards))] if is_one_tap and move.cards else []
    if is_one_tap and len(move.targets) > 1:
        facts.append(f"{voice.who(move.targets[0])} → {voice.whom(move.targets[1])}")
    return tr("{name}: {effect}", name=name, effect=" · ".join(facts)) if facts else ""


def ask_cards(view: CyclementalView, verb: str, voice: Voice) -> str:
    name = voice.card(verb)
    if verb in view.rules.prices:
        question = tr("**{play}:** pay with what?", play=name)
    else:
        question = tr("**{play}:** discard which card?", play=name)
    return f"{question}\n-# {view.rules.card_text(verb)}"


def ask_target(view: CyclementalView, move: Move, voice: Voice) -> str:
    if move.verb == "attack":
        return tr("**Attack whom** with {cards}?", cards=voice.cards(move.cards))
    question = tr("**{play}:** at whom?", play=voice.card(move.verb))
    cost = tr("It costs you {cards}.", cards=voice.cards(move.cards)) if move.cards else ""
    return f"{question}\n-# {view.rules.card_text(move.verb)} {cost}".rstrip()


def target(view: CyclementalView, move: Move, voice: Voice) -> Offer:
    style = DANGER if move.verb == "attack" else PRIMARY
    if len(move.targets) > 1:
        return Offer(_transfer(move, voice), style=style)
    (seat,) = move.targets
    name = voice.who(seat)
    holdings = tr("{qi} Qi, {cards}", qi=view.qi[seat], cards=count_cards(view.hand_sizes[seat]))
    mark, fact = _fact(view, move) or (None, holdings)
    return Offer(fit(f"{name} · {fact}", name), mark_icon(mark) if mark else "", style)


def _transfer(move: Move, voice: Voice) -> str:
    """Long names keep their ends too, where players who look alike are told apart."""
    names = voice.who(move.targets[0]), voice.whom(move.targets[1])
    short = (name if len(name) <= _SHORT_NAME else f"{name[:4]}…{name[-3:]}" for name in names)
    return fit(" → ".join(names), " → ".join(short))


def _fact(view: CyclementalView, move: Move) -> tuple[Mark, str] | None:
    """What is worth a warning, or a hint, about a move's target."""
    (seat,) = move.targets
    for change in forecast_move(view, move):
        if change.kind == "swallow":
            return Mark.QUICKSAND, tr("in Quicksand")
        if change.kind == "give" and change.seat == seat and change.qi and not change.turns:
            return Mark.QI, tr("gives {cards}", cards=gift(change))
        if change.kind == "freeze" and change.cards:
            return Mark.FROZEN, tr("loses this turn")
    return None

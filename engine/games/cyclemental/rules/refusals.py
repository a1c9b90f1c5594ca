"""Why a move is not legal, in a player's words. It is read from the same definitions as `legal`."""

from collections import Counter

from engine.core.moves import Move
from engine.games.cyclemental.rules.legal import aimed, legal_moves, used_up
from engine.games.cyclemental.rules.payments import pays
from engine.games.cyclemental.rules.pieces import NOBODY, QI, RESPONSES
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.steps import NEEDS
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.shared.refusals import not_held, out_of_play
from engine.language import listed, marked, tr, trn

_PICKS = ("give", "discard", "take", "top")
# Translators: The subject, {play}, of sentences such as "{play} needs one target."
_MOVE_NAMES = {
    "attack": marked("An attack"),
    "counter": marked("A counter"),
    "pass": marked("Passing"),
    "end": marked("Ending the turn"),
    "give": marked("Giving"),
    "discard": marked("Discarding"),
    "take": marked("Taking"),
    "top": marked("Ordering the deck"),
}
_CHOICES = {
    "give": marked("First choose what to give."),
    "discard": marked("First choose what to discard."),
    "take": marked("First choose what to take."),
    "top": marked("First choose which card goes on top."),
    "keep": marked("First choose which side of the attack to keep."),
}
_TARGETS = (
    marked("{play} needs no target."),
    marked("{play} needs one target."),
    marked("{play} needs a giver and a receiver."),
)


def why_not(state: Tableau, move: Move) -> str:
    if found := out_of_play(move, state.players, bool(state.outcome)):
        return found
    for reason in (_wrong_moment, _wrong_shape, _not_held, _wrong_cards, _used_up, _wrong_target):
        if found := reason(state, move):
            return found
    return tr("That is not possible now; {move} would be.", move=legal_moves(state, move.seat)[0])


def _name(state: Tableau, key: str) -> str:
    cards = state.ruleset.rules.card_file
    return cards.name(key) if key in cards.entries else tr(_MOVE_NAMES.get(key, marked("That move")))


def _wrong_moment(state: Tableau, move: Move) -> str | None:
    verb = move.verb
    if state.phase == "turn":
        if verb in state.ruleset.responses or verb not in ("attack", "end", *state.ruleset.plays):
            return tr("There is nothing to answer or choose right now.")
        return tr("It is not your turn.") if move.seat != state.turn and verb != "freeze" else None
    if move.seat not in state.waiting:
        if move.seat in state.asked:
            return tr("You have already answered.")
        return tr("Another player must answer first.")
    if state.choice:
        asked = state.choice.verb
        fitting = ("keep-attack", "keep-defence") if asked == "keep" else (asked,)
        return None if verb in fitting else tr(_CHOICES[asked])
    if not state.chain:
        return None if verb in ("freeze", "pass") else tr("At a last call you can only Freeze or pass.")
    answers = ("pass", "counter", *state.ruleset.responses)
    return None if verb in answers else tr("First answer the open play, or pass.")


def _wrong_shape(state: Tableau, move: Move) -> str | None:
    verb, name, play = move.verb, _name(state, move.verb), state.ruleset.plays.get(move.verb)
    targets = {"player": 1, "pair": 2}.get(play.aim, 0) if play else int(verb == "attack")
    if len(move.targets) != targets:
        return tr(_TARGETS[targets], play=name)
    if play and play.costs_a_card:
        return None if len(move.cards) == 1 else tr("{play} needs one card to discard.", play=name)
    if verb in _PICKS and len(move.cards) > 1:
        return tr("{play} goes one card a move.", play=name)
    if verb in ("attack", "counter", *_PICKS):
        return None if len(move.cards) == 1 else tr("{play} needs one card.", play=name)
    if move.cards and not (play and play.kind == "combo"):
        return tr("{play} needs no card.", play=name)
    return None


def _not_held(state: Tableau, move: Move) -> str | None:
    source = state.choice.source if state.choice else None
    if QI in move.cards and source != "deck":
        if move.verb == "give":
            return tr("Qi is given only once your other cards run out.")
        if move.verb != "take":
            return tr("Qi is never played, paid or discarded.")
        if source == "shown":
            return tr("{card} cannot take Qi.", card=_name(state, state.chain[-1].key))
    if move.verb in ("take", "top"):
        if move.cards[0] in state.options(move.seat):
            return None
        return tr("There is no {card} to pick.", card=_name(state, move.cards[0]))
    needed = Counter(move.cards)
    if (play := state.ruleset.plays.get(move.verb)) and play.kind != "combo":
        needed[move.verb] += 1
    return not_held(state.ruleset.rules.card_file, state.hands[move.seat], needed)


def _wrong_cards(state: Tableau, move: Move) -> str | None:
    ruleset, verb = state.ruleset, move.verb
    if verb == "attack" and move.cards[0] not in ruleset.element:
        return tr("Only a creature can attack.")
    if verb == "counter":
        attack = state.chain[-1]
        if attack.verb != "attack" or attack.target != move.seat:
            return tr("A creature can counter only an attack on you.")
        if move.cards[0] not in ruleset.element:
            return tr("Only a creature can counter; a spell is a move of its own.")
        card, other = _name(state, move.cards[0]), _name(state, attack.cards[0])
        return tr("{card} cannot counter {other}.", card=card, other=other)
    combo = ruleset.plays.get(verb)
    if not combo or combo.kind != "combo" or pays(ruleset, combo, move.cards):
        return None
    name = _name(state, verb)
    if combo.mix:
        price = listed(f"{n} {_name(state, element)}" for element, n in combo.mix)
        return tr("{card} costs creatures worth exactly {price}.", card=name, price=price)
    if combo.element:
        element = _name(state, combo.element)
        return tr(
            "{card} costs {element} creatures worth exactly {n}.", card=name, element=element, n=combo.price
        )
    return tr(
        "{card} takes one creature each of {n} different elements, and no Double.", card=name, n=combo.price
    )


def _definition(state: Tableau, move: Move) -> Definition | None:
    """Of a play that a turn allows only so often, which a printed response is not."""
    if move.verb == "attack":
        return state.ruleset.attacks[move.cards[0]]
    return None if move.verb in RESPONSES else state.ruleset.plays.get(move.verb)


def _used_up(state: Tableau, move: Move) -> str | None:
    play = _definition(state, move)
    if not play or (move.seat != state.turn and play.kind != "response") or not used_up(state, play):
        return None
    if play.kind == "attack":
        return trn(
            "You have made this turn's attack.", "You have made this turn's {n} attacks.", state.attacks
        )
    if play.kind == "combo":
        return tr("You have made this turn's combo.")
    return tr(
        "In one turn, {card} may be cast only as often as the game has copies of it: {n}.",
        card=_name(state, play.key),
        n=state.ruleset.copies[play.key],
    )


def _wrong_target(state: Tableau, move: Move) -> str | None:
    play, name = _definition(state, move), _name(state, move.verb)
    if play and play.aim == "pair":
        if aimed(state, move.seat, play, move.cards):
            return tr("{card} goes from a largest hand to a smallest one.", card=name)
        return tr(
            "{card} needs a gap of 2 between the largest hand and the smallest, itself and Qi aside.",
            card=name,
        )
    if move.targets == (move.seat,):
        return tr("The target must be another player.")
    if move.verb == "deflect":
        if state.chain[-1].target != move.seat:
            return tr("You can deflect only a play that names you.")
        if state.chain[-1].verb in state.ruleset.put_to_all:
            return tr("A play that is put to all its targets cannot be deflected.")
        return tr("A response can be deflected only at its own player.")
    need = NEEDS.get(play.sole_step) if play else None
    if need and not need.met(state, move.targets[0] if move.targets else NOBODY):
        return tr(need.refusal, card=name)
    return None

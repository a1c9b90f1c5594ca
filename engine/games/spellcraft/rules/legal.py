"""The moves of the player on turn, and why any other is refused."""

from functools import lru_cache

from engine.core.moves import Move
from engine.games.shared.refusals import not_held, out_of_play
from engine.games.spellcraft.rules.pieces import Ruleset
from engine.games.spellcraft.rules.tableau import Tableau
from engine.language import tr


def legal_moves(state: Tableau) -> tuple[Move, ...]:
    return _moves(state.ruleset, state.turn, tuple(state.hands[state.turn]), state.players, state.out)


@lru_cache(maxsize=8192)
def _moves(
    ruleset: Ruleset, seat: int, hand: tuple[str, ...], players: int, out: tuple[int, ...]
) -> tuple[Move, ...]:
    plays: list[Move] = []
    discards = []
    for card in dict.fromkeys(hand):
        definition = ruleset.cards[card]
        single, together, discard = _moves_of(seat, card, ruleset.ultimate, definition.targeted, players, out)
        discards.append(discard)
        if not definition.banned:
            plays += single
            if definition.has_ultimate and hand.count(card) >= ruleset.ultimate:
                plays += together
    return (*plays, *discards) or (Move(seat, "end"),)


@lru_cache(maxsize=4096)
def _moves_of(
    seat: int, card: str, ultimate: int, targeted: bool, players: int, out: tuple[int, ...]
) -> tuple[list[Move], list[Move], Move]:
    """A card's plays, its Ultimates and its discard, built once and shared."""
    aims = [(other,) for other in range(players) if other != seat and other not in out] if targeted else [()]
    single, together = ([Move(seat, "play", (card,) * n, aim) for aim in aims] for n in (1, ultimate))
    return single, together, Move(seat, "discard", (card,))


def why_not(state: Tableau, move: Move) -> str:
    if found := out_of_play(move, state.players, bool(state.outcome)):
        return found
    if move.seat != state.turn:
        return tr("You are out of the game.") if move.seat in state.out else tr("It is not your turn.")
    hand, ultimate = state.hands[move.seat], state.rules.prices["ultimate"]
    if not hand:
        return tr("With no cards, you can only end the turn.")
    if move.verb not in ("play", "discard") or not move.cards:
        return tr("Play or discard a card; that ends the turn.")
    if move.verb == "discard" and (len(move.cards) > 1 or move.targets):
        return tr("A discard is one card, with no target.")
    if len(set(move.cards)) > 1 or len(move.cards) not in (1, ultimate):
        return tr("Play one card, or {n} alike.", n=ultimate)
    card, cards = move.cards[0], state.rules.card_file
    if found := not_held(cards, hand, {card: len(move.cards)}):
        return found
    name, definition = cards.name(card), state.ruleset.cards[card]
    if definition.banned:
        return tr("{card} cannot be played during a Black Hole, only discarded.", card=name)
    if len(move.cards) > 1 and not definition.has_ultimate:
        return tr("{card} has no Ultimate.", card=name)
    if not definition.targeted:
        return tr("{play} needs no target.", play=name)
    return tr("{card} needs one target: another player who is still in.", card=name)

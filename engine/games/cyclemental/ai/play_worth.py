"""What a play would be worth to one seat if it resolved, counted in ordinary cards.

It weighs the changes that the rules forecast, so it knows no card by name.
"""

from typing import assert_never

from engine.core.moves import Move
from engine.games.cyclemental.ai.card_worth import LATER, card_worth
from engine.games.cyclemental.rules.forecast import Change, forecast, forecast_move
from engine.games.cyclemental.rules.pieces import Play
from engine.games.cyclemental.rules.view import CyclementalView

DECISIVE = 20.0  # stopping a winner, or getting the Qi to win

_QI = 5.0
_GIFT = 0.9  # a giver parts with their worst card
_PICK = 1.3  # and a taker picks the best
_TURN = 2.0
_QUICKSAND = 0.5
_PEEK = 0.25
_BLIND = 0.2  # what a card picked at random is worth beyond the one that its holder would pick
_CLEARED_MARK = 0.1  # an attack into Quicksand costs nothing, and removes it
# What each card adds as a guard for Qi, by the size of the hand.
_GUARD = (0.6, 0.5, 0.35, 0.2, 0.1)
# The share of a Qi that is as good as taken, by the cards left to guard it.
_EXPOSED = (0.3, 0.1)


def decides(view: CyclementalView, move: Move) -> bool:
    """Whether the move gains the Qi to win or stops someone who has them, or answers a play that would."""
    if move.verb == "pass" or view.phase == "choice":
        return False
    if view.chain and is_decisive(view, forecast(view, view.chain[0])):
        return True
    return is_decisive(view, forecast_move(view, move))


def is_decisive(view: CyclementalView, changes: list[Change]) -> bool:
    goal, qi = view.ruleset.qi_to_win, list(view.qi)
    for change in changes:
        if change.kind == "freeze" and view.qi[change.seat] >= goal and change.seat not in view.frozen:
            return True
        if change.qi and not change.turns:
            qi[change.seat] -= change.qi
            qi[change.other] += change.qi
    return any((before >= goal) != (after >= goal) for before, after in zip(view.qi, qi, strict=True))


class Appraiser:
    """Weighs forecast changes for the seat whose view it has."""

    __slots__ = ("card_gain", "goal", "me", "qi", "qi_gain", "spite", "view", "worth")

    def __init__(self, view: CyclementalView) -> None:
        assert view.seat is not None
        self.view = view
        self.me = me = view.seat
        self.qi = qi = view.qi
        self.worth = card_worth(view.ruleset)
        self.goal = goal = view.ruleset.qi_to_win
        # How much a rival's loss is this seat's gain: all of it in a duel, and most for those near a win.
        share = 1 / (len(qi) - 1)
        self.spite = [2.0 if held >= goal else share + 0.2 * (held == goal - 1) for held in qi]
        self.qi_gain = _QI * 2 if qi[me] == goal - 1 else _QI
        size = view.hand_sizes[me]
        guard = _GUARD[size] if size < len(_GUARD) else 0.0
        self.card_gain = 1 + (1.0 if qi[me] >= goal else guard if qi[me] else 0.0)

    def resolved(self, play: Play) -> float:
        """A play that is already on the table resolves, whoever's it is."""
        return self.total(forecast(self.view, play))

    def total(self, changes: list[Change]) -> float:
        total = 0.0
        for change in changes:
            worth = self._change(change)
            if change.random:
                worth -= change.cards * _BLIND * self._a_card(change.seat)
            total += worth * change.turns * LATER if change.turns else worth
        return total

    def cost(self, cards: tuple[str, ...]) -> float:
        """Of parting with cards, as guards too."""
        return sum(map(self.worth.card.__getitem__, cards)) + len(cards) * (self.card_gain - 1)

    def _change(self, change: Change) -> float:
        kind, seat, other, cards, _, left, shifts, _, _ = change
        mine = seat == self.me
        match kind:
            case "give":
                return self._gift(change)
            case "draw":
                return cards * (self.card_gain + self._found_qi() if mine else -self.spite[seat])
            case "retrieve":
                return self._retrieval(cards) if mine else -cards * self.spite[seat]
            case "discard":
                return -cards * self._a_card(seat)
            case "steal":
                if mine or other == self.me:
                    gain = cards * (_PICK * self.card_gain + self.spite[other if mine else seat])
                    return gain if mine else -gain
                return cards * (self.spite[other] - self.spite[seat])
            case "swap" | "redeal" | "level":
                return sum(shift * self._a_card(holder) for holder, shift in enumerate(shifts))
            case "peek":
                return _PEEK * (mine - (other == self.me))
            case "freeze":
                return self._frost(seat)
            case "look":
                return (cards > 1) * self._found_qi() if mine else 0.0
            case "pick":
                if mine:
                    return cards * _PICK * self.card_gain + max(cards + left - 1, cards) * self._found_qi()
                return -cards * self.spite[seat]
            case "quicksand":
                return _QUICKSAND * (mine and seat not in self.view.quicksand)
            case "swallow":
                return _CLEARED_MARK * mine
        assert_never(kind)

    def _a_card(self, seat: int) -> float:
        """One more in that hand."""
        return self.card_gain if seat == self.me else -self.spite[seat]

    def _gift(self, change: Change) -> float:
        _, giver, taker, cards, qi, left, _, _, _ = change
        worth = cards * _GIFT * (self._a_card(taker) - self._a_card(giver))
        if qi:
            return worth + qi * self._moved_qi(giver, taker)
        if left < len(_EXPOSED) and self.qi[giver] and self.me in (giver, taker):
            return worth + _EXPOSED[left] * self._moved_qi(giver, taker)
        return worth

    def _moved_qi(self, giver: int, taker: int) -> float:
        stops_a_win = self.qi[giver] >= self.goal
        if taker == self.me:
            return self.qi_gain + (DECISIVE if stops_a_win else _QI * self.spite[giver])
        if giver == self.me:
            decisive = stops_a_win or self.qi[taker] >= self.goal - 1
            return -DECISIVE if decisive else -_QI * (1 + self.spite[taker])
        return DECISIVE * (stops_a_win - (self.qi[taker] == self.goal - 1))

    def _found_qi(self) -> float:
        """The chance that an unseen card of the deck is a Qi, times what that would be worth."""
        view = self.view
        left = view.ruleset.qi_in_play(len(self.qi)) - sum(self.qi)
        if left <= 0 or not view.deck_size:
            return 0.0
        # Not the deck's size, since a record's position may leave most of the deck out.
        others = max(self.worth.total - sum(view.hand_sizes) - len(view.discard), 0)
        return self.qi_gain * left / (left + others)

    def _retrieval(self, cards: int) -> float:
        best = sorted(map(self.worth.card.__getitem__, self.view.discard), reverse=True)[:cards]
        # Any more are cards that this very play sends to the pile.
        return sum(best) + _GIFT * (cards - len(best)) + cards * (self.card_gain - 1)

    def _frost(self, target: int) -> float:
        """That seat loses a turn."""
        if target in self.view.frozen:
            return 0.0
        if target == self.me:
            return -DECISIVE if self.qi[target] >= self.goal else -2 * _TURN
        if self.qi[target] >= self.goal:
            return DECISIVE
        if self.qi[self.me] >= self.goal:
            # With the Qi to win, every rival's turn is one more chance to be robbed.
            return DECISIVE / (len(self.qi) - 1) ** 2 + _TURN
        return _TURN * self.spite[target]

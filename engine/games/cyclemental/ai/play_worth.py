"""What a play would be worth to one seat if it resolved, counted in ordinary cards."""

from engine.games.cyclemental.ai.card_worth import values
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView

DECISIVE = 20.0  # stopping a winner, or getting the Qi to win

_QI = 5.0
_GIFT = 0.9  # a giver parts with their worst card
_PICK = 1.3  # and a taker picks the best
_TURN = 2.0
# What each card adds as a guard for Qi, by the size of the hand.
_GUARD = (0.6, 0.5, 0.35, 0.2, 0.1)
# The share of a Qi that is as good as taken, by the cards left to guard it.
_EXPOSED = (0.3, 0.1)


class Outlook:
    __slots__ = ("amounts", "card_gain", "goal", "me", "qi", "qi_gain", "sizes", "spite", "values", "view")

    def __init__(self, view: CyclementalView) -> None:
        assert view.seat is not None
        self.view = view
        self.me = me = view.seat
        self.qi = qi = view.qi
        self.sizes = sizes = view.hand_sizes
        self.amounts = view.ruleset.amounts
        self.values = values(view.ruleset)
        self.goal = goal = view.ruleset.qi_to_win
        # How much a rival's loss is this seat's gain: all of it in a duel, and most for those near a win.
        share = 1 / (len(qi) - 1)
        self.spite = [2.0 if held >= goal else share + 0.2 * (held == goal - 1) for held in qi]
        self.qi_gain = _QI * 2 if qi[me] == goal - 1 else _QI
        guard = _GUARD[sizes[me]] if sizes[me] < len(_GUARD) else 0.0
        self.card_gain = 1 + (1.0 if qi[me] >= goal else guard if qi[me] else 0.0)

    def stolen_qi(self, rival: int) -> float:
        return self.qi_gain + (DECISIVE if self.qi[rival] >= self.goal else _QI * self.spite[rival])

    def squeeze(self, rival: int, amount: int) -> float:
        """A rival gives this seat that many."""
        size, qi = self.sizes[rival], self.qi[rival]
        a_card = _GIFT * (self.card_gain + self.spite[rival])
        if amount > size:
            return size * a_card + min(amount - size, qi) * self.stolen_qi(rival)
        if qi and size - amount < len(_EXPOSED):
            return amount * a_card + _EXPOSED[size - amount] * self.stolen_qi(rival)
        return amount * a_card

    def squeezed(self, taker: int, amount: int) -> float:
        """This seat gives a rival that many."""
        size, qi = self.sizes[self.me], self.qi[self.me]
        loss = min(amount, size) * _GIFT * (self.card_gain + self.spite[taker])
        if amount > size:
            loss += min(amount - size, qi) * self.lost_qi(taker)
        elif qi and size - amount < len(_EXPOSED):
            loss += _EXPOSED[size - amount] * self.lost_qi(taker)
        return -loss

    def lost_qi(self, taker: int) -> float:
        decisive = self.qi[self.me] >= self.goal or self.qi[taker] >= self.goal - 1
        return DECISIVE if decisive else _QI * (1 + self.spite[taker])

    def qi_chance(self) -> float:
        """That an unseen card of the deck is a Qi."""
        view = self.view
        left = view.ruleset.qi_in_play(len(self.qi)) - sum(self.qi)
        if left <= 0 or not view.deck_size:
            return 0.0
        # Not the deck's size, since a record's position may leave most of the deck out.
        return left / (left + max(self.values.total - sum(self.sizes) - len(view.discard), 0))

    def draws(self, amount: int) -> float:
        amount = min(amount, self.view.deck_size + len(self.view.discard))
        return amount * (self.card_gain + self.qi_chance() * self.qi_gain)

    def retrieval(self, amount: int) -> float:
        best = sorted(map(self.values.card.__getitem__, self.view.discard))[-amount:]
        return sum(best) + len(best) * (self.card_gain - 1)

    def demanded(self, verb: str, card: str, target: int) -> int:
        """How many cards a play makes its target give."""
        if verb == "inferno":
            return self.counted(target) * self.amounts[verb] // 100
        return self.amounts["water-swirl" if verb == "attack" and card == "water-swirl" else verb]

    def counted(self, seat: int) -> int:
        return self.sizes[seat] + self.qi[seat] * self.view.ruleset.qi_counts_in_hand

    def attack(self, card: str, target: int, lands: float) -> float:
        """An attack with that chance of landing. If it is stopped, the card is lost."""
        return lands * self.hit(card, target) - (1 - lands) * (self.values.card[card] + self.card_gain - 1)

    def hit(self, card: str, target: int) -> float:
        """This seat's attack lands."""
        amounts = self.amounts
        gain = self.squeeze(target, amounts[card if card == "water-swirl" else "attack"])
        if card == "fire-ember":
            return gain + min(amounts[card], self.sizes[target]) * self.spite[target]
        if card == "wood-absorb":
            return gain + self.draws(amounts[card])
        if card == "metal-salvage":
            return gain + self.retrieval(amounts[card])
        return gain + 0.5 if card == "earth-quicksand" else gain

    def own_play(self, verb: str, target: int, receiver: int, paid: int) -> float:
        """This seat's combo or spell resolves, after `paid` more cards have left its hand."""
        amounts, me, sizes = self.amounts, self.me, self.sizes
        match verb:
            case "ignite" | "devour" | "inferno":
                return self.squeeze(target, self.demanded(verb, "", target))
            case "red-pocket" | "harvest" | "overgrowth":
                return self.draws(amounts[verb])
            case "ripple":
                return min(amounts[verb], sizes[target]) * (_PICK * self.card_gain + self.spite[target])
            case "freeze":
                return self.frost(target)
            case "calibrate":
                seen = min(amounts["calibrate-look"], self.view.deck_size)
                taken = min(amounts[verb], seen)
                return taken * _PICK * self.card_gain + seen * self.qi_chance() * self.qi_gain
            case "ancestral-offering" | "transmute":
                return self.retrieval(amounts[verb])
            case "wheel-of-karma":
                return (sizes[target] - sizes[me] + paid) * (self.card_gain + self.spite[target])
            case "qi-mastery":
                return min(amounts[verb], self.qi[target]) * self.stolen_qi(target)
            case "hotpot":
                return self.hotpot(target, receiver, paid)
        return self.levelling(verb, me, paid)

    def frost(self, target: int) -> float:
        """That seat loses a turn."""
        if target == self.me:
            return -DECISIVE if self.qi[target] >= self.goal else -2 * _TURN
        if self.qi[target] >= self.goal:
            return DECISIVE
        # With the Qi to win, every rival's turn is one more chance to be robbed.
        return (
            DECISIVE / (len(self.qi) - 1) ** 2 + _TURN
            if self.qi[self.me] >= self.goal
            else _TURN * self.spite[target]
        )

    def hotpot(self, giver: int, receiver: int, paid: int) -> float:
        me, sizes = self.me, self.sizes
        gap = sizes[giver] - sizes[receiver] + paid * ((receiver == me) - (giver == me))
        gain = self.card_gain if receiver == me else -self.spite[receiver]
        loss = self.card_gain if giver == me else -self.spite[giver]
        return max(gap // 2, 0) * _GIFT * (gain - loss)

    def levelling(self, verb: str, player: int, paid: int) -> float:
        """A Vortex or a Gravity."""
        sizes = list(self.sizes)
        sizes[player] -= paid
        if verb == "vortex":
            changes = [sum(sizes) / len(sizes) - size for size in sizes]
        else:
            limit = self.counted(player) - paid
            changes = [
                0.0 if seat == player else -min(max(self.counted(seat) - limit, 0), size)
                for seat, size in enumerate(sizes)
            ]
        return sum(
            change * (self.card_gain if seat == self.me else -self.spite[seat])
            for seat, change in enumerate(changes)
        )

    def resolved(self, play: Play) -> float:
        """A play that is already on the table resolves, whoever's it is."""
        verb, player, _, cards, target, receiver = play
        me = self.me
        if player == me:
            return (
                self.hit(cards[0], target) if verb == "attack" else self.own_play(verb, target, receiver, 0)
            )
        if verb in ("freeze", "hotpot"):
            return self.own_play(verb, target, receiver, 0)
        if verb in ("vortex", "gravity"):
            return self.levelling(verb, player, 0)
        if target == NOBODY:
            return -self.amounts[verb] * self.spite[player]
        if target != me:
            return self._between_rivals(play)
        if verb == "qi-mastery":
            return -min(self.amounts[verb], self.qi[me]) * self.lost_qi(player)
        if verb == "wheel-of-karma":
            return self.own_play(verb, player, NOBODY, 0)
        if verb == "ripple":
            return -self.own_play(verb, me, NOBODY, 0)
        return self.squeezed(player, self.demanded(verb, cards[0], me))

    def _between_rivals(self, play: Play) -> float:
        verb, player, _, cards, target, _ = play
        if verb in ("ripple", "wheel-of-karma") or not self.qi[target]:
            return 0.0
        if verb != "qi-mastery" and self.demanded(verb, cards[0], target) <= self.sizes[target]:
            return self.spite[target] - self.spite[player]
        return DECISIVE * ((self.qi[target] >= self.goal) - (self.qi[player] == self.goal - 1))

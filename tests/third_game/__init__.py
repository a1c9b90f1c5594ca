"""Snowballs: the smallest game that the bot can host, written as someone outside the project would."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.screens.components.builders import PRIMARY
from bot.screens.games import add_game
from bot.screens.presentation import Offer, Page, Presentation
from engine.core.events import HIDDEN, Event
from engine.core.game import BadPosition, Game, Heuristics, Result, View
from engine.core.moves import IllegalMove, Move
from engine.games.shared.shuffle import shuffled
from engine.rules.resolved import BadRules, Rules

HAND = 3


@dataclass(slots=True)
class SnowView(View):
    points: tuple[int, ...]


@dataclass
class SnowState:
    """A card that is thrown or dropped goes beneath the deck."""

    rules: Rules
    hands: list[list[str]]
    deck: list[str]
    points: list[int]
    turns: int = 0

    @property
    def players(self):
        return len(self.hands)

    def awaited(self):
        return () if self.result() else (self.turns % self.players,)

    def legal(self, seat):
        cards = sorted(set(self.hands[seat])) if seat in self.awaited() else []
        rivals = [other for other in range(self.players) if other != seat]
        throws = [Move(seat, "throw", (card,), (rival,)) for card in cards for rival in rivals]
        return throws + [Move(seat, "drop", (card,)) for card in cards]

    def apply(self, move):
        seat, verb, cards, targets = move
        if seat not in self.awaited() or move not in self.legal(seat):
            raise IllegalMove("On your turn, throw or drop a card that you hold.")
        self.hands[seat].remove(cards[0])
        self.deck.append(cards[0])
        drawn = self.deck.pop(0)
        self.hands[seat].append(drawn)
        self.points[seat] += self.rules.amounts[cards[0]] * len(targets)
        self.turns += 1
        events = [Event(verb, seat, cards, targets=targets), Event("draw", seat, (drawn,), audience=(seat,))]
        return events + [Event("turn", seat, amount=self.turns + 1) for seat in self.awaited()]

    def holds(self, ticket, move):
        return ticket == str(self.turns)

    def view(self, seat, events=()):
        asked = self.awaited()
        return SnowView(
            rules=self.rules,
            seat=seat,
            turn=self.turns % self.players,
            turns=self.turns,
            phase="turn" if asked else "over",
            question=self.turns,
            asked=asked,
            awaited=seat in asked,
            legal=() if seat is None else self.legal(seat),
            hand=() if seat is None else tuple(sorted(self.hands[seat])),
            hand_sizes=(HAND,) * self.players,
            discard=(),
            owed=0,
            options=(),
            out=(),
            result=self.result(),
            events=[e if seat in (e.audience or [seat]) else e.showing((HIDDEN,)) for e in events],
            points=tuple(self.points),
        )

    def clone(self):
        return replace(self, hands=[hand[:] for hand in self.hands], deck=self.deck[:], points=self.points[:])

    def result(self):
        best = max(self.points)
        return Result(self.points.index(best)) if best >= self.rules.house["goal"] else None

    def report(self):
        return {"hands": self.hands, "deck": self.deck, "points": self.points}


def all_cards(rules):
    return [card for card, copies in rules.copies.items() for _ in range(copies)]


def check(rules, players):
    if len(all_cards(rules)) < HAND * players:
        raise BadRules(f"There are too few cards for {players} players.")


def deal(rules, players, seed):
    deck = shuffled(all_cards(rules), seed, 0)
    hands = [[deck.pop() for _ in range(HAND)] for _ in range(players)]
    return SnowState(rules, hands, deck, [0] * players), [Event("turn", 0, amount=1)]


def set_up(rules, position, seed):
    raise BadPosition("Snowballs always starts from a deal.")


def tell(event, voice):
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    if event.kind == "throw":
        return f"{who} hit {voice.whom(event.targets[0])} with {cards}."
    return {"drop": f"{who} dropped {cards}.", "draw": f"{who} drew {cards}."}.get(event.kind, "")


def score(view):
    return [view.rules.amounts[move.cards[0]] * len(move.targets) for move in view.legal]


def imagine(view):
    def dealt(rng):
        state, _ = deal(view.rules, view.players, rng.getrandbits(64))
        state.hands[view.seat], state.points, state.turns = list(view.hand), list(view.points), view.turns
        return state

    return dealt


GAME = Game(
    name="snowballs",
    check=check,
    deal=deal,
    set_up=set_up,
    timeout_move=lambda view: view.legal[-1],
    tell=tell,
    story=lambda view, voice: [f"It took {view.turns} turns."],
    heuristics=Heuristics(
        score=score,
        reflect=score,
        imagine=imagine,
        win_chance=lambda state, seat: state.points[seat] / (sum(state.points) or 1),
        horizon=lambda players: players,
    ),
)


def offer(view, moves, voice):
    if moves[0].verb == "drop":
        return Offer("Drop a card")
    return Offer(f"Throw {voice.cards(moves[0].cards)}", style=PRIMARY)


def primer(rules):
    return [f"Throw a card a turn. The first to {rules.house['goal']} points wins."]


PRESENTATION = Presentation(
    accent=0xA5D8FF,
    seconds_a_turn=8,
    seat=lambda view, seat: f"score {view.points[seat]}",
    score=lambda view, seat: str(view.points[seat]),
    offer=offer,
    split_by_card=frozenset({"throw"}),
    primer=primer,
    guide=lambda rules: [Page("How to play", primer(rules))],
)


def install():
    add_game(GAME, Path(__file__).parent, PRESENTATION)

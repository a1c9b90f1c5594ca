"""Paired games, which compare two cards while the luck of the deal cancels.

As in duplicate bridge, each deal is played twice. In the first game every other seat has one card and the
remaining seats have the other. In the second game they change over.
"""

from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NamedTuple

from engine.computers import choose
from engine.core.game import Game, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.playtest.counting.matches import play_out
from engine.records import Record
from engine.rules.resolved import Rules

Way = Literal["usual", "at-once", "saved", "never"]


class Side(NamedTuple):
    """A card, a combo or an event, and how the seats that have it play it."""

    card: str
    way: Way = "usual"


class PlayedGame(NamedTuple):
    record: Record
    winner: int | None
    turns: int
    first_plays: dict[int, int]  # by seat, the turn on which it first played our card


class Pair(NamedTuple):
    """What a deal's two games gave each side: wins, or for an event the turns that its game took."""

    deal: int
    ours: int
    theirs: int
    players_of_ours: int = 0  # how many seats played our card
    # A seat that played our card, and that won one of the two games and lost the other.
    turned_for: int | None = None


@dataclass(frozen=True)
class Pairing:
    """Our side against theirs, between normal computers. A pair depends only on this and the deal's number.

    A card is dealt in place of a random one. A combo is open to every seat, so its sides differ only in their
    way. An event is the first to be turned up in one of the two games.
    """

    rules: Rules
    players: int
    seed: str
    ours: Side
    theirs: Side
    deals_price: bool = False  # whether every seat starts with the cards that pay for our combo

    @property
    def kind(self) -> str:
        return self.rules.card_file.entries[self.ours.card].kind

    def pair(self, deal: int) -> Pair:
        games = self.play(deal, 0), self.play(deal, 1)
        if self.kind == "event":
            return Pair(deal, games[0].turns, games[1].turns)
        # Our side has the even seats in game 0, and the odd seats in game 1.
        won = [game.winner % 2 == half for half, game in enumerate(games) if game.winner is not None]
        turned = (
            seat
            for game in games
            for seat in game.first_plays
            if (games[0].winner == seat) != (games[1].winner == seat)
        )
        players = sum(len(game.first_plays) for game in games)
        return Pair(deal, won.count(True), won.count(False), players, next(turned, None))

    def play(self, deal: int, half: int) -> PlayedGame:
        """One of a deal's two games. `half` is 0 or 1."""
        game, rng = GAMES[self.rules.game], Random(f"{self.seed}:{deal}")
        sides = [self.ours if seat % 2 == half else self.theirs for seat in range(self.players)]
        seed = rng.getrandbits(128)
        position = self._position(game, seed, sides, rng)
        state = game.set_up(self.rules, position, seed)
        card, copies = self.ours.card, self.rules.copies.get(self.ours.card, 0)

        def decide(seat: int) -> Move:
            view = state.view(seat)
            if view.hand.count(card) > copies:
                # The copies dealt here must not make an Ultimate or a payment that the real deck could not.
                view.legal = [move for move in view.legal if move.cards.count(card) <= copies]
            if sides[seat].way != "usual":
                view.legal = _allowed(game, view, sides[seat]) or view.legal
            return choose(view, "normal", rng)

        moves, first_plays, turns = [], dict[int, int](), 1
        for move, events in play_out(state, ["normal"] * self.players, decide, rng):
            moves.append(str(move))
            if sides[move.seat] is self.ours and game.watcher.card_played(move) == card:
                first_plays.setdefault(move.seat, turns)
            for event in events:
                turns += event.kind == "turn"
        result = state.result()
        assert result
        record = Record(game, self.rules, seed, self.players, moves, position, ["computer"] * len(moves))
        return PlayedGame(record, result.winner, turns, first_plays)

    def _position(self, game: Game, seed: int, sides: list[Side], rng: Random) -> dict[str, object]:
        dealt: dict[str, Any] = game.deal(self.rules, self.players, seed)[0].report()
        position = {"hands": dealt["hands"], "deck": dealt["deck"]}
        if self.kind == "event":
            return position | {"cosmic_deck": [sides[0].card]}
        cards = self.rules.card_file.cards
        for hand, side in zip(dealt["hands"], sides, strict=True):
            if self.kind == "combo":
                given = _price(self.rules, self.ours.card) if self.deals_price else []
            else:
                given = [side.card] * game.watcher.trial_copies
            places = [place for place, card in enumerate(hand) if cards[card].kind != "qi"]
            for place in sorted(rng.sample(places, min(len(given), len(places))), reverse=True):
                del hand[place]
            hand += given
        return position


def _allowed(game: Game, view: View, side: Side) -> list[Move]:
    """The legal moves that fit that way of playing the card. With none, the seat may make any."""
    played = game.watcher.card_played
    plays = [move for move in view.legal if played(move) == side.card]
    if side.way == "saved":
        plays = [move for move in plays if game.heuristics.decides(view, move)]
    if plays and side.way != "never":
        return plays
    return [move for move in view.legal if played(move) != side.card]


def _price(rules: Rules, combo: str) -> list[str]:
    """Plain creatures that pay for it. Their keys are the names of their elements."""
    entry = rules.card_file.entries[combo]
    parts = {entry.element: rules.prices[combo]} if entry.element else entry.mix
    return [element for element, part in parts.items() for _ in range(part)]

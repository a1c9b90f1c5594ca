"""A stored game, replayed: who answered what, and which cards each seat could know at each moment."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bot.screens.components import pictures
from bot.screens.components.builders import Upload
from bot.screens.games import PRESENTATIONS
from bot.screens.scene import RECENT_EVENTS
from data.store import Maker, StoredGame
from engine.core.events import Event
from engine.core.moves import Move
from engine.records import stored_record
from engine.table.history import latest

from .visibility import cards_seen


class Answer(NamedTuple):
    """One move, or all the cards of one choice."""

    moves: list[Move]
    by: Maker
    tickets: tuple[str, ...]
    automatic: bool  # a pass that the table may make unasked
    standing: bool  # stored as made by a standing answer


class Moment(NamedTuple):
    """Each field is by seat, with None for a spectator."""

    hands: dict[int | None, frozenset[str]]
    known: dict[int | None, frozenset[str]]  # what a board or a panel may name
    ever_known: dict[int | None, frozenset[str]]  # what the log may
    legal: dict[int | None, Sequence[Move]]
    pictures: dict[int, Callable[[], Upload]]  # of the hand


def question_of(ticket: str) -> str:
    """A Freeze's ticket outlasts a turn, and is spent by that seat's next Freeze."""
    return ticket if ticket.isdecimal() else f"f{ticket.partition('.')[2]}"


class Truth:
    """What really happened at one table. The audit holds people's clicks and sights against it."""

    def __init__(self, stored: StoredGame, moments: bool, already_made: int = 0) -> None:
        """`already_made` moves were stored before anyone came, and are left out of `answers`."""
        record = stored_record(stored)
        self.rules, self.seed = record.rules, stored.table.seed
        self.seats = {person.user_id: person.seat for person in stored.table.people}
        self.answers: list[Answer] = []
        self.moments: list[Moment] = []
        self.by_question: defaultdict[str, list[int]] = defaultdict(list)  # places in `moments`
        self.state, opening = record.start()
        self.events = list(opening)
        moves = [record.game.read_move(move.text, self.rules) for move in stored.moves]
        self._clicked_at: dict[int, int] = {}  # by seat, the event that began the turn of its last click
        made = 0
        while True:
            if moments:
                self.moments.append(self._moment())
                self.by_question[self.state.view(None).ticket].append(len(self.moments) - 1)
            if made == len(moves):
                return
            view = self.state.view(moves[made].seat)
            together = moves[made : made + (view.owed or 1)]
            tickets = [str(view.question)]
            if together[0].verb == "freeze":
                tickets.append(f"f{getattr(view, 'freezes_cast', 0)}")
            forced = view.phase == "window" and len(view.legal) == 1
            automatic = forced and (
                len(self.seats) == 1 or record.game.cannot_answer(self.state.view(None), moves[made].seat)
            )
            by, standing = stored.moves[made].by, stored.moves[made].automatic == "standing"
            if made >= already_made:
                self.answers.append(Answer(together, by, tuple(tickets), automatic, standing))
            if by == "player" and not stored.moves[made].automatic:
                self._clicked_at[together[0].seat] = _start_of_turn(self.events)
            for move in together:
                self.events += self.state.apply(move)
            made += len(together)

    def _moment(self) -> Moment:
        """From the face-up state and the raw events, and not from the views that screens are drawn from."""
        state, events, game = self.state, self.events, self.rules.game
        report: dict[str, Any] = state.report()
        recent_from = len(events) - len(latest(events, RECENT_EVENTS))
        moment = Moment({}, {}, {}, {}, {})
        for seat in (None, *range(state.players)):
            # A panel may go back to the play that its reader last answered, and a board a few events.
            news_from = recent_from if seat is None else min(recent_from, self._clicked_at.get(seat, 0))
            news = events[min(news_from, _start_of_turn(events)) :]
            moment.hands[seat] = hand = frozenset(() if seat is None else report["hands"][seat])
            moment.legal[seat] = legal = () if seat is None else state.legal(seat)
            # The pile lies face up, but is named only to someone who is picking from it.
            in_pile = {card for move in legal for card in move.cards} & set(report["discard"])
            known = hand.union(in_pile, *(cards_seen(game, event, seat) for event in news))
            moment.known[seat] = known
            moment.ever_known[seat] = known.union(*(last.ever_known[seat] for last in self.moments[-1:]))
            if seat is not None:
                view = state.view(seat)
                effects = PRESENTATIONS[game].effects(view)
                moment.pictures[seat] = partial(
                    pictures.hand, view.rules, tuple(report["hands"][seat]), effects
                )
        return moment


def _start_of_turn(events: Sequence[Event[str]]) -> int:
    return next((n for n in range(len(events) - 1, -1, -1) if events[n].kind == "turn"), 0)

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
from engine.core.game import State
from engine.core.moves import Move
from engine.records import stored_record
from engine.table.history import latest


class Answer(NamedTuple):
    """One move, or all the cards of one choice."""

    moves: list[Move]
    by: Maker
    tickets: tuple[str, ...]
    automatic: bool  # a pass that the table may make unasked


class Moment(NamedTuple):
    """Each field is by seat, with None for a spectator."""

    hands: dict[int | None, frozenset[str]]
    known: dict[int | None, frozenset[str]]
    legal: dict[int | None, Sequence[Move]]
    pictures: dict[int, Callable[[], Upload]]  # of the hand


def question_of(ticket: str) -> str:
    """A Freeze's ticket outlasts a turn, and is spent by that seat's next Freeze."""
    return ticket if ticket.isdecimal() else f"f{ticket.partition('.')[2]}"


class Truth:
    def __init__(self, stored: StoredGame, moments: bool, already_made: int = 0) -> None:
        """`already_made` moves were stored before anyone came, and are left out of `answers`."""
        record = stored_record(stored)
        self.rules = record.rules
        self.seats = {person.user_id: person.seat for person in stored.table.people}
        self.answers: list[Answer] = []
        self.moments: list[Moment] = []
        self.by_question: defaultdict[str, list[int]] = defaultdict(list)  # places in `moments`
        self.state, opening = record.start()
        self.events = list(opening)
        moves = [record.game.read_move(move.text, self.rules) for move in stored.moves]
        made = 0
        while True:
            if moments:
                self.moments.append(_moment(self.state, self.events))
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
            if made >= already_made:
                self.answers.append(Answer(together, stored.moves[made].by, tuple(tickets), automatic))
            for move in together:
                self.events += self.state.apply(move)
            made += len(together)


def _moment(state: State, events: Sequence[Event[str]]) -> Moment:
    """From the face-up state and the raw events, and not from the views that screens are drawn from."""
    report: dict[str, Any] = state.report()
    turn_began = next((n for n in range(len(events) - 1, -1, -1) if events[n].kind == "turn"), 0)
    recent = events[max(min(turn_began, len(events) - len(latest(events, RECENT_EVENTS))), 0) :]
    moment = Moment({}, {}, {}, {})
    for seat in (None, *range(state.players)):
        hand = frozenset(() if seat is None else report["hands"][seat])
        seen = [event for event in recent if event.audience is None or seat in event.audience]
        moment.hands[seat] = hand
        moment.known[seat] = hand.union(*(event.cards for event in seen), map(_play_behind, recent))
        moment.legal[seat] = legal = () if seat is None else state.legal(seat)
        # The pile lies face up, but is named only to someone who is picking from it.
        moment.known[seat] |= {card for move in legal for card in move.cards} & set(report["discard"])
        if seat is not None:
            view = state.view(seat)
            effects = PRESENTATIONS[view.rules.game].effects(view)
            moment.pictures[seat] = partial(pictures.hand, view.rules, tuple(report["hands"][seat]), effects)
    return moment


def _play_behind(event: Event[str]) -> str:
    return "freeze" if event.kind == "skip" else event.verb

"""The moves of a table's computers, and of the stand-ins for players who are away."""

from functools import partial
from typing import NamedTuple

from engine.computers import REMEMBERS, Level, interjection
from engine.computers.thinker import PATIENCE
from engine.core.moves import Move
from engine.table.actions import playing
from engine.table.automatic import attempt, wait_after
from engine.table.draft import Draft
from engine.table.info import TableInfo
from engine.table.services import Services
from engine.table.table import MOST_RETRIES, Table

_MOVE_MARGIN = 0.1  # seconds in which normal can cover for a search that is late
_QUICK_ANSWER = 0.6  # of a computer's usual delay


class _Job(NamedTuple):
    question: int
    seat: int


class ComputerPlayers:
    """Answers for every awaited seat of one table that no present person holds.

    The registry calls `update` whenever the table has changed. Thinking happens outside the table's
    lock, and the move then enters like a click, so one that has become outdated changes nothing.
    """

    def __init__(self, table: Table, services: Services) -> None:
        self._table, self._services, self._clock = table, services, services.clock
        self._jobs: set[_Job] = set()
        self._offered: int | None = None  # the latest question at which computers could play out of turn

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def update(self) -> None:
        table, info, public = self._table, self._table.info, self._table.public
        if info.status != "playing" or info.paused or table.failed_saves or public is None:
            return
        if public.phase == "turn" and public.question != self._offered and self._may_play_out_of_turn():
            # This comes before a computer on turn moves. Nobody waits for it, so its absence shows nothing.
            self._offered = public.question
            delay = self._services.computer_delay / 2
            self._clock.run_later(delay, partial(self._play_out_of_turn, public.question))
        for seat in table.awaited():
            job = _Job(public.question, seat)
            if info.seats[seat].holder != "present" and job not in self._jobs:
                self._jobs.add(job)
                self._clock.run(self._think(job))

    def _may_play_out_of_turn(self) -> bool:
        table = self._table
        waiting = (
            seat for seat, level in enumerate(_levels(table.info)) if level and seat not in table.awaited()
        )
        return any(table.view(seat).legal for seat in waiting)

    async def _play_out_of_turn(self, question: int) -> None:
        def enter(draft: Draft) -> None:
            is_open = draft.public and draft.public.question == question and not draft.info.paused
            if is_open and draft.state and (move := interjection(draft.state, _levels(draft.info))):
                playing.enter(draft, draft.view(move.seat).ticket, [move], "computer")

        await attempt(self._table, self._table.change(enter))

    async def _think(self, job: _Job, faults: int = 0) -> None:
        table, public = self._table, self._table.public
        if public is None or public.question != job.question or job.seat not in table.awaited():
            self._jobs.discard(job)
            return
        stands_in = table.info.seats[job.seat].holder == "away"
        level: Level = "normal" if stands_in else table.info.level
        # The wait depends on public facts alone, and the thinking happens inside it.
        quick = public.phase != "turn" and level != "hard"
        due = self._clock.monotonic() + self._services.computer_delay * (_QUICK_ANSWER if quick else 1)
        moves: list[Move] = []

        async def decide() -> None:
            state, events = table.game_copy()
            until = max(due - _MOVE_MARGIN, self._clock.monotonic() + PATIENCE)
            for cards_left in range(state.view(job.seat).owed or 1, 0, -1):
                view = state.view(job.seat, events if level in REMEMBERS else ())
                move = await self._services.thinker.think(
                    view, level, (until - self._clock.monotonic()) / cards_left
                )
                moves.append(playing.stand_in_move(view, move) if stands_in else move)
                events += state.apply(moves[-1])

        if await attempt(table, decide()):
            wait = due - self._clock.monotonic()
            self._clock.run_later(wait, partial(self._move, job, public.ticket, moves, faults))
        else:
            await self._retry(job, faults)

    async def _move(self, job: _Job, ticket: str, moves: list[Move], faults: int) -> None:
        def enter(draft: Draft) -> None:
            if not draft.info.paused:
                playing.enter(draft, ticket, moves, "computer")

        if await attempt(self._table, self._table.change(enter)):
            self._jobs.discard(job)
            self.update()
        else:
            await self._retry(job, faults)

    async def _retry(self, job: _Job, faults: int) -> None:
        if faults < MOST_RETRIES:
            self._clock.run_later(wait_after(faults + 1), partial(self._think, job, faults + 1))
        else:
            await self._table.pause("error")
            self._jobs.discard(job)


def _levels(info: TableInfo) -> list[Level | None]:
    """By seat, the level of each computer that was dealt in."""
    left = info.left_seats
    return [
        info.level if seat.holder == "computer" and index not in left else None
        for index, seat in enumerate(info.seats)
    ]

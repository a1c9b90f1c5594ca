"""How long slow games of Cyclémental take between people who each look once a day.

The games run through the table's own actions and time limits, with normal computers choosing the moves.
Each person has a usual hour, looks within `--spread` hours of it every day, and then plays for as long as
they are asked. With standing answers, they turn on the proposed ones when the panel first offers them.
A hand-off is a click by someone other than the person who clicked last.
"""

import argparse
import heapq
import statistics
from random import Random
from typing import NamedTuple

from benchmarks.summary import show
from engine.computers import choose
from engine.core.game import PLAYERS
from engine.rules.resolved import standard_rules
from engine.table.actions import playing, standing
from engine.table.after_change import settle
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo, User
from engine.table.time_limits import DAY, HOUR


class Outcome(NamedTuple):
    turns: int
    hand_offs: int
    days: float
    clock_moves: int


def play(seed: int, players: int, with_standing: bool, spread: float) -> Outcome:
    rng = Random(seed)
    people = [User(seat + 1, f"Player {seat + 1}") for seat in range(players)]
    seats = tuple(Seat("present", user.name, user.id) for user in people)
    info = TableInfo(1, 1, 1, standard_rules("cyclemental"), "slow", seats=seats, host_id=1)
    draft = Draft(info, DAY + rng.uniform(0, DAY), None, None)
    dealt_at = draft.now
    draft.deal(rng.getrandbits(128))
    settle(draft)

    usual = [rng.uniform(0, DAY) for _ in people]
    looks = [(0.0, 0, seat) for seat in range(players)]  # when, on which day, and who
    hand_offs, last_to_click = 0, None
    while info.is_open:
        when, day, seat = looks[0]
        if info.deadline and info.deadline < when:
            draft.now = info.deadline
            playing.timeout_move(draft)
            settle(draft)
            continue
        tomorrow = (day + 1) * DAY + usual[seat] + rng.uniform(-spread, spread) * HOUR
        heapq.heapreplace(looks, (tomorrow, day + 1, seat))
        if when >= dealt_at:
            draft.now = when
            if _look(draft, people[seat], seat, with_standing, rng) and last_to_click != seat:
                hand_offs, last_to_click = hand_offs + 1, seat
    assert draft.public
    by_clock = sum(move.by == "clock" for move in draft.moves)
    return Outcome(draft.public.turns + 1, hand_offs, (draft.now - dealt_at) / DAY, by_clock)


def _look(draft: Draft, user: User, seat: int, with_standing: bool, rng: Random) -> bool:
    """Answer every question that this person is asked. Returns whether there was one."""
    has_moved = False
    while draft.state and draft.info.is_open and (view := draft.view(seat)).awaited:
        trial, moves = draft.state.clone(), []
        for _ in range(view.owed or 1):
            moves.append(choose(trial.view(seat), "normal", rng))
            trial.apply(moves[-1])
        playing.play(draft, user, view.ticket, moves)
        settle(draft)
        has_moved = True
        if with_standing and standing.are_offered(draft.info, draft.view(seat)):
            standing.switch(draft, user, True)
            settle(draft)
    return has_moved


def measure(games: int, players: int, with_standing: bool, spread: float) -> dict[str, float]:
    outcomes = [play(seed, players, with_standing, spread) for seed in range(games)]
    turns = sum(outcome.turns for outcome in outcomes)
    return {
        "median turns": statistics.median(outcome.turns for outcome in outcomes),
        "hand-offs a turn": round(sum(outcome.hand_offs for outcome in outcomes) / turns, 2),
        "days a turn": round(sum(outcome.days for outcome in outcomes) / turns, 2),
        "median days": round(statistics.median(outcome.days for outcome in outcomes), 1),
        "moves by the clock": sum(outcome.clock_moves for outcome in outcomes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--players", type=int, choices=PLAYERS, default=2)
    parser.add_argument("--spread", type=float, default=3, help="hours either side of a person's usual hour")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {
        f"{name}, {label}": value
        for label, with_standing in (("with standing answers", True), ("without", False))
        for name, value in measure(options.games, options.players, with_standing, options.spread).items()
    }
    show(figures, options.json)


if __name__ == "__main__":
    main()

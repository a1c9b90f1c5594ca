"""What one four-player game of Cyclémental asks of its players, all four together.

Normal computers choose the moves, and people who stay at a live table enter them through the real
panel. A prompt is a question that waits for one player, a click is a button or a pick from a menu, and
a ping is one person mentioned. "Asking everything" is the same games under the first release's rules:
no question is spared, a move takes a click for its action, cards and target, and only someone who has
clicked in the last 20 s is given time before a ping.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from benchmarks.summary import show
from bot.delivery.table.attention import Attention, Plan
from bot.screens.components.shapes import BUTTON, ROW
from bot.screens.play.controls import understand
from bot.screens.play.layout import controls
from bot.screens.play.steps import START, Decision, Step
from bot.screens.scene import Scene
from engine.computers import choose
from engine.core.game import View
from engine.core.moves import Move
from engine.games import GAMES
from engine.rules.resolved import standard_rules
from engine.table.info import Seat, TableInfo
from engine.table.time_limits import GAIN_A_PLAY, PACES

_GAME, _PLAYERS, _PACE = GAMES["cyclemental"], 4, PACES["live"]
# Seconds of thought, which vary by a factor of about 1.6 either way.
_ON_TURN, _OTHERWISE, _SPREAD = 8, 4, 0.5
_PICKS = ("give", "discard", "take", "top")


@dataclass
class Answer:
    view: View
    move: Move  # the first, if it picks several cards
    seconds: float
    is_provable_pass: bool
    clicks: int
    chooses_too: bool  # whether the same click makes the choice that follows


def play(seed: int) -> list[list[Answer]]:
    """Each question of one game, with the answers that it got."""
    rng, rules = Random(seed), standard_rules(_GAME.name)
    state, _ = _GAME.deal(rules, _PLAYERS, seed)
    info = TableInfo(1, 1, 1, rules, "live", seats=tuple(Seat("present", f"P{n}") for n in range(_PLAYERS)))
    questions: dict[int, list[Answer]] = {}
    while state.result() is None:
        seat = state.awaited()[0]
        view, public = state.view(seat), state.view(None)
        moves = []
        for _ in range(view.owed or 1):
            moves.append(choose(state.view(seat), "normal", rng))
            state.apply(moves[-1])
        seconds = rng.lognormvariate(math.log(_ON_TURN if view.phase == "turn" else _OTHERWISE), _SPREAD)
        entered = (1, False) if view.owed > 1 else _enter(Scene(info, seat, view), moves[0])
        answer = Answer(view, moves[0], seconds, _GAME.cannot_answer(public, seat), *entered)
        questions.setdefault(view.question, []).append(answer)
    return list(questions.values())


def _enter(scene: Scene, move: Move, step: Step = START) -> tuple[int, bool]:
    """The clicks that the panel takes for a move, and whether they make the next choice too."""
    for meant in _meanings(scene, step):
        if isinstance(meant, Decision) and meant.moves[0] == move:
            return 1, bool(meant.then)
        if isinstance(meant, Step) and meant != step and meant.matches([move]):
            clicks, chooses_too = _enter(scene, move, meant)
            return clicks + 1, chooses_too
    return 2 if move.targets and scene.view.players > 2 else 1, False  # a multi-select of cards to pay with


def _meanings(scene: Scene, step: Step) -> Iterator[Decision | Step]:
    for part in controls(scene, step):
        for control in part["components"] if part and part["type"] == ROW else ():
            action, _, _, detail = control["custom_id"].split(":", 3)
            if control["type"] == BUTTON:
                yield from () if control.get("disabled") else [understand(scene.view, action, detail, ())]
            elif action != "pay":
                for option in control["options"]:
                    yield understand(scene.view, action, detail, [option["value"]])


def _clicks_step_by_step(answer: Answer) -> int:
    move = answer.move
    if move.verb in _PICKS:
        return 1
    ways = [way for way in answer.view.legal if way.verb == move.verb]
    asks_cards = move.verb not in ("attack", "counter") and any(way.cards != move.cards for way in ways)
    return 1 + asks_cards + (sum(way.cards == move.cards for way in ways) > 1)


class _Impatience(Attention):
    """The first release's rule for pings."""

    def clicked(self, user_id: int, now: float, in_shared_question: bool = False) -> None:
        super().clicked(user_id, now)

    def plan(self, users: Sequence[int], now: float, seconds_left: float | None) -> Plan:
        has_grace = seconds_left and all(self.busy_for(user, now) for user in users)
        return Plan((seconds_left or 0) / 3 if has_grace else 0, users)


def count(questions: Sequence[Sequence[Answer]], spares: bool, auto_pass: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    attention, now = Attention() if spares else _Impatience(), 0.0
    for seat in range(_PLAYERS):
        attention.clicked(seat, now)  # Join
    turn, turn_left, is_made = -1, 0.0, False
    for number, answers in enumerate(questions):
        view = answers[0].view
        if view.turns != turn:
            turn, turn_left = view.turns, _PACE.turn
        prompted = [] if is_made else [one for one in answers if not (spares and _is_spared(one, auto_pass))]
        is_made = spares and any(answer.chooses_too for answer in prompted)
        if not prompted:
            continue
        # Choosing in the same step takes no less thought.
        extra = questions[number + 1][0].seconds if is_made else 0
        lasts = max(answer.seconds for answer in prompted) + extra
        plan = attention.plan(view.asked, now, turn_left if view.phase == "turn" else _PACE.answer)
        if lasts > plan.delay:
            counts["pings"] += len(plan.users)
            if plan.delay and len(view.asked) == 1:
                attention.needed_ping(view.asked[0], now + plan.delay)
        for answer in prompted:
            counts["prompts"] += 1
            counts["clicks"] += answer.clicks if spares else _clicks_step_by_step(answer)
            attention.clicked(answer.move.seat, now + answer.seconds + extra, len(view.asked) > 1)
        now += lasts
        turn_left += GAIN_A_PLAY - lasts if view.phase == "turn" else 0
    return counts


def _is_spared(answer: Answer, auto_pass: bool) -> bool:
    has_no_answer = answer.view.phase == "window" and len(answer.view.legal) == 1
    return has_no_answer and (auto_pass or answer.is_provable_pass)


def run(games: int) -> dict[str, float]:
    played = [play(seed) for seed in range(games)]
    tables = {"asking_everything": (False, False), "default": (True, False), "auto_pass": (True, True)}
    totals = {
        name: sum((count(questions, *how) for questions in played), Counter[str]())
        for name, how in tables.items()
    }
    figures: dict[str, float] = {"games": games}
    for name, total in totals.items():
        for what in ("prompts", "clicks", "pings"):
            figures[f"{name}_{what}"] = round(total[what] / games, 1)
            if name != "asking_everything":
                saved = 1 - total[what] / totals["asking_everything"][what]
                figures[f"{name}_{what}_saved_percent"] = round(100 * saved, 1)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="how many to average (default 1000)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    show(run(args.games), args.json)


if __name__ == "__main__":
    main()

"""What one four-player standard game asks of its players, all four together.

Normal computers choose the moves, and people at a live table enter them through the real panel. A move is
one answer to one question, even if it picks several cards. A step is one control used. A button takes one
tap. A drop-down takes two, and one more for each further pick and for confirming several. A ping is one
person mentioned.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from benchmarks.summary import show
from bot.delivery.table.attention import Attention
from bot.screens.components.ids import read_control
from bot.screens.components.shapes import BUTTON, ROW
from bot.screens.play.controls import understand
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Decision, Step
from bot.screens.scene import Scene
from engine.computers import choose
from engine.core.game import Game, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.rules.resolved import standard_rules
from engine.table.info import Seat, TableInfo
from engine.table.time_limits import GAIN_A_PLAY, PACES

_PLAYERS, _PACE = 4, PACES["live"]
# Seconds of thought, which vary by a factor of about 1.6 either way.
_ON_TURN, _OTHERWISE, _SPREAD = 8, 4, 0.5


@dataclass
class Answer:
    """One player's move, and what it took to enter it."""

    view: View
    seconds: float
    is_provable_pass: bool  # which the table makes without asking
    counts: Counter[str]


def play(game: Game, seed: int) -> list[list[Answer]]:
    """Each question of one game, with the answers that it got."""
    rng, rules = Random(seed), standard_rules(game.name)
    state, _ = game.deal(rules, _PLAYERS, seed)
    seats = tuple(Seat("present", f"P{n}") for n in range(_PLAYERS))
    info = TableInfo(1, 1, 1, rules, "live", status="playing", seats=seats)
    questions: dict[int, list[Answer]] = {}
    while state.result() is None:
        seat = state.awaited()[0]
        view, public = state.view(seat), state.view(None)
        moves = []
        for _ in range(view.owed or 1):
            moves.append(choose(state.view(seat), "normal", rng))
            state.apply(moves[-1])
        seconds = rng.lognormvariate(math.log(_ON_TURN if view.phase == "turn" else _OTHERWISE), _SPREAD)
        scene = Scene(info, seat, view)
        answer = Answer(
            view, seconds, game.cannot_answer(public, seat), _enter(scene, moves) + _offered(scene)
        )
        questions.setdefault(view.question, []).append(answer)
    return list(questions.values())


def _buttons(scene: Scene, step: Step) -> Iterator[Decision | Step]:
    """What each of the panel's buttons for moves would do."""
    for part in panel(scene, step).parts:
        for shown in part["components"] if part["type"] == ROW else ():
            control = read_control(shown["custom_id"])
            if shown["type"] == BUTTON and control and control.action == "move":
                yield understand(scene.view, control.action, control.detail.partition(":")[2], ())


def _enter(scene: Scene, moves: Sequence[Move]) -> Counter[str]:
    """The fewest taps that make those moves."""
    wanted = moves[0]._replace(cards=tuple(sorted(card for move in moves for card in move.cards)))
    seen, steps, taps = {START}, [START], 0
    while steps:
        taps += 1
        found = [meant for step in steps for meant in _buttons(scene, step)]
        if any(isinstance(meant, Decision) and sorted(meant.moves) == sorted(moves) for meant in found):
            return Counter(moves=1, steps=taps, taps=taps)
        steps = [one for one in found if isinstance(one, Step) and one not in seen and _leads_to(one, wanted)]
        seen.update(steps)
    assert scene.view.owed > 1, f"No button leads to {wanted}."
    return Counter(moves=1, steps=1, drop_downs=1, taps=2 + len(moves))


def _leads_to(step: Step, move: Move) -> bool:
    return bool(step.matches([move])) or step == Step(page=step.page)


def _offered(scene: Scene) -> Counter[str]:
    """How many counters and spells could be played, and how many of those have a button at first sight."""
    entries = scene.info.rules.card_file.entries
    spells = {
        move.verb for move in scene.view.legal if move.verb in entries and entries[move.verb].kind == "spell"
    }
    counters = {move for move in scene.view.legal if move.verb == "counter"}
    shown = [meant.moves[0] if isinstance(meant, Decision) else meant for meant in _buttons(scene, START)]
    on_buttons = len(spells & {one.verb for one in shown}) + len(counters.intersection(shown))
    return Counter(playable=len(spells) + len(counters), on_buttons=on_buttons)


def count(questions: Sequence[Sequence[Answer]], auto_pass: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    attention, now = Attention(), 0.0
    for seat in range(_PLAYERS):
        attention.clicked(seat, now)  # Join
    turn, turn_left = -1, 0.0
    for answers in questions:
        view = answers[0].view
        if view.turns != turn:
            turn, turn_left = view.turns, _PACE.turn
        prompted = [answer for answer in answers if not _is_spared(answer, auto_pass)]
        if not prompted:
            continue
        lasts = max(answer.seconds for answer in prompted)
        plan = attention.plan(view.asked, now, turn_left if view.phase == "turn" else _PACE.answer)
        if lasts > plan.delay:
            counts["pings"] += len(plan.users)
            if plan.delay and len(view.asked) == 1:
                attention.needed_ping(view.asked[0], now + plan.delay)
        for answer in prompted:
            assert answer.view.seat is not None
            counts += answer.counts
            attention.clicked(answer.view.seat, now + answer.seconds, len(view.asked) > 1)
        now += lasts
        turn_left += GAIN_A_PLAY - lasts if view.phase == "turn" else 0
    return counts


def _is_spared(answer: Answer, auto_pass: bool) -> bool:
    has_no_answer = answer.view.phase == "window" and len(answer.view.legal) == 1
    return has_no_answer and (auto_pass or answer.is_provable_pass)


def run(games: int, game: str = "cyclemental") -> dict[str, float]:
    played = [play(GAMES[game], seed) for seed in range(games)]
    total, auto = (
        sum((count(one, auto_pass) for one in played), Counter[str]()) for auto_pass in (False, True)
    )
    figures: dict[str, float] = {"games": games}
    for what in ("moves", "taps", "pings"):
        figures[f"{what}_a_game"] = round(total[what] / games, 1)
        figures[f"{what}_a_game_with_auto_pass"] = round(auto[what] / games, 1)
    figures["taps_a_move"] = round(total["taps"] / total["moves"], 3)
    figures["steps_in_a_drop_down_percent"] = round(100 * total["drop_downs"] / total["steps"], 2)
    if total["playable"]:
        figures["counters_and_spells_on_buttons_percent"] = round(
            100 * total["on_buttons"] / total["playable"], 2
        )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default="cyclemental")
    parser.add_argument("--games", type=int, default=200, help="how many to average (default 200)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    show(run(args.games, args.game), args.json)


if __name__ == "__main__":
    main()

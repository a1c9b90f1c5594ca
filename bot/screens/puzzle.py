"""The daily puzzle on the real panel, and the public messages about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import cast

from babel.dates import format_skeleton

from bot.screens import lines
from bot.screens.components.builders import PRIMARY, SUCCESS, Button, Message, button, note
from bot.screens.components.ids import control
from bot.screens.components.names import escape, plain
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from data.store.puzzles import PuzzleScore
from engine.games.cyclemental.rules.state import CyclementalState
from engine.language import current_language, listed, tr, trc, trn
from engine.lesson import LEARNER, Attempt, Progress
from engine.puzzles.daily import begins_at, is_playable, is_stopped, puzzle_lesson
from engine.table.actions.lobby import COMPUTER_NAMES
from engine.table.info import Seat, TableInfo

_MOST_SOLVERS_NAMED = 20


@dataclass
class PuzzleScene(Scene):
    """A puzzle as the panel draws it. Its controls carry the puzzle's day and the moves made so far."""

    day: int = 1
    progress: Progress = Progress()  # noqa: RUF009 (a tuple)

    @classmethod
    def at(cls, day: int, progress: Progress, attempt: Attempt | None = None) -> "PuzzleScene":
        view = (attempt or puzzle_lesson(day).resume(progress)).view()
        rivals = [Seat("computer", name) for name in COMPUTER_NAMES[: view.players - 1]]
        seats = (Seat("present", tr("Player")), *rivals)
        info = TableInfo(0, 0, 0, view.rules, "live", status="playing", seats=seats)
        return cls(info, LEARNER, view, day=day, progress=progress)

    def control(self, action: str, *detail: object) -> str:
        return control("puzzle", 0, self.day, self.progress, action, *detail)


def puzzle_panel(
    day: int, score: PuzzleScore, progress: Progress, step: Step = START, notice: str | None = None
) -> Message:
    """`score` is the reader's for today, which may be a later day than the puzzle's."""
    lesson = puzzle_lesson(day)
    attempt = lesson.resume(progress)
    scene, state = PuzzleScene.at(day, progress, attempt), cast(CyclementalState, attempt.state)
    heading = _heading(day)
    if attempt.is_solved:
        scene.lesson = [heading, *_solved(day, score)]
        can_post = day == score.day and score.is_solved and not score.posted
        post = [button(tr("Post my result"), scene.control("post"), SUCCESS, "📣")] if can_post else []
        return panel(scene, onward=post, footer=_other_puzzles(scene, score))
    retry = button(tr("Try again"), scene.control("retry"), disabled=not progress.moves)
    give_up = button(tr("Give up"), scene.control("give-up"))
    looking_up = button(trc("a short button", "Cards"), scene.control("pile"))
    if is_stopped(state):
        stopped = tr("**Stopped.** That line leaves you with {qi} Qi.", qi=state.qi[LEARNER])
        scene.lesson = [heading, f"❌ {stopped}", *_face_up(scene, state)]
        return panel(
            scene,
            onward=[retry | {"style": PRIMARY}, give_up],
            footer=[looking_up, lines.rules_button(scene)],
        )
    task = tr("Reach {qi} Qi this turn, whatever they do.", qi=state.ruleset.qi_to_win)
    length = trn("It takes {n} play.", "It takes {n} plays.", lesson.exercises[0].plays)
    scene.lesson = [heading, f"{task} {length}", _standing(day, score), *_face_up(scene, state)]
    return panel(scene, step, notice, footer=[looking_up, retry, give_up])


def solution_panel(day: int, score: PuzzleScore) -> Message:
    """The position at the end of the main line, whose moves the panel tells as its news."""
    lesson = puzzle_lesson(day)
    (puzzle,) = lesson.exercises
    scene = PuzzleScene.at(day, Progress(), Attempt(lesson.game, replace(puzzle, opening=puzzle.solution)))
    scene.lesson = [_heading(day), tr("**The solution,** against the best defence:")]
    retry = button(tr("Play it through"), scene.control("retry"), PRIMARY)
    return panel(scene, onward=[retry], footer=_other_puzzles(scene, score))


def streak_line(score: PuzzleScore) -> str:
    return trn(
        "**Puzzle streak:** {n} day (best: {best})",
        "**Puzzle streak:** {n} days (best: {best})",
        score.streak,
        best=score.best_streak,
    )


def shared_result(name: str, score: PuzzleScore) -> Message:
    """It names no card and no play."""
    solved = trn(
        "**{name}** solved the puzzle of {date} in {n} try.",
        "**{name}** solved the puzzle of {date} in {n} tries.",
        score.tries,
        name=escape(plain(name)),
        date=_date(score.day),
    )
    return note(f"🧩 {solved}\n{streak_line(score)}", _play_today())


def announcement(day: int, solvers: Sequence[str]) -> Message:
    """With the names of those who solved the day before's."""
    names = [escape(plain(name)) for name in solvers[:_MOST_SOLVERS_NAMED]]
    if more := len(solvers) - len(names):
        names.append(trn("{n} other player", "{n} other players", more))
    words = [_heading(day), tr("Today’s puzzle is ready. Only you see your tries.")]
    if names:
        words.append(tr("Solved yesterday by {names}.", names=listed(names)))
    return note("\n".join(words), _play_today())


def _heading(day: int) -> str:
    return f"### 🧩 {tr('Puzzle of {date}', date=_date(day))}"


def _date(day: int) -> str:
    return format_skeleton("MMMMd", date.fromordinal(day), locale=current_language())


def _play_today() -> Button:
    return button(tr("Play today’s puzzle"), control("puzzle"), PRIMARY)


def _face_up(scene: Scene, state: CyclementalState) -> list[str]:
    voice = scene.voice
    hands = [
        tr("**{name}** holds {cards}.", name=voice.who(seat), cards=voice.cards(state.view(seat).held))
        for seat in range(1, state.players)
    ]
    pile = [f"-# {tr('In the pile: {cards}.', cards=voice.cards(state.discard))}"] if state.discard else []
    return [*hands, *pile]


def _standing(day: int, score: PuzzleScore) -> str:
    if day != score.day:
        return f"-# {tr('An earlier puzzle does not count for your streak.')}"
    if score.is_open:
        return ""
    return f"-# {tr('You have finished today’s puzzle, so this is practice.')}"


def _solved(day: int, score: PuzzleScore) -> list[str]:
    if day != score.day or not score.is_solved:
        return [f"✅ {tr('**Solved.**')}", _standing(day, score)]
    solved = trn("**Solved** in {n} try.", "**Solved** in {n} tries.", score.tries)
    tomorrow = tr("The next puzzle comes {when}.", when=lines.moment(begins_at(day + 1)))
    return [f"✅ {solved}", streak_line(score), f"-# {tomorrow}"]


def _other_puzzles(scene: PuzzleScene, score: PuzzleScore) -> list[Button]:
    def way_to(label: str, emoji: str, day: int) -> Button:
        exists = is_playable(day, score.day)
        return button(label, control("puzzle", 0, day, "", "retry"), emoji=emoji, disabled=not exists)

    return [way_to(tr("Earlier"), "◀️", scene.day - 1), way_to(tr("Later"), "▶️", scene.day + 1)]

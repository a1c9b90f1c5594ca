"""A lesson on the real panel. Its controls carry all its state, so it needs no table and no store."""

from dataclasses import dataclass

from bot.screens.components.builders import (
    SUCCESS,
    Button,
    Message,
    Option,
    button,
    message,
    rows,
    select,
    text,
)
from bot.screens.components.ids import control
from bot.screens.games import PRESENTATIONS
from bot.screens.help.reference import way_back
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from engine.core.game import Game
from engine.language import tr, trc
from engine.lesson import LEARNER, Lesson, Progress
from engine.table.info import Seat, TableInfo


@dataclass
class LessonScene(Scene):
    """A scene with no table behind it, so each of its buttons carries the learner's progress."""

    progress: Progress = Progress()  # noqa: RUF009 (a tuple)

    @property
    def table_name(self) -> str:
        return tr("the lesson")

    def control(self, action: str, *detail: object) -> str:
        return control("learn", 0, self.info.rules.game, self.progress, action, *detail)


def lesson_of(game: Game) -> Lesson:
    return Lesson(game, PRESENTATIONS[game.name].lesson)


def lesson_scene(lesson: Lesson, progress: Progress) -> LessonScene:
    view, exercise = lesson.view(progress), lesson.exercises[progress.exercise]
    seats = (Seat("present", tr("Player")), Seat("computer", tr("Tutor")))
    info = TableInfo(0, 0, 0, view.rules, "live", status="playing", seats=seats)
    heading = tr(
        "Step {number} of {steps}: {title}",
        number=progress.exercise + 1,
        steps=len(lesson.exercises),
        title=tr(exercise.title),
    )
    if lesson.is_solved(progress):
        words = [f"✅ {tr(exercise.outcome)}"]
    elif progress.moves and exercise.next_task:
        words = [f"➡️ {tr(exercise.next_task)}"]
    else:
        words = [tr(exercise.idea), f"➡️ {tr(exercise.task)}"]
    return LessonScene(info, LEARNER, view, lesson=[f"### 🎓 {heading}", *words], progress=progress)


def lesson_panel(
    lesson: Lesson, progress: Progress, step: Step = START, notice: str | None = None
) -> Message:
    scene = lesson_scene(lesson, progress)
    if not lesson.is_solved(progress):
        return panel(scene, step, notice)
    if progress.exercise == len(lesson.exercises) - 1:
        return panel(scene, onward=[_real_game(scene)])
    return panel(scene, onward=[button(trc("exercise", "Next"), scene.control("next"), SUCCESS, "▶️")])


def lesson_options(lesson: Lesson, scene: LessonScene) -> Message:
    steps = [
        (str(number), Option(f"{number + 1}. {tr(exercise.title)}"))
        for number, exercise in enumerate(lesson.exercises)
    ]
    return message(
        text(f"### {scene.title}", tr("Only you can see this lesson, and nothing in it counts.")),
        select(scene.control("step"), tr("Go to a step…"), steps),
        *rows([_real_game(scene)]),
        *rows([way_back(scene)]),
        accent=scene.presentation.accent,
    )


def _real_game(scene: Scene) -> Button:
    return button(tr("Play a real game"), scene.control("play"), SUCCESS)

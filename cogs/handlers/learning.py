"""The lesson. It is private, and keeps nothing: each control says how far its learner has come."""

from bot.screens.components.builders import Message
from bot.screens.components.names import escape_lightly
from bot.screens.help.lesson import lesson_of, lesson_options, lesson_panel, lesson_scene
from bot.screens.help.reference import Reference
from bot.screens.history.log import log
from bot.screens.play import controls
from bot.screens.play.steps import BadControl, Step
from cogs.context import Context, Handler
from cogs.handlers.opening import Wish, open_table
from cogs.handlers.reading import look_up, show_guide
from data.errors import Refusal
from engine.core.game import Game
from engine.games import GAMES
from engine.lesson import Lesson, Progress


async def start_lesson(context: Context, game: Game) -> None:
    """A game that has no lesson opens its guide."""
    lesson = lesson_of(game)
    await (
        context.reply.open(lesson_panel(lesson, Progress()))
        if lesson.exercises
        else show_guide(context, game)
    )


async def _learn(context: Context) -> None:
    name, written, action, detail, *_ = [*context.detail.split(":", 3), "", "", ""]
    if name not in GAMES:
        raise BadControl
    lesson = lesson_of(GAMES[name])
    if not action or not lesson.exercises:
        await start_lesson(context, lesson.game)
    elif action == "play":
        await _real_game(context, lesson.game)
    else:
        await context.reply.show(_answer(context, lesson, lesson.read(written), action, detail))


def _answer(context: Context, lesson: Lesson, progress: Progress, action: str, detail: str) -> Message:
    if action in controls.ACTIONS:
        return _move(context, lesson, progress, action, detail.partition(":")[2])
    match action:
        case "rules" | "pile":
            return look_up(context, Reference.at(lesson_scene(lesson, progress)), action, detail)
        case "log":
            return log(lesson_scene(lesson, progress), int(detail) if detail.isdecimal() else None)
        case "options":
            return lesson_options(lesson, lesson_scene(lesson, progress))
        case "next":
            progress = Progress((progress.exercise + 1) % len(lesson.exercises))
        case "step":
            progress = lesson.read(f"{context.value}.")
    return lesson_panel(lesson, progress)


def _move(context: Context, lesson: Lesson, progress: Progress, action: str, detail: str) -> Message:
    try:
        meant = controls.understand(lesson.view(progress), action, detail, context.values)
        if isinstance(meant, Step):
            return lesson_panel(lesson, progress, meant)
        progress = lesson.attempt(progress, [*meant.moves, *meant.then])
    except Refusal as refusal:
        # The controls stay where they were, since a second tap only repeats the explanation.
        return lesson_panel(lesson, progress, notice=escape_lightly(str(refusal)))
    return lesson_panel(lesson, progress, controls.resting(action, detail))


async def _real_game(context: Context, game: Game) -> None:
    """Back to the table that they came from, or else to a new one with an easy computer."""
    reply, app = context.reply, context.app
    # The lesson may be far up the channel by now, so the panel is a new message.
    reply.on_private_message = False
    table = await app.registry.in_channel(reply.channel_id)
    if table and table.game is game and table.info.seat_of(reply.user.id) is not None:
        context.found = table
        await context.arrive()
        await context.on_panel()
    else:
        rules = await app.default_rules(reply.guild_id, game)
        await open_table(context, Wish(rules, "live", computers=1, level="easy"))


HANDLERS: dict[str, Handler] = {"learn": _learn}

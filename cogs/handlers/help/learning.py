"""The lesson. It is private, and keeps nothing: each control says how far its learner has come."""

from typing import Any

from bot.delivery.reply import explain
from bot.screens.components.builders import Message
from bot.screens.help.lesson import lesson_of, lesson_options, lesson_panel, lesson_scene
from bot.screens.help.reference import Reference
from bot.screens.history.log import log
from bot.screens.play import controls
from bot.screens.play.steps import START, BadControl, Step
from cogs.context import Context, Handler, TooSoon
from cogs.handlers.help.reading import look_up, show_guide
from cogs.handlers.lobby.opening import TableRequest, open_table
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
        return lesson_panel(lesson, *try_move(context, lesson, progress, action, detail))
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
            progress = lesson.read(context.value)
    return lesson_panel(lesson, progress)


def try_move(
    context: Context, lesson: Lesson[Any], progress: Progress, action: str, detail: str
) -> tuple[Progress, Step, str | None]:
    """Where a click on a move leaves a lesson or a puzzle: its progress, its step and any warning."""
    view = lesson.view(progress)
    try:
        meant = controls.understand(view, action, detail.partition(":")[2], context.values)
        if isinstance(meant, Step):
            return progress, meant, None
        after = lesson.attempt(progress, meant.moves)
    except Refusal as refusal:
        return progress, START, explain(refusal)
    if context.is_too_soon:
        # A choice among targets stays on screen, so that the same button can be tapped again.
        aiming = Step(meant.moves[0].verb, meant.moves[0].cards)
        return progress, aiming if len(aiming.matches(view.legal)) > 1 else START, explain(TooSoon())
    return after, START, None


async def _real_game(context: Context, game: Game) -> None:
    """Back to the table that they came from, or else to a private game with an easy computer."""
    reply, app = context.reply, context.app
    # The lesson may be far up the channel by now, so the panel is a new message.
    reply.on_private_message = False
    table = await app.registry.in_channel(reply.channel_id)
    if table and table.game is game and table.info.seat_of(reply.user.id) is not None:
        context.found = table
        await context.arrive()
        await context.show_panel()
    else:
        rules = await app.default_rules(reply.guild_id, game)
        await open_table(context, TableRequest(rules, "live", computers=1, level="easy", private=True))


HANDLERS: dict[str, Handler] = {"learn": _learn}

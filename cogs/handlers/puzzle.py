"""The daily puzzle. It is played like a lesson, and only the tries and the streak are stored."""

from collections.abc import Callable

from bot import limits
from bot.delivery.permissions import require_membership, require_permissions
from bot.screens.help.reference import Reference
from bot.screens.play import controls
from bot.screens.play.steps import BadControl
from bot.screens.puzzle import PuzzleScene, puzzle_panel, shared_result, solution_panel
from cogs.context import Context, Handler, TooSoon
from cogs.handlers.learning import try_move
from cogs.handlers.reading import look_up
from data.errors import Refusal
from data.store.puzzles import PuzzleScore
from engine.language import speaking, tr
from engine.lesson import Progress
from engine.puzzles.daily import number_at, puzzle_lesson


async def open_puzzle(context: Context, number: int | None = None) -> None:
    """Today's puzzle, unless an earlier one is named."""
    score = await _score(context)
    number = _published(number or score.number, score)
    await context.reply.open(puzzle_panel(number, score, Progress()))


async def set_announcements(context: Context, is_on: bool) -> None:
    reply, app = context.reply, context.app
    if not is_on:
        await app.puzzles.announce_in(reply.guild_id, None)
        await reply.note(tr("I will no longer announce the daily puzzle in this server."))
        return
    require_permissions(reply.interaction)
    await require_membership(reply)
    app.limits.spend(limits.POSTS, reply.user.id)
    await app.puzzles.announce_in(reply.guild_id, reply.channel_id)
    app.puzzle_announcer.schedule()
    await reply.note(tr("I will announce the puzzle here at midnight UTC each day, and ping nobody."))


async def _puzzle(context: Context) -> None:
    written_number, written_progress, action, detail, *_ = [*context.detail.split(":", 3), "", "", ""]
    if not written_number:
        await open_puzzle(context)
        return
    if not written_number.isdecimal():
        raise BadControl
    score = await _score(context)
    number = _published(int(written_number), score)
    progress = puzzle_lesson(number).read(written_progress)
    if action in controls.ACTIONS:
        await _move(context, number, score, progress, action, detail)
    elif action in ("rules", "pile"):
        reference = Reference.at(PuzzleScene.at(number, progress))
        await context.reply.show(look_up(context, reference, action, detail))
    elif action == "give-up":
        await _give_up(context, number, score)
    elif action == "post":
        await _post(context, number, score)
    else:
        await context.reply.show(puzzle_panel(number, score, Progress() if action == "retry" else progress))


async def _move(
    context: Context, number: int, score: PuzzleScore, before: Progress, action: str, detail: str
) -> None:
    lesson = puzzle_lesson(number)
    progress, step, notice = try_move(context, lesson, before, action, detail)
    if number == score.number and score.is_open and progress != before:
        if not before.moves:
            score = await _change(context, number, PuzzleScore.after_trying)
        if lesson.is_solved(progress):
            score = await _change(context, number, PuzzleScore.after_solving)
    await context.reply.show(puzzle_panel(number, score, progress, step, notice))


async def _give_up(context: Context, number: int, score: PuzzleScore) -> None:
    if context.is_too_soon:
        raise TooSoon
    if number == score.number and score.is_open:
        score = await _change(context, number, PuzzleScore.after_giving_up)
    await context.reply.show(solution_panel(number, score))


async def _post(context: Context, number: int, score: PuzzleScore) -> None:
    reply, app = context.reply, context.app

    def note_posted(latest: PuzzleScore) -> PuzzleScore:
        if latest.number != number or not latest.is_solved:
            raise Refusal(tr("A result can be posted only on the day that you solved its puzzle."))
        if latest.posted:
            raise Refusal(tr("You have posted this result already."))
        return latest._replace(posted=True)

    await app.require_welcome(reply.guild_id, reply.user.id)
    score = await _change(context, score.number, note_posted)
    with speaking(app.languages.of(reply.guild_id)):
        result = shared_result(reply.user.name, score)
    await reply.announce(result)


async def _score(context: Context) -> PuzzleScore:
    """The user's score for today, whose `number` is therefore today's puzzle."""
    return await context.app.puzzles.score(context.reply.user.id, number_at(context.app.clock.now()))


async def _change(context: Context, today: int, change: Callable[[PuzzleScore], PuzzleScore]) -> PuzzleScore:
    user = context.reply.user
    return await context.app.puzzles.change(context.reply.guild_id, user.id, user.name, today, change)


def _published(number: int, score: PuzzleScore) -> int:
    if not 1 <= number <= score.number:
        raise Refusal(tr("The puzzles so far are numbered 1 to {today}.", today=score.number))
    return number


HANDLERS: dict[str, Handler] = {"puzzle": _puzzle}

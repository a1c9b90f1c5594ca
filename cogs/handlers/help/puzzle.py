"""The daily puzzle. It is played like a lesson, and only the tries and the streak are stored."""

from collections.abc import Callable

from bot import limits
from bot.delivery.permissions import require_membership, require_permissions
from bot.screens.help.reference import Reference
from bot.screens.play import controls
from bot.screens.play.steps import BadControl
from bot.screens.puzzle import PuzzleScene, puzzle_panel, shared_result, solution_panel
from cogs.context import Context, Handler, TooSoon
from cogs.handlers.help.learning import try_move
from cogs.handlers.help.reading import look_up
from data.errors import Refusal
from data.store.puzzles import PuzzleScore
from engine.language import speaking, tr
from engine.lesson import Progress
from engine.puzzles.daily import day_at, is_playable, puzzle_lesson


async def open_puzzle(context: Context, days_ago: int = 0) -> None:
    score = await _score(context)
    await context.reply.open(puzzle_panel(score.day - days_ago, score, Progress()))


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
    written_day, written_progress, action, detail, *_ = [*context.detail.split(":", 3), "", "", ""]
    if not written_day:
        await open_puzzle(context)
        return
    if not written_day.isdecimal():
        raise BadControl
    day, score = int(written_day), await _score(context)
    if not is_playable(day, score.day):
        raise Refusal(tr("That puzzle cannot be played today. The puzzle command opens today’s."))
    progress = puzzle_lesson(day).read(written_progress)
    if action in controls.ACTIONS:
        await _move(context, day, score, progress, action, detail)
    elif action in ("rules", "pile"):
        reference = Reference.at(PuzzleScene.at(day, progress))
        await context.reply.show(look_up(context, reference, action, detail))
    elif action == "give-up":
        await _give_up(context, day, score)
    elif action == "post":
        await _post(context, day, score)
    else:
        await context.reply.show(puzzle_panel(day, score, Progress() if action == "retry" else progress))


async def _move(
    context: Context, day: int, score: PuzzleScore, before: Progress, action: str, detail: str
) -> None:
    lesson = puzzle_lesson(day)
    progress, step, notice = try_move(context, lesson, before, action, detail)
    if day == score.day and score.is_open and progress != before:
        if not before.moves:
            score = await _change(context, day, PuzzleScore.after_trying)
        if lesson.is_solved(progress):
            score = await _change(context, day, PuzzleScore.after_solving)
    await context.reply.show(puzzle_panel(day, score, progress, step, notice))


async def _give_up(context: Context, day: int, score: PuzzleScore) -> None:
    if context.is_too_soon:
        raise TooSoon
    if day == score.day and score.is_open:
        score = await _change(context, day, PuzzleScore.after_giving_up)
    await context.reply.show(solution_panel(day, score))


async def _post(context: Context, day: int, score: PuzzleScore) -> None:
    reply, app = context.reply, context.app

    def note_posted(latest: PuzzleScore) -> PuzzleScore:
        if latest.day != day or not latest.is_solved:
            raise Refusal(tr("A result can be posted only on the day that you solved its puzzle."))
        if latest.posted:
            raise Refusal(tr("You have posted this result already."))
        return latest._replace(posted=True)

    await app.require_welcome(reply.guild_id, reply.user.id)
    context.require_may_post()
    score = await _change(context, score.day, note_posted)
    with speaking(app.languages.of(reply.guild_id)):
        result = shared_result(reply.user.name, score)
    await reply.announce(result)


async def _score(context: Context) -> PuzzleScore:
    """The user's score for today, so its `day` is today."""
    return await context.app.puzzles.score(context.reply.user.id, day_at(context.app.clock.now()))


async def _change(context: Context, today: int, change: Callable[[PuzzleScore], PuzzleScore]) -> PuzzleScore:
    user = context.reply.user
    return await context.app.puzzles.change(context.reply.guild_id, user.id, user.name, today, change)


HANDLERS: dict[str, Handler] = {"puzzle": _puzzle}

"""Playtests with people: a player's score and comments, and the moderator's report."""

from bot.screens.history import feedback as screens
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store.queries.feedback import Feedback, NotTheirGame, TooManyComments
from engine.core.game import Game
from engine.language import tr
from engine.playtest.counting.feedback import LONGEST_COMMENT, MOST_PINNED, SCORES


def _not_their_game() -> Refusal:
    return Refusal(tr("Only those who played this game can rate it or comment on it."))


def _require_player(context: Context) -> None:
    info = context.table.info
    if info.status != "finished" or not info.rules.name:
        raise BadControl
    if not info.knows(context.reply.user.id):
        raise _not_their_game()


def _turn(context: Context) -> int:
    if not context.detail.isdecimal() or int(context.detail) > context.table.view(None).turns + 1:
        raise BadControl
    return int(context.detail)


async def _said_before(context: Context, turn: int | None) -> Feedback:
    return await context.app.playtests.own_feedback(context.table.id, context.reply.user.id, turn)


async def _rate(context: Context) -> None:
    _require_player(context)
    await context.reply.form(screens.rating_form(context.scene(), await _said_before(context, None)))


async def _comment(context: Context) -> None:
    _require_player(context)
    await context.reply.form(
        screens.comment_form(context.scene(), await _said_before(context, _turn(context)))
    )


async def _set_rating(context: Context) -> None:
    _require_player(context)
    score = next((score for score in SCORES if str(score) == context.fields.get("score")), None)
    if score is None:
        raise Refusal(tr("Give a score from 1 to 5."))
    comment, showed_a_comment = screens.typed_comment(context.fields), context.detail == "1"
    if not comment and not showed_a_comment:
        # An empty field takes a comment back only if the player saw it there and deleted it.
        comment = (await _said_before(context, None)).comment
    await _save(context, Feedback(None, score, comment))


async def _set_comment(context: Context) -> None:
    _require_player(context)
    await _save(context, Feedback(_turn(context), None, screens.typed_comment(context.fields)))


async def _save(context: Context, said: Feedback) -> None:
    if len(said.comment) > LONGEST_COMMENT:
        raise Refusal(tr("A comment may have {most} characters at most.", most=LONGEST_COMMENT))
    try:
        await context.app.playtests.save_feedback(context.table.id, context.reply.user.id, said, MOST_PINNED)
    except NotTheirGame:
        raise _not_their_game() from None
    except TooManyComments:
        raise Refusal(
            tr(
                "You can comment on {most} turns of a game. Empty one of those to make room.",
                most=MOST_PINNED,
            )
        ) from None
    await context.reply.open(screens.thanks(said))


async def report(context: Context, game: Game) -> None:
    """For `/referee report`, which has checked that a moderator asks."""
    reply = context.reply
    if not reply.may_attach:  # checked here too, to save building a report that cannot be sent
        raise Refusal(tr("I am missing the Attach Files permission here, so I cannot hand you the file."))
    await reply.defer()
    page, games = await context.app.reports.build(reply.guild_id, game)
    await reply.open(screens.report_file(game, page, games))


HANDLERS: dict[str, Handler] = {
    "rate": _rate,
    "comment": _comment,
    "set-rating": _set_rating,
    "set-comment": _set_comment,
}

"""Figures and leaderboards."""

import discord

from bot.screens.components.builders import Message
from bot.screens.history import stats as screens
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.core.game import Game
from engine.games import GAMES
from engine.language import speaking, tr
from engine.table.info import User
from engine.table.time_limits import DAY

_PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}


async def stats(context: Context, game: Game, player: User) -> None:
    store, guild_id = context.app.store, context.reply.guild_id
    with context.slow_read():
        board = await store.best_rated(guild_id, game.name, 0, player.id)
    own = await store.standing(guild_id, game.name, player.id)
    await context.reply.open(screens.stats(game, player.name, own, board))


async def leaderboard(context: Context, game: Game, period: str, season: int | None) -> None:
    with context.slow_read():
        screen = await _leaderboard(context, game, period, season, context.reply.user.id)
    await context.reply.open(screen)


async def _leaderboard(
    context: Context, game: Game, period: str, season: int | None, reader_id: int | None
) -> Message:
    store, where = context.app.store, (context.reply.guild_id, game.name, screens.TOP, reader_id)
    if period in _PERIODS:
        board = await store.most_wins(*where, context.app.clock.now() - _PERIODS[period])
        if season not in (None, board.season):
            raise Refusal(tr("A period counts back from today, so it cannot go with another season."))
        return screens.leaderboard(game, period, board, reader_id)
    board = await store.best_rated(*where, season)
    if board.season > board.running_season:
        raise Refusal(tr("This server is only in season {season}.", season=board.running_season))
    return screens.leaderboard(game, None, board, reader_id)


async def _post(context: Context) -> None:
    game, period, season, *_ = [*context.detail.split(":"), "", ""]
    if game not in GAMES or not season.isdecimal() or len(season) > 6:
        raise BadControl
    reply = context.reply
    held = reply.interaction.permissions
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    if not (held.send_messages_in_threads if in_thread else held.send_messages):
        raise Refusal(tr("You cannot write in this channel, so I cannot post here for you."))
    with context.slow_read(), speaking(context.app.languages.of(reply.guild_id)):
        screen = await _leaderboard(
            context, GAMES[game], period, None if period in _PERIODS else int(season), None
        )
    await reply.announce(screen)


HANDLERS: dict[str, Handler] = {"leaderboard": _post}

"""The `stats` and `leaderboard` commands, and the leaderboard's buttons."""

from bot.app import App
from bot.screens.components.builders import Message
from bot.screens.history import leaderboard as screens
from bot.screens.history.leaderboard import PAGE_SIZE, Board
from bot.screens.history.stats import Figures, stats_screen
from bot.screens.paging import Page
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store.rankings import MOST_LISTED, Entry, Rankings
from engine.core.game import Game
from engine.games import GAMES
from engine.language import speaking, tr
from engine.rankings import in_order
from engine.table.info import User
from engine.table.time_limits import DAY

_PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_MOST_DIGITS = 6


async def ranking(
    app: App, guild_id: int, board: Board, shown: slice, reader_id: int | None = None
) -> list[Entry]:
    """A leaderboard's players, best first, without those who have left the server."""
    rankings, game = Rankings(app.store), board.game.name
    if board.period:
        read_since = rankings.nights_since if board.of_nights else rankings.rated_games_since
        entries = await read_since(guild_id, game, app.clock.now() - _PERIODS[board.period])
    else:
        read_season = rankings.nights_in if board.of_nights else rankings.ratings
        entries = await read_season(guild_id, game, board.season)
    return await app.members.current(guild_id, in_order(entries, board.measure), shown, reader_id)


async def stats(context: Context, game: Game, player: User) -> None:
    app, guild_id, top = context.app, context.reply.guild_id, slice(0, PAGE_SIZE)
    rankings = Rankings(app.store)
    with context.slow_read():
        season = await app.referee.season(guild_id)
        own = await app.store.standing(guild_id, game.name, player.id)
        counted = (
            await rankings.place_of(guild_id, game.name, season, own.rating) if own and own.rating else None
        )
        figures = Figures(
            season,
            own,
            await ranking(app, guild_id, Board(game, season), top, player.id),
            await ranking(app, guild_id, Board(game, season, of_nights=True), top, player.id),
            await rankings.solo_record(guild_id, game.name, player.id),
            counted if counted and counted.players > MOST_LISTED else None,
        )
    await context.reply.open(stats_screen(game, player, figures))


async def leaderboard(context: Context, game: Game, period: str, season: int | None) -> None:
    running = await context.app.referee.season(context.reply.guild_id)
    if period in _PERIODS and season not in (None, running):
        raise Refusal(tr("A period counts back from today, so it cannot go with another season."))
    board = Board(game, season or running, period if period in _PERIODS else None)
    await context.reply.open(await _drawn(context, board, 0, context.reply.user.id))


async def _drawn(context: Context, board: Board, number: int, reader_id: int | None) -> Message:
    app, guild_id, page = context.app, context.reply.guild_id, Page(number, PAGE_SIZE)
    with context.slow_read():
        running = await app.referee.season(guild_id)
        if board.season > running:
            raise Refusal(tr("This server is only in season {season}.", season=running))
        entries = await ranking(app, guild_id, board, page.places, reader_id)
    return screens.leaderboard(board, running, entries, page.within(len(entries)), reader_id)


def _asked(context: Context) -> tuple[Board, int]:
    """The leaderboard and the page that a button names. Buttons of earlier releases end after the season."""
    game, period, season, kind, page, *_ = [*context.detail.split(":"), "", "", "", ""]
    numbers = (season, page or "0")
    if game not in GAMES or not all(one.isdecimal() and len(one) <= _MOST_DIGITS for one in numbers):
        raise BadControl
    board = Board(GAMES[game], int(season), period if period in _PERIODS else None, kind == "nights")
    return board, int(page or 0)


async def _turn_page(context: Context) -> None:
    await context.reply.show(await _drawn(context, *_asked(context), context.reply.user.id))


async def _post(context: Context) -> None:
    app, reply = context.app, context.reply
    board, page = _asked(context)
    context.require_may_post()
    with speaking(app.languages.of(reply.guild_id)):
        screen = await _drawn(context, board, page, None)
    await reply.announce(screen)


HANDLERS: dict[str, Handler] = {"leaderboard": _post, "ranking": _turn_page}

"""A player's figures and a server's leaderboard."""

from bot.screens.components.builders import Message, button, message, note, rows, text
from bot.screens.components.ids import control
from bot.screens.components.names import escape, plain, told_apart
from bot.screens.games import PRESENTATIONS
from data.store import Leaderboard, Standing
from engine.core.game import Game
from engine.language import marked, tr, trn
from engine.table.results.ratings import is_provisional, points

TOP = 10
_BY_WINS = {
    "week": marked("The last week, by wins"),
    "month": marked("The last month, by wins"),
    "year": marked("The last year, by wins"),
}
_QUIET = {
    "week": marked("No rated game in the last week."),
    "month": marked("No rated game in the last month."),
    "year": marked("No rated game in the last year."),
}


def _what_is_rated() -> str:
    return f"-# {tr('Rated games have standard rules and begin without computers.')}"


def rating_words(standing: Standing) -> str:
    if is_provisional(standing.rating):
        return tr("{points} (provisional)", points=points(standing.rating))
    return str(points(standing.rating))


def stats(game: Game, name: str, own: Standing | None, board: Leaderboard) -> Message:
    name, cards = escape(plain(name)), game.card_file
    if own is None:
        return note(
            tr("{name} has not finished a game of {game} in this server yet.", name=name, game=cards.title)
        )
    rating = tr("**Rating:** none yet")
    for place, one in board.places:
        if one.user_id == own.user_id:
            rating = trn(
                "**Rating:** {points}, place {place} of {ranked}, from {n} rated game",
                "**Rating:** {points}, place {place} of {ranked}, from {n} rated games",
                one.rated_games,
                points=rating_words(one),
                place=place,
                ranked=board.ranked,
            )
    lost = own.games - own.wins - own.draws
    seasons = tr("The rating is that of season {season}; games are of all seasons.", season=board.season)
    return message(
        text(
            f"### {cards.emoji} {tr('{name} at {game}', name=name, game=cards.title)}",
            rating,
            tr("**Games:** {games}", games=own.games),
            tr("**Won:** {wins} ({percent}%)", wins=own.wins, percent=round(100 * own.wins / own.games)),
            tr("**Lost:** {lost} ({left} by leaving)", lost=lost, left=own.left)
            if own.left
            else tr("**Lost:** {lost}", lost=lost),
            tr("**Drawn:** {draws}", draws=own.draws) if own.draws else None,
            f"-# {seasons}" if board.season > 1 else None,
            _what_is_rated(),
        ),
        accent=PRESENTATIONS[game.name].accent,
    )


def place_lines(board: Leaderboard, reader_id: int | None = None) -> list[str]:
    lines = []
    names = told_apart(tuple(one.name for _, one in board.places))[1]
    for (place, one), name in zip(board.places, names, strict=True):
        shown = tr("{name} (you)", name=name) if one.user_id == reader_id else name
        won = tr("won {wins} of {games}", wins=one.rated_wins, games=one.rated_games)
        lines.append(f"**{place}.** {shown} · {rating_words(one)} · {won}")
    return lines


def leaderboard(game: Game, period: str | None, board: Leaderboard, reader_id: int | None) -> Message:
    """A season goes by rating, and a shorter period by its rated wins. With no reader, it is public."""
    cards = game.card_file
    post = button(
        tr("Post in the channel"), control("leaderboard", 0, game.name, period or "all", board.season)
    )
    return message(
        text(
            f"### {cards.emoji} {tr('{game} leaderboard', game=cards.title)}",
            f"-# {_span(period, board)}",
            *(place_lines(board, reader_id) or [_nobody(game, period, board)]),
            _what_is_rated(),
        ),
        *rows([post] if reader_id and board.places else []),
        accent=PRESENTATIONS[game.name].accent,
    )


def _span(period: str | None, board: Leaderboard) -> str:
    if period:
        return tr(_BY_WINS[period])
    if board.running_season == 1:
        return tr("All time, by rating")
    if board.season == board.running_season:
        return tr("Season {season} so far, by rating", season=board.season)
    return tr("Season {season}, now closed, by rating", season=board.season)


def _nobody(game: Game, period: str | None, board: Leaderboard) -> str:
    if board.season != board.running_season:
        return tr("No rated game was played in that season.")
    if period and board.ranked:
        quiet = tr(_QUIET[period])
    else:
        quiet = tr("No rated game yet.") if board.season == 1 else tr("No rated game yet in this season.")
    return f"{quiet} {tr('Bring a friend to `/{command} start`.', command=game.name)}"

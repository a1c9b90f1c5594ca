"""A server's leaderboards: by rating, by recent wins, and by game-night points."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.screens.components.builders import Message, button, message, rows, text
from bot.screens.components.ids import control
from bot.screens.components.names import told_apart
from bot.screens.games import PRESENTATIONS
from bot.screens.night import words as night_words
from bot.screens.paging import Page
from data.store import Rating
from data.store.rankings import Entry
from engine.core.game import Game
from engine.language import marked, tr, trn
from engine.rankings import Measure, with_places
from engine.table.results.ratings import is_provisional, points

PAGE_SIZE = 10
PODIUM = 3

_PERIODS = {
    "week": marked("The last week"),
    "month": marked("The last month"),
    "year": marked("The last year"),
}
_MEASURES = {
    "rating": marked("{span}, by rating"),
    "wins": marked("{span}, by rated wins"),
    "nights": marked("{span}, by game-night points"),
}
_QUIET = {
    "week": marked("No rated game in the last week."),
    "month": marked("No rated game in the last month."),
    "year": marked("No rated game in the last year."),
}


class Board(NamedTuple):
    """Which leaderboard is meant. A period counts back from today, across seasons."""

    game: Game
    season: int
    period: str | None = None
    of_nights: bool = False

    @property
    def measure(self) -> Measure:
        return "nights" if self.of_nights else "wins" if self.period else "rating"

    def control(self, action: str, page: int) -> str:
        kind = "nights" if self.of_nights else "games"
        return control(action, 0, self.game.name, self.period or "all", self.season, kind, page)


def leaderboard(
    board: Board, running_season: int, ranking: Sequence[Entry], page: Page, reader_id: int | None
) -> Message:
    """One page, and the reader's own line if it is on a later one. With no reader, it is public."""
    cards, places = board.game.card_file, with_places(ranking, board.measure)
    own = [place for place in places[page.places.stop :] if place[1].user_id == reader_id]
    lines = _lines([*places[page.places], *own], board.measure, reader_id)
    other = board._replace(of_nights=not board.of_nights)
    switch = button(tr("Rated games") if board.of_nights else tr("Game nights"), other.control("ranking", 0))
    post = button(tr("Post in the channel"), board.control("leaderboard", page.number))
    return message(
        text(
            f"### {cards.emoji} {tr('{game} leaderboard', game=cards.title)}",
            f"-# {tr(_MEASURES[board.measure], span=_span(board, running_season))}",
            *(lines or [_nobody(board, running_season)]),
            f"-# 🏆 {tr('Championships')}" if board.of_nights and lines else None,
            None if board.of_nights else what_is_rated(),
        ),
        *rows(page.buttons(len(ranking), partial(board.control, "ranking"))),
        *rows([switch, post if ranking else None] if reader_id else []),
        accent=PRESENTATIONS[board.game.name].accent,
    )


def podium(ranking: Sequence[Entry], measure: Measure) -> list[str]:
    """Everyone in the first three places, however many share them, as far as a page holds them."""
    best = [(place, entry) for place, entry in with_places(ranking, measure) if place <= PODIUM]
    lines = _lines(best[:PAGE_SIZE], measure)
    if more := len(best) - len(lines):
        lines.append(trn("…and {n} more on the leaderboard.", "…and {n} more on the leaderboard.", more))
    return lines


def what_is_rated() -> str:
    return f"-# {tr('Rated games have standard rules and no computers, and are not part of a game night.')}"


def rating_words(rating: Rating | None) -> str:
    if is_provisional(rating):
        return tr("{points} (provisional)", points=points(rating))
    return str(points(rating))


def _lines(places: Sequence[tuple[int, Entry]], measure: Measure, reader_id: int | None = None) -> list[str]:
    lines = []
    names = told_apart(tuple(entry.name for _, entry in places))[1]
    for (place, entry), name in zip(places, names, strict=True):
        shown = tr("{name} (you)", name=name) if entry.user_id == reader_id else name
        lines.append(" · ".join([f"**{place}.** {shown}", *_figures(entry, measure)]))
    return lines


def _figures(entry: Entry, measure: Measure) -> list[str]:
    if measure == "nights":
        played = [night_words.points(entry.night_points), trn("{n} night", "{n} nights", entry.games)]
        return [*played, f"🏆\N{NO-BREAK SPACE}{entry.wins}"] if entry.wins else played
    won = tr("won {wins} of {games}", wins=entry.wins, games=entry.games)
    return [rating_words(entry.rating), won] if measure == "rating" else [won]


def _span(board: Board, running_season: int) -> str:
    if board.period:
        return tr(_PERIODS[board.period])
    if running_season == 1:
        return tr("All time")
    if board.season == running_season:
        return tr("Season {season} so far", season=board.season)
    return tr("Season {season}, now closed", season=board.season)


def _nobody(board: Board, running_season: int) -> str:
    if board.of_nights:
        return tr(
            "No game night was finished in that time. `/{command} night` opens one.", command=board.game.name
        )
    if board.period:
        quiet = tr(_QUIET[board.period])
    elif board.season != running_season:
        return tr("No rated game was played in that season.")
    else:
        quiet = tr("No rated game yet.") if board.season == 1 else tr("No rated game yet in this season.")
    return f"{quiet} {tr('Bring a friend to `/{command} start`.', command=board.game.name)}"

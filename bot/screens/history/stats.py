"""One player's figures in one game on one server."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.screens.components.builders import Message, message, note, text
from bot.screens.components.names import escape, plain
from bot.screens.games import PRESENTATIONS
from bot.screens.history.leaderboard import rating_words, what_is_rated
from bot.screens.night import words as night_words
from data.store import Standing
from data.store.rankings import Counted, Entry, SoloRecord, WinsAndLosses
from engine.computers import LEVELS
from engine.core.game import Game
from engine.language import tr, trn
from engine.rankings import Measure, with_places
from engine.table.info import User


class Figures(NamedTuple):
    """What `stats` shows. The two rankings are the running season's, best first."""

    season: int
    own: Standing | None
    by_rating: Sequence[Entry]
    by_nights: Sequence[Entry]
    solo: SoloRecord
    counted: Counted | None = None  # only where there are more rated players than a ranking lists


def stats_screen(game: Game, player: User, figures: Figures) -> Message:
    name, cards, own = escape(plain(player.name)), game.card_file, figures.own
    nights = _nights(figures.by_nights, player.id)
    if own is None and nights is None:
        return note(
            tr("{name} has not finished a game of {game} in this server yet.", name=name, game=cards.title)
        )
    seasons = tr(
        "The rating and the nights are those of season {season}; games are of all seasons.",
        season=figures.season,
    )
    return message(
        text(
            f"### {cards.emoji} {tr('{name} at {game}', name=name, game=cards.title)}",
            _rating(own, figures.by_rating, figures.counted),
            nights,
            *(_games(own) if own and own.games else ()),
        ),
        text(*_by_level(tr("Alone against computers"), figures.solo.unhinted)),
        text(*_by_level(tr("With hints, not counted above"), figures.solo.hinted)),
        text(f"-# {seasons}" if figures.season > 1 else None, what_is_rated()),
        accent=PRESENTATIONS[game.name].accent,
    )


def _place(ranking: Sequence[Entry], measure: Measure, user_id: int) -> tuple[int, Entry] | None:
    return next((found for found in with_places(ranking, measure) if found[1].user_id == user_id), None)


def _rating(own: Standing | None, ranking: Sequence[Entry], counted: Counted | None) -> str:
    if own is None or own.rating is None:
        return tr("**Rating:** none yet")
    listed = _place(ranking, "rating", own.user_id)
    place = listed[0] if listed else counted and counted.place
    if place is None:
        return tr(
            "**Rating:** {points}, with no place while out of the server", points=rating_words(own.rating)
        )
    return trn(
        "**Rating:** {points}, place {place} of {ranked}, from {n} rated game",
        "**Rating:** {points}, place {place} of {ranked}, from {n} rated games",
        own.rated_games,
        points=rating_words(own.rating),
        place=place,
        ranked=counted.players if counted else len(ranking),
    )


def _nights(ranking: Sequence[Entry], user_id: int) -> str | None:
    if (found := _place(ranking, "nights", user_id)) is None:
        return None
    place, entry = found
    line = trn(
        "**Night points:** {points}, place {place} of {ranked}, from {n} night",
        "**Night points:** {points}, place {place} of {ranked}, from {n} nights",
        entry.games,
        points=night_words.points(entry.night_points),
        place=place,
        ranked=len(ranking),
    )
    titles = trn("{n} championship", "{n} championships", entry.wins)
    return f"{line}\n🏆 {titles}" if entry.wins else line


def _games(own: Standing) -> list[str | None]:
    lost = own.games - own.wins - own.draws
    return [
        tr("**Games:** {games}", games=own.games),
        tr("**Won:** {wins} ({percent}%)", wins=own.wins, percent=round(100 * own.wins / own.games)),
        tr("**Lost:** {lost} ({left} by leaving)", lost=lost, left=own.left)
        if own.left
        else tr("**Lost:** {lost}", lost=lost),
        tr("**Drawn:** {draws}", draws=own.draws) if own.draws else None,
    ]


def _by_level(heading: str, record: Mapping[str, WinsAndLosses]) -> list[str]:
    lines = [
        "- "
        + tr(
            "{level}: won {wins}, lost {losses}",
            level=tr(level).capitalize(),
            wins=record[level].wins,
            losses=record[level].losses,
        )
        for level in LEVELS
        if level in record
    ]
    return [f"**{heading}**", *lines] if lines else []

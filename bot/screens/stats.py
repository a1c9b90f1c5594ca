"""A player's figures, a server's leaderboard, and the question before forgetting."""

from collections.abc import Sequence

from bot.screens.games import PRESENTATIONS
from bot.screens.ids import control
from bot.screens.names import escape, plain, told_apart
from bot.screens.parts import DANGER, Message, button, message, note, text
from data.store import Standing
from engine.core.game import Game
from engine.core.voice import count
from engine.table.ratings import points

_TOP = 10
_RATED = "-# Rated games have standard rules and begin without computers."


def _ranked(standings: Sequence[Standing], by_rating: bool) -> list[Standing]:
    rated = [standing for standing in standings if standing.rated_games]
    return sorted(
        rated, key=lambda one: (0 if by_rating else -one.rated_wins, -points(one.rating), one.user_id)
    )


def stats(game: Game, user_id: int, name: str, standings: Sequence[Standing]) -> Message:
    who, cards = escape(plain(name)), game.card_file
    own = next((standing for standing in standings if standing.user_id == user_id), None)
    if own is None:
        return note(f"{who} has not finished a game of {cards.title} in this server yet.")
    ranked = _ranked(standings, by_rating=True)
    rating = "**Rating:** none yet"
    if own in ranked:
        place = f"place {ranked.index(own) + 1} of {len(ranked)}"
        rating = f"**Rating:** {points(own.rating)}, {place}, from {count(own.rated_games, 'rated game')}"
    lost = own.games - own.wins - own.draws
    return message(
        text(
            f"### {cards.emoji} {who} at {cards.title}",
            rating,
            f"**Games:** {own.games}",
            f"**Won:** {own.wins} ({own.wins / own.games:.0%})",
            f"**Lost:** {lost}" + f" ({own.left} by leaving)" * bool(own.left),
            f"**Drawn:** {own.draws}" if own.draws else None,
            _RATED,
        ),
        accent=PRESENTATIONS[game.name].accent,
    )


def leaderboard(game: Game, period: str | None, standings: Sequence[Standing], reader_id: int) -> Message:
    """All time goes by rating. A shorter period goes by its rated wins."""
    cards, ranked = game.card_file, _ranked(standings, by_rating=period is None)
    shown = [(place, one) for place, one in enumerate(ranked, 1) if place <= _TOP or one.user_id == reader_id]
    names = told_apart(tuple(one.name for _, one in shown))[1]
    rows = [
        f"**{place}.** {name}{' (you)' * (one.user_id == reader_id)} · {points(one.rating)} · "
        f"won {one.rated_wins} of {one.rated_games}"
        for (place, one), name in zip(shown, names, strict=True)
    ]
    return message(
        text(
            f"### {cards.emoji} {cards.title} leaderboard",
            f"-# The last {period}, by wins" if period else "-# All time, by rating",
            *(rows or [f"No rated game yet. Bring a friend to `/{game.name} start`."]),
            _RATED,
        ),
        accent=PRESENTATIONS[game.name].accent,
    )


def forget_question(privacy_url: str | None) -> Message:
    return note(
        "### Forget you?\n"
        "This removes your id, name, ratings and figures, for every game and in every server. "
        "A computer takes any seat that you hold. Games that you played stay, without your name. "
        "**It cannot be undone.**" + (f"\n[Privacy policy](<{privacy_url}>)" if privacy_url else ""),
        button("Forget me", control("forget"), DANGER),
        button("Keep my data", control("keep")),
    )

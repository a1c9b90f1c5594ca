"""What moderators are asked and told, and what the server is told of their rulings."""

from collections.abc import Sequence

from bot.screens import lines
from bot.screens.components.builders import (
    DANGER,
    Button,
    Message,
    Option,
    button,
    message,
    note,
    select,
    text,
)
from bot.screens.components.ids import control
from bot.screens.components.names import escape, plain
from bot.screens.history.leaderboard import Board, podium
from bot.screens.scene import seat_names
from data.naming import table_name
from data.store.rankings import Entry
from data.store.referee import Member, Ruling
from engine.language import listed, tr
from engine.table.info import TableInfo


def _name(member: Member | None) -> str:
    return f"**{escape(plain(member.name)) if member else tr('Former player')}**"


def _told(ruling: Ruling) -> str:
    by, player, subject = _name(ruling.moderator), _name(ruling.player), ruling.subject or 0
    match ruling.kind:
        case "replace":
            return tr(
                "{moderator} gave the seat of {player} at table {table} to a computer.",
                moderator=by,
                player=player,
                table=table_name(subject),
            )
        case "unseat":
            return tr(
                "{moderator} freed the seat of {player} at table {table}.",
                moderator=by,
                player=player,
                table=table_name(subject),
            )
        case "bar":
            return tr("{moderator} barred {player} from this server’s tables.", moderator=by, player=player)
        case "unbar":
            return tr("{moderator} lifted the bar on {player}.", moderator=by, player=player)
        case "void":
            return tr(
                "{moderator} voided the rating of table {table}, and ratings were worked out again.",
                moderator=by,
                table=table_name(subject),
            )
        case "drop":
            return tr("{moderator} dropped {player} from a game night.", moderator=by, player=player)
        case "readmit":
            return tr("{moderator} let {player} back into a game night.", moderator=by, player=player)
        case "correct":
            return tr(
                "{moderator} corrected a game night’s result at table {table}, with {player} first.",
                moderator=by,
                player=player,
                table=table_name(subject),
            )
        case "season":
            return tr("{moderator} closed season {season}.", moderator=by, season=subject)


def announcement(ruling: Ruling) -> Message:
    return note(f"⚖️ {_told(ruling)}")


def kept_seats(refusals: Sequence[tuple[int, str]]) -> Message:
    """For the moderator, the channel of each table from which a barred user could not be taken, and why."""
    heading = tr("They are barred from new games, but keep their seat here:")
    return message(text(f"⚠️ **{heading}**", *(f"- <#{channel_id}>: {why}" for channel_id, why in refusals)))


def rulings(latest: Sequence[Ruling]) -> Message:
    told = [f"- {lines.moment(ruling.made_at)}: {_told(ruling)}" for ruling in latest]
    return message(
        text(f"### {tr('Latest rulings')}", *(told or [tr("No moderator has made a ruling yet.")]))
    )


def game_option(info: TableInfo, now: float) -> Option:
    """A finished game, told apart from others."""
    ago = lines.duration(max(now - info.touched_at, 0))
    about = tr(
        "{game}, table {table}, {time} ago",
        game=info.rules.card_file.title,
        table=table_name(info.id),
        time=ago,
    )
    return Option(listed(seat_names(info)[0]), about, info.rules.card_file.emoji)


def void_list(infos: Sequence[TableInfo], now: float) -> Message:
    if not infos:
        return note(tr("This season has no rated game to void."))
    options = [(str(info.id), game_option(info, now)) for info in infos]
    return message(
        text(
            f"### {tr('Void a game’s rating')}",
            f"-# {tr('For an older game, give the command its table’s name, which is on its board.')}",
        ),
        select(control("void-ask"), tr("Pick a game, newest first"), options),
    )


def void_question(info: TableInfo) -> Message:
    question = tr(
        "Void the rating of table {table}, played by {players}? The game stays, unrated, and the ratings "
        "of later games are worked out again. **It cannot be undone.**",
        table=table_name(info.id),
        players=listed(seat_names(info)[1]),
    )
    return note(question, button(tr("Void its rating"), control("void", 0, info.id), DANGER), _cancel())


def season_question(season: int) -> Message:
    question = tr(
        "Close season {season}? Its winners are announced here, and ratings and night points start afresh. "
        "Its leaderboard can still be read. **It cannot be undone.**",
        season=season,
    )
    return note(question, button(tr("Close the season"), control("season", 0, season), DANGER), _cancel())


def _cancel() -> Button:
    return button(tr("Cancel"), control("cancel-ruling"))


def season_winners(ruling: Ruling, rankings: Sequence[tuple[Board, Sequence[Entry]]]) -> Message:
    """`rankings` has the leaderboards of the season that the ruling closed."""
    assert ruling.subject
    podiums = [
        text(f"**{_podium_title(board)}**", *podium(ranking, board.measure))
        for board, ranking in rankings
        if ranking
    ]
    begun = tr("Season {season} has begun, with fresh ratings and night points.", season=ruling.subject + 1)
    return message(
        text(f"## 🏆 {tr('The winners of season {season}', season=ruling.subject)}"),
        *(podiums or [text(tr("No rated game was played in that season."))]),
        text(f"-# {_told(ruling)} {begun}"),
    )


def _podium_title(board: Board) -> str:
    cards = board.game.card_file
    return (
        f"🌙 {tr('{game} nights', game=cards.title)}" if board.of_nights else f"{cards.emoji} {cards.title}"
    )

"""The names, lines and controls that a night's screens have in common."""

from bot.screens.components.builders import SECONDARY, Button, button
from bot.screens.components.ids import control
from bot.screens.components.names import told_apart
from bot.screens.lines import duration, moment
from engine.games import GAMES
from engine.language import tr
from engine.night import scoring
from engine.night.state import Match, Night

ACCENT = 0xF0A91C


def night_button(
    night: Night, label: str, action: str, *detail: object, style: int = SECONDARY, emoji: str = ""
) -> Button:
    return button(label, night_control(night, action, *detail), style, emoji)


def night_control(night: Night, action: str, *detail: object) -> str:
    return control("night", 0, night.id, action, *detail)


def title(night: Night) -> str:
    return tr("{game} night", game=night.plan.rules.card_file.title)


def labels(night: Night) -> dict[int, str]:
    """Each player's name as plain text, by number."""
    return dict(zip(night.players, _told_apart(night)[0], strict=True))


def names(night: Night) -> dict[int, str]:
    """The same as markdown."""
    return dict(zip(night.players, _told_apart(night)[1], strict=True))


def _told_apart(night: Night) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return told_apart(tuple(player.name or tr("Former player") for player in night.players.values()))


def round_name(night: Night, number: int) -> str:
    """`number` counts from 1."""
    if number > night.plan.rounds:
        return tr("The final")
    return tr("Round {number} of {rounds}", number=number, rounds=night.plan.rounds)


def table_name(night: Night, match: Match) -> str:
    """By its thread's number, where it has one."""
    room = next((room for room in night.rooms if room.id == match.channel_id), None)
    return tr("Table {number}", number=room.number) if room else tr("Another table")


def points(number: float) -> str:
    """A tie can leave half a point."""
    return f"{int(number)}{'½' * (number % 1 > 0)}"


def when(at: float) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{int(at)}:F> ({moment(at)})"


def time_limit(night: Night) -> str:
    return duration(night.plan.round_time)


def scoring_words(night: Night) -> str:
    size = night.plan.table_size
    example = ", ".join(points(scoring.points(range(size), seat)) for seat in range(size))
    return tr(
        "Points: {playing} for playing, and up to {beating} for the share of your table that you beat "
        "({example} at a table of {size}). Places go by {standing}. "
        "Tie-breaks: wins, opponents’ points, earlier sign-up.",
        playing=scoring.FOR_PLAYING,
        beating=scoring.FOR_BEATING_ALL,
        example=example,
        size=size,
        standing=tr(GAMES[night.plan.game].standing_words),
    )

"""One person's private view of a night: whether they are in, where they sit, and how they stand."""

from bot.screens.components.builders import PRIMARY, Message, link, message, rows, text
from bot.screens.night import words
from bot.screens.night.notice import ending_words, progress, start_lines
from bot.screens.night.words import night_button
from engine.language import tr
from engine.night import actions, scoring
from engine.night.state import Match, Night
from engine.table.info import User


def personal(night: Night, user: User, notice_id: int | None, *remarks: str | None) -> Message:
    """`notice_id` is that of the public message, for a link to it."""
    number = night.number_of(user.id)
    match = next((match for match in night.current if number in match.seats), None)
    is_dropped = night.is_open and actions.is_dropped(night, user.id)
    is_in, server = number in night.present, f"https://discord.com/channels/{night.guild_id}"
    may_change = night.is_open and not night.is_last_round and not is_dropped
    buttons = [
        link(tr("Go to my table"), f"{server}/{match.channel_id}") if match and match.is_playing else None,
        night_button(night, tr("Sign up"), "join", style=PRIMARY) if may_change and not is_in else None,
        night_button(night, tr("Drop out"), "drop") if may_change and is_in else None,
        night_button(night, tr("Manage"), "desk") if actions.may_direct(night, user) else None,
        link(tr("Open the night"), f"{server}/{night.channel_id}/{notice_id}") if notice_id else None,
    ]
    dropped = tr("You have been dropped from this night. Only its director or a moderator can undo that.")
    status = dropped if is_dropped else _status(night, number, match)
    return message(
        text(*remarks),
        text(f"**{status}**", *where_it_stands(night), _score(night, number)),
        *rows(buttons),
        accent=words.ACCENT,
    )


def where_it_stands(night: Night) -> list[str]:
    if not night.is_open or night.ending:
        return [ending_words(night)]
    return [progress(night)] if night.rounds else start_lines(night)


def _status(night: Night, number: int | None, match: Match | None) -> str:
    if not night.is_open or night.ending:
        return tr("This night is over.")
    presence = None if number is None else night.players[number].presence
    if presence is None:
        return tr("You are not signed up.")
    if match and match.is_playing:
        if presence == "out":
            return tr("You have dropped out of later rounds. Finish this game, or it scores nothing.")
        return tr("You are playing in {channel}.", channel=f"<#{match.channel_id}>")
    if match and match.is_waiting and presence == "in":
        return tr("Your table is about to open. I will ping you there.")
    if night.is_last_round:
        return tr("You have no more games in this night.")
    if presence == "absent":
        return tr("You missed or left your game, so you sit out until you press Sign up.")
    if presence == "out":
        return tr("You have dropped out. You keep your points, and can sign up again.")
    if len(night.rounds) == night.plan.rounds:
        return tr("If you reach the final, I will ping you there.")
    if night.rounds:
        return tr("You are in the next round. I will ping you at your table.")
    if night.starts_at and not night.reminded:
        return tr("You are signed up. I will remind you shortly before the start.")
    return tr("You are signed up. I will ping you at your table.")


def _score(night: Night, number: int | None) -> str | None:
    for place, score in enumerate(scores := scoring.standings(night), 1):
        if score.player == number and (score.opponents or score.points):
            return tr(
                "Place {place} of {players} · points: {points} · wins: {wins} · opponents’ points: {average}",
                place=place,
                players=len(scores),
                points=words.points(score.points),
                wins=score.wins,
                average=round(score.opposition),
            )
    return None

"""What a night announces in its channel: the reminder, a new start, drops, corrections and an early end."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.screens.announcement import Announcement
from bot.screens.components.builders import Button, Message, classic
from bot.screens.lines import moment
from bot.screens.night import words
from bot.screens.night.notice import ending_words
from bot.screens.night.words import night_button
from engine.language import tr
from engine.night.state import News, Night

_ABOUT_THE_START = ("reminder", "moved")


def announcements(night: Night) -> Iterator[Announcement]:
    """Those that are still worth making. The presenter posts each one once."""
    for index, news in enumerate(night.news):
        if not _is_stale(night, news, night.news[index + 1 :]):
            yield Announcement(f"news:{index}", night.channel_id, partial(_announced, night, news))


def _is_stale(night: Night, news: News, later: Sequence[News]) -> bool:
    if news.kind in _ABOUT_THE_START:
        is_outdated = any(other.kind in _ABOUT_THE_START for other in later)
        return is_outdated or night.status != "sign-up" or not night.present
    if news.kind == "resumed":
        return not night.is_open or night.paused_at is not None or news in later
    return news.kind == "ended" and not night.present


def _announced(night: Night, news: News) -> Message:
    """A classic message, since only such a one shows its words in a phone's notification."""
    match = night.match(news.table_id)
    concerned = match.seats if match else news.players or night.present
    people = [night.players[number] for number in concerned if number in night.players]
    pinged = tuple(person.user_id for person in people if person.user_id)
    mentions = " ".join(f"<@{user_id}>" for user_id in pinged)
    return classic(f"{_told(night, news)}\n{mentions}".strip(), _button(night, news), pinged=pinged)


def _button(night: Night, news: News) -> Button | None:
    if news.kind in _ABOUT_THE_START:
        return night_button(night, tr("Drop out"), "leave")
    if news.kind == "resumed":
        return night_button(night, tr("My table"), "status")
    return None if night.status == "cancelled" else night_button(night, tr("Where I stand"), "status")


def _told(night: Night, news: News) -> str:
    title, names = words.title(night), words.names(night)
    named = [names.get(number, tr("Former player")) for number in news.players]
    by = tr("The director") if news.by_director else tr("A moderator")
    match news.kind:
        case "reminder":
            return "🌙 " + tr("**{night}** starts {when}.", night=title, when=moment(night.starts_at or 0))
        case "moved":
            when = words.when(night.starts_at or 0)
            return "🕗 " + tr("**{night}** has a new start: {when}.", night=title, when=when)
        case "resumed":
            return "▶️ " + tr("**{night}** goes on after its pause.", night=title)
        case "ended" if night.status == "cancelled":
            return f"🚪 {tr('**{night}** is called off.', night=title)} {ending_words(night)}"
        case "ended":
            return f"🏁 {tr('**{night}** has ended early.', night=title)} {ending_words(night)}"
        case "dropped":
            return "🚫 " + tr("{official} dropped {name} from the night.", official=by, name=named[0])
        case "readmitted":
            return "⚖️ " + tr("{official} let {name} sign up again.", official=by, name=named[0])
        case "corrected":
            rounds = ([match.table_id for match in round_.matches] for round_ in night.rounds)
            number = next(n for n, tables in enumerate(rounds, 1) if news.table_id in tables)
            return "✏️ " + tr(
                "{official} corrected a result ({round}). The order is now: {order}.",
                official=by,
                round=words.round_name(night, number),
                order=", ".join(named),
            )

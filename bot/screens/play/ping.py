"""The messages that call people to a table. They are plain text, which a phone's notification shows."""

from collections.abc import Sequence

from bot.screens import lines
from bot.screens.components.builders import PRIMARY, SUCCESS, Button, Message, button, classic, link, note
from bot.screens.components.ids import control
from bot.screens.components.names import escape, plain
from bot.screens.lobby.board import keep_open_button
from bot.screens.scene import Scene
from engine.language import listed, tr


def question(scene: Scene, user_ids: Sequence[int]) -> Message:
    """It says nothing of who has answered."""
    return _ping(_asking(scene, user_ids), user_ids, lines.hand_button(scene))


def reminder(scene: Scene, user_ids: Sequence[int]) -> Message:
    words = "⏰ " + tr("Reminder for {question}", question=_asking(scene, user_ids))
    return _ping(words, user_ids, lines.hand_button(scene))


def dealt(scene: Scene, user_ids: Sequence[int]) -> Message:
    first = scene.voice.who(scene.view.turn)
    words = tr(
        "{players}: your game of {game} has begun. {who} is to play.", who=first, **_to(scene, user_ids)
    )
    return _ping(words, user_ids, lines.hand_button(scene))


def thread_opened(scene: Scene, user_ids: Sequence[int]) -> Message:
    words = tr("{players}: your table of {game} is here.", **_to(scene, user_ids))
    return _ping(words, user_ids, lines.hand_button(scene))


def invitation(scene: Scene, user_ids: Sequence[int]) -> Message:
    if scene.info.earlier_games:
        words = tr(
            "{players}: {host} asks for a rematch of {game}.", host=_host(scene), **_to(scene, user_ids)
        )
    else:
        words = tr("{players}: {host} invites you to play {game}.", host=_host(scene), **_to(scene, user_ids))
    accept = button(tr("Accept"), scene.control("join"), SUCCESS)
    return _ping(words, user_ids, accept, button(tr("Decline"), scene.control("decline")))


def declined(scene: Scene, user_ids: Sequence[int], name: str) -> Message:
    words = tr("{players}: {name} cannot play {game} this time.", name=_shown(name), **_to(scene, user_ids))
    return _ping(words, user_ids, _lobby_button(scene))


def unanswered(scene: Scene, user_ids: Sequence[int]) -> Message:
    words = tr(
        "{players}: no answer yet from {names}. As a slow game of {game}, it can wait for days.",
        names=listed(_shown(seat.name) for seat in scene.info.reserved),
        **_to(scene, user_ids),
    )
    return _ping(words, user_ids, keep_open_button(scene))


def joined(scene: Scene, user_ids: Sequence[int]) -> Message:
    words = tr("{players}: someone has joined your table of {game}.", **_to(scene, user_ids))
    return _ping(words, user_ids, _lobby_button(scene))


def table_opened(scene: Scene, user_ids: Sequence[int]) -> Message:
    words = tr("{players}: {host} has opened a table of {game}.", host=_host(scene), **_to(scene, user_ids))
    join = button(tr("Join"), scene.control("join"), PRIMARY)
    return _ping(words, user_ids, join, button(tr("Stop these pings"), control("alerts", 0, 0)))


def seat_request(scene: Scene, user_ids: Sequence[int]) -> Message:
    applicant = scene.info.applicant
    assert applicant
    words = tr(
        "{players}: {name} asks to take a computer’s seat in your game of {game}. "
        "You would both be on a clock.",
        name=_shown(applicant.name),
        **_to(scene, user_ids),
    )
    agree = button(tr("Let them in"), scene.control("let-in", applicant.user_id, 1), SUCCESS)
    return _ping(
        words, user_ids, agree, button(tr("No, thanks"), scene.control("let-in", applicant.user_id, 0))
    )


def way_to_thread(scene: Scene) -> Message:
    """For a host whose table is in another place than their command."""
    info = scene.info
    address = f"https://discord.com/channels/{info.guild_id}/{info.channel_id}"
    return note(
        tr("Your table is open in {thread}. Your hand is there too.", thread=f"<#{info.channel_id}>"),
        link(tr("Go to my table"), address),
    )


def _asking(scene: Scene, user_ids: Sequence[int]) -> str:
    if scene.view.phase == "turn":
        words = tr("{players}: your turn in {game}", **_to(scene, user_ids))
    else:
        asked = scene.presentation.prompt(scene.view, scene.voice)
        words = tr("{players}: your move in {game}", **_to(scene, user_ids)) + f" · {asked}"
    # On a line of its own, since a notification may not render it.
    clock = "\n-# " + tr("Time runs out {when}", when=lines.moment(scene.deadline)) if scene.deadline else ""
    return words + clock


def _lobby_button(scene: Scene) -> Button:
    return button(tr("Go to my table"), scene.control("hand"), PRIMARY)


def _ping(words: str, user_ids: Sequence[int], *buttons: Button) -> Message:
    return classic(words, *buttons, pinged=tuple(user_ids))


def _to(scene: Scene, user_ids: Sequence[int]) -> dict[str, str]:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return {"players": mentions, "game": scene.info.rules.card_file.title}


def _host(scene: Scene) -> str:
    return next(_shown(seat.name) for seat in scene.info.seats if seat.user_id == scene.info.host_id)


def _shown(name: str) -> str:
    return escape(plain(name))

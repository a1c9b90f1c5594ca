"""The messages that call players to the table. They are plain text, which a phone's notification shows."""

from collections.abc import Sequence

from bot.screens import lines
from bot.screens.components.builders import PRIMARY, Message, button, classic, link, note
from bot.screens.scene import Scene
from engine.language import tr


def ping(scene: Scene, user_ids: Sequence[int]) -> Message:
    """It says nothing of who has answered."""
    players, game = _mentions(user_ids), scene.info.rules.card_file.title
    if scene.view.phase == "turn":
        words = tr("{players}: your turn in {game}", players=players, game=game)
    else:
        asked = scene.presentation.prompt(scene.view, scene.voice)
        words = tr("{players}: your move in {game}", players=players, game=game) + f" · {asked}"
    # On a line of its own, since a notification may not render it.
    clock = "\n-# " + tr("Time runs out {when}", when=lines.moment(scene.deadline)) if scene.deadline else ""
    return classic(words + clock, lines.hand_button(scene), pinged=tuple(user_ids))


def call(scene: Scene, user_ids: Sequence[int], rematch: bool) -> Message:
    """For people who are not watching: to a lobby, or to a game that has been dealt."""
    values = {"players": _mentions(user_ids), "game": scene.info.rules.card_file.title}
    if scene.dealt:
        first = scene.voice.who(scene.view.turn)
        words = tr("{players}: your game of {game} has begun. {who} is to play.", who=first, **values)
    elif rematch:
        words = tr("{players}: a rematch of {game} is waiting for you.", **values)
    else:
        words = tr("{players}: your table of {game} is here.", **values)
    holders = {seat.holder for seat in scene.info.seats if seat.user_id in user_ids}
    return classic(
        words,
        lines.hand_button(scene) if "present" in holders else None,
        button(tr("Join"), scene.control("join"), PRIMARY) if "reserved" in holders else None,
        pinged=tuple(user_ids),
    )


def way_to_thread(scene: Scene) -> Message:
    """For a host whose table is in another place than their command."""
    info = scene.info
    address = f"https://discord.com/channels/{info.guild_id}/{info.channel_id}"
    return note(
        tr("Your table is open in {thread}. Your hand is there too.", thread=f"<#{info.channel_id}>"),
        link(tr("Go to my table"), address),
    )


def _mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)

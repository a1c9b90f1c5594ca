"""A player's options at a table: auto-pass, more time, pausing, ending and leaving."""

from bot.screens import lines
from bot.screens.components.builders import (
    DANGER,
    PRIMARY,
    SUCCESS,
    Button,
    Message,
    beside,
    button,
    message,
    note,
    rows,
    text,
)
from bot.screens.components.shapes import Section
from bot.screens.lobby.board import auto_pass_cost
from bot.screens.lobby.settings import removal
from bot.screens.play import standing
from bot.screens.scene import Scene
from engine.language import tr, trn
from engine.table.actions.more_time import extensions_left, is_clocked
from engine.table.actions.seating import removable
from engine.table.results.outcome import last_player


def options(scene: Scene, notice: str | None = None) -> Message:
    info, reader = scene.info, scene.reader
    assert reader is not None
    playing, out = reader not in scene.view.out, scene.view.out
    clocked, votes = playing and is_clocked(info, out), info.night_id is None
    is_last = last_player(info, out) == reader
    away = [index for index in removable(info) if index != reader]
    return message(
        text(f"### {tr('Options at {table}', table=scene.table_name)}", notice and f"**{notice}**"),
        _auto_pass(scene, reader) if scene.presentation.has_windows else None,
        standing.option(scene),
        _more_time(scene, reader) if clocked else None,
        _pause(scene) if clocked and votes and not info.paused else None,
        _take_win(scene) if is_last else _end(scene) if votes else None,
        None if is_last else _leave(scene, playing),
        removal(scene, away, tr("Remove a player who is away"))
        if info.seats[reader].user_id == info.host_id
        else None,
        *rows([button(tr("Back to my hand"), scene.control("hand"), PRIMARY, "🃏")]),
        accent=scene.presentation.accent,
    )


def leave_question(scene: Scene) -> Message:
    return note(
        f"**{tr('Leave this game?')}**\n"
        + tr("It counts as a loss, a computer takes your seat, and you cannot come back."),
        button(tr("Stay"), scene.control("hand"), PRIMARY),
        button(tr("Leave the game"), scene.control("leave", "sure"), DANGER),
    )


def _option(title: str, about: str, control: Button) -> Section:
    return beside(f"**{title}**\n-# {about}", control)


def _auto_pass(scene: Scene, reader: int) -> Section:
    on = scene.info.auto_passes(reader)
    title = (
        tr("**Auto-pass when I have no answer:** on")
        if on
        else tr("**Auto-pass when I have no answer:** off")
    )
    switch = button(tr("Turn off") if on else tr("Turn on"), scene.control("auto-pass", int(not on)))
    return beside(f"{title}\n-# {auto_pass_cost()} {tr('Your choice is kept for later games.')}", switch)


def _more_time(scene: Scene, reader: int) -> Section:
    left = extensions_left(scene.info, reader)
    about = trn(
        "Adds your time for this move once more. You can do that {n} more time in this game.",
        "Adds your time for this move once more. You can do that {n} more times in this game.",
        left,
    )
    ask = button(tr("More time"), scene.control("more-time", left), disabled=not left)
    return _option(
        tr("More time"), about if left else tr("You have had all your extra time in this game."), ask
    )


def _pause(scene: Scene) -> Section:
    about = tr(
        "The clocks stop for up to {time} once all agree.", time=lines.duration(scene.info.pace.longest_pause)
    )
    return _option(tr("Take a break"), about, button(tr("Ask to pause"), scene.control("pause")))


def _end(scene: Scene) -> Section:
    about = tr("It ends with no result once all present players agree.")
    return _option(tr("End the game"), about, button(tr("Ask to end"), scene.control("agree")))


def _take_win(scene: Scene) -> Section:
    claim = button(tr("Take the win"), scene.control("claim"), SUCCESS)
    return _option(tr("End the game"), lines.walkover_words(), claim)


def _leave(scene: Scene, playing: bool) -> Section:
    about = (
        tr("It counts as a loss, and a computer takes your seat.")
        if playing
        else tr("You are out, so it costs nothing.")
    )
    return _option(tr("Leave"), about, button(tr("Leave"), scene.control("leave", "dealt"), DANGER))

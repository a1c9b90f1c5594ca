"""A player's options at a table: auto-pass, ending and leaving."""

from bot.screens.parts import (
    DANGER,
    Message,
    Option,
    Part,
    beside,
    button,
    message,
    select,
    text,
)
from bot.screens.scene import Scene
from engine.table.seating import identity


def options(scene: Scene) -> Message:
    info, reader = scene.info, scene.reader
    assert reader is not None
    on, out = info.seats[reader].auto_pass, reader in scene.view.out
    auto_pass = beside(
        f"**Auto-pass when I have no answer:** {'on' if on else 'off'}\n"
        "-# It saves waiting, but an instant pass tells the others that you held no answer, "
        "and a wait that you do.",
        button("Turn off" if on else "Turn on", scene.control("auto-pass", int(not on))),
    )
    leaving = (
        "You are out, so it costs nothing." if out else "It counts as a loss, and a computer takes your seat."
    )
    away = [index for index, seat in enumerate(info.seats) if seat.holder == "away" and index != reader]
    return message(
        text(f"### Options at {scene.table_name}"),
        auto_pass if scene.presentation.has_windows else None,
        beside(
            "**End the game**\n-# It ends with no result once all present players agree.",
            button("Ask to end", scene.control("agree")),
        ),
        beside(f"**Leave**\n-# {leaving}", button("Leave", scene.control("leave", "dealt"), DANGER)),
        removal(scene, away, "Remove a player who is away")
        if info.seats[reader].user_id == info.host_id
        else None,
        accent=scene.presentation.accent,
    )


def removal(scene: Scene, seats: list[int], placeholder: str) -> Part | None:
    choices = [
        (f"{index}:{identity(scene.info.seats[index])}", Option(scene.label_voice.names[index]))
        for index in seats
    ]
    return select(scene.control("remove"), placeholder, choices) if choices else None

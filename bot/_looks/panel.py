"""A player's private panel, which is enough to play from, and the options behind it."""

from bot._looks import lines, pictures
from bot._looks.controls import controls
from bot._looks.lobby import lobby_panel
from bot._looks.parts import (
    DANGER,
    SUCCESS,
    Message,
    Option,
    Part,
    beside,
    button,
    message,
    note,
    picture,
    rows,
    rule,
    select,
    text,
)
from bot._looks.scene import Scene
from bot._looks.steps import START, Step
from engine._table.seating import identity

_COACHING_LINES = 2


def panel(scene: Scene, step: Step = START, notice: str | None = None) -> Message:
    sheet = scene.sheet
    where = f"-# {sheet.rules.card_file.emoji} <#{sheet.channel_id}> · {scene.table_name}"
    if scene.reader is None or (scene.dealt is None and not sheet.is_open):
        return note(
            f"{where}\n{lines.halt(scene) if not sheet.is_open else 'You have no seat at this table.'}"
        )
    if scene.dealt is None:
        return lobby_panel(scene, notice)
    view, look, voice = scene.view, scene.look, scene.voice
    hand = None if scene.reader in view.out else pictures.hand(sheet.rules, view.held)
    vote, vote_buttons = lines.end_vote(scene)
    moves, passing = _controls(scene, step)
    return message(
        text(where, *lines.seats(scene), *look.table(view, voice)),
        text(lines.recent(scene, 4)),
        picture(hand),
        text(_hand(scene) if hand else None),
        rule(),
        text(vote),
        *rows(vote_buttons),
        text(*_situation(scene), notice and f"⚠️ {notice}"),
        *moves,
        *rows(_footer(scene, passing)),
        accent=look.accent,
        upload=hand,
    )


def _hand(scene: Scene) -> str:
    groups = pictures.grouped(scene.sheet.rules, scene.view.held)
    cards = ", ".join(scene.voice.card(card) + f"\N{NO-BREAK SPACE}×{n}" * (n > 1) for card, n in groups)
    return f"-# **Your hand:** {cards or 'empty'}"


def _is_away(scene: Scene) -> bool:
    return scene.reader is not None and scene.sheet.seats[scene.reader].holder == "away"


def _situation(scene: Scene) -> list[str]:
    view, look, voice = scene.view, scene.look, scene.voice
    if halted := lines.halt(scene):
        return [halted]
    if scene.reader in view.out:
        return [
            "You are out. Watch on, or leave and sit elsewhere: it costs you nothing.",
            lines.waiting(scene),
        ]
    if _is_away(scene):
        return ["💤 **You are away,** so a computer is playing your seat.", lines.waiting(scene)]
    if view.awaited:
        task = "your turn" if view.phase == "turn" else look.task(view, voice)
        status = [f"👉 **{task[0].upper()}{task[1:]}**{lines.countdown(scene)}"]
    elif scene.reader in view.asked:
        status = [f"⏳ You have answered. Waiting for the rest{lines.countdown(scene)}"]
    else:
        status = [lines.waiting(scene)]
    coaching = [f"-# 💡 {line}" for line in look.coach(view, voice)[:_COACHING_LINES]]
    return [*look.chain(view, voice), *status, *coaching]


def _controls(scene: Scene, step: Step) -> tuple[list[Part | None], Part | None]:
    if not scene.sheet.is_open:
        return [], None
    if _is_away(scene):
        return [*rows([button("I’m back", scene.control("back"), SUCCESS)])], None
    return controls(scene, step)


def after_buttons(scene: Scene) -> list[Part]:
    return [button("Rematch", scene.control("rematch"), SUCCESS), button("Replay", scene.control("replay"))]


def _footer(scene: Scene, passing: Part | None) -> list[Part]:
    """Three buttons at most, so that it is one line on a phone."""
    if not scene.sheet.is_open:
        return [*(after_buttons(scene) if scene.sheet.status == "finished" else ()), lines.log_button(scene)]
    return [
        passing or lines.log_button(scene),
        lines.rules_button(scene),
        button("Options", scene.control("options")),
    ]


def options(scene: Scene) -> Message:
    sheet, reader = scene.sheet, scene.reader
    assert reader is not None
    on, out = sheet.seats[reader].auto_pass, reader in scene.view.out
    auto_pass = beside(
        f"**Auto-pass when I have no answer:** {'on' if on else 'off'}\n"
        "-# It saves waiting, but an instant pass tells the others that you held no answer, "
        "and a wait that you do.",
        button("Turn off" if on else "Turn on", scene.control("auto-pass", int(not on))),
    )
    leaving = (
        "You are out, so it costs nothing." if out else "It counts as a loss, and a computer takes your seat."
    )
    away = [index for index, seat in enumerate(sheet.seats) if seat.holder == "away" and index != reader]
    return message(
        text(f"### Options at {scene.table_name}"),
        auto_pass if scene.look.has_windows else None,
        beside(
            "**End the game**\n-# It ends with no result once all present players agree.",
            button("Ask to end", scene.control("agree")),
        ),
        beside(f"**Leave**\n-# {leaving}", button("Leave", scene.control("leave", "dealt"), DANGER)),
        removal(scene, away, "Remove a player who is away")
        if sheet.seats[reader].user_id == sheet.host_id
        else None,
        accent=scene.look.accent,
    )


def removal(scene: Scene, seats: list[int], placeholder: str) -> Part | None:
    choices = [
        (f"{index}:{identity(scene.sheet.seats[index])}", Option(scene.label_voice.names[index]))
        for index in seats
    ]
    return select(scene.control("remove"), placeholder, choices) if choices else None

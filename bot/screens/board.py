"""The board: a table's one public message during play."""

from bot.screens import lines
from bot.screens.parts import SUCCESS, Message, Part, button, message, rows, rule, text
from bot.screens.scene import Scene
from engine.rules_files import named_rules
from engine.table.seating import free_seats


def board(scene: Scene) -> Message:
    info, view, presentation, voice = scene.info, scene.view, scene.presentation, scene.voice
    about = [f"Turn {view.turns + 1}" if info.is_open else "Over", f"{info.pace_name} pace"]
    if not info.rules.is_standard:
        about.append(named_rules(info.rules).name)
    vote, vote_buttons = lines.end_vote(scene)
    return message(
        text(f"### {scene.title}", f"-# {' · '.join([*about, scene.table_name])}"),
        text(*lines.seats(scene), *presentation.table(view, voice)),
        text(lines.recent(scene, 4)),
        rule(),
        text(*_question(scene), vote),
        *rows(_buttons(scene)),
        *rows(vote_buttons),
        accent=presentation.accent,
    )


def _question(scene: Scene) -> list[str]:
    if halted := lines.halt(scene):
        return [halted]
    view, presentation, voice = scene.view, scene.presentation, scene.voice
    outcome = [f"If nobody answers, {presentation.outcome(view, voice)}."] if view.phase == "window" else []
    return [*presentation.chain(view, voice), *outcome, lines.waiting(scene)]


def _buttons(scene: Scene) -> list[Part | None]:
    info = scene.info
    if not info.is_open:
        again = button("New table", scene.control("rematch"), SUCCESS) if info.status == "closed" else None
        return [again, lines.log_button(scene)]
    away = any(seat.holder == "away" for seat in info.seats)
    return [
        lines.hand_button(scene),
        lines.rules_button(scene),
        lines.log_button(scene),
        button("I’m back", scene.control("back"), SUCCESS) if away else None,
        button("Take a computer’s seat", scene.control("join")) if free_seats(info, scene.view.out) else None,
    ]

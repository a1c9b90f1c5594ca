"""The board: a table's one public message during play."""

from bot.screens import lines
from bot.screens.components.builders import SUCCESS, Button, Message, button, message, rows, rule, text
from bot.screens.scene import Scene
from engine.language import tr, trc
from engine.table.actions.seating import free_seats


def board(scene: Scene) -> Message:
    info, view, presentation, voice = scene.info, scene.view, scene.presentation, scene.voice
    about = [
        tr("Turn {number}", number=view.turns + 1) if info.is_open else trc("said of a game", "Over"),
        tr("{pace} pace", pace=lines.pace_name(info.pace_name)),
        lines.special_rules(info.rules),
        scene.table_name,
    ]
    score = lines.series_score(scene)
    vote, vote_buttons = lines.end_vote(scene)
    return message(
        text(f"### {scene.title}", f"-# {' · '.join(filter(None, about))}", score and f"-# {score}"),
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
    outcome = [presentation.outcome(view, voice)] if view.phase == "window" else []
    return [*presentation.chain(view, voice), *outcome, lines.waiting(scene)]


def _buttons(scene: Scene) -> list[Button | None]:
    info = scene.info
    if not info.is_open:
        # A result has a message of its own, with these buttons.
        return [*(() if info.has_result else lines.after_buttons(scene)), lines.log_button(scene)]
    away = any(seat.holder == "away" for seat in info.seats)
    return [
        lines.hand_button(scene),
        lines.rules_button(scene),
        lines.log_button(scene),
        button(tr("I’m back"), scene.control("back"), SUCCESS) if away else None,
        button(tr("Take a computer’s seat"), scene.control("join"))
        if free_seats(info, scene.view.out)
        else None,
    ]

"""A player's private panel, which is enough to play from."""

from bot.screens import lines, pictures
from bot.screens.controls import controls
from bot.screens.lobby import lobby_panel
from bot.screens.parts import (
    SUCCESS,
    Button,
    Message,
    Part,
    button,
    message,
    note,
    picture,
    rows,
    rule,
    text,
)
from bot.screens.scene import Scene
from bot.screens.steps import START, Step

_COACHING_LINES = 2


def panel(scene: Scene, step: Step = START, notice: str | None = None) -> Message:
    info = scene.info
    where = f"-# {info.rules.card_file.emoji} <#{info.channel_id}> · {scene.table_name}"
    if scene.reader is None or (scene.dealt is None and not info.is_open):
        return note(
            f"{where}\n{lines.halt(scene) if not info.is_open else 'You have no seat at this table.'}"
        )
    if scene.dealt is None:
        return lobby_panel(scene, notice)
    view, presentation, voice = scene.view, scene.presentation, scene.voice
    hand = None if scene.reader in view.out else pictures.hand(info.rules, view.held)
    vote, vote_buttons = lines.end_vote(scene)
    moves, passing = _controls(scene, step)
    return message(
        text(None if scene.lesson else where, *lines.seats(scene), *presentation.table(view, voice)),
        text(lines.recent(scene, 4)),
        picture(hand),
        text(_hand(scene) if hand else None),
        rule(),
        text(vote),
        *rows(vote_buttons),
        text(*_situation(scene), *scene.lesson, notice and f"⚠️ {notice}"),
        *moves,
        *rows(_footer(scene, passing)),
        accent=presentation.accent,
        upload=hand,
    )


def _hand(scene: Scene) -> str:
    groups = pictures.grouped(scene.info.rules, scene.view.held)
    cards = ", ".join(scene.voice.card(card) + f"\N{NO-BREAK SPACE}×{n}" * (n > 1) for card, n in groups)
    return f"-# **Your hand:** {cards or 'empty'}"


def _is_away(scene: Scene) -> bool:
    return scene.reader is not None and scene.info.seats[scene.reader].holder == "away"


def _situation(scene: Scene) -> list[str]:
    view, presentation, voice = scene.view, scene.presentation, scene.voice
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
        task = "your turn" if view.phase == "turn" else presentation.task(view, voice)
        status = [f"👉 **{task[0].upper()}{task[1:]}**{lines.countdown(scene)}"]
    elif scene.reader in view.asked:
        status = [f"⏳ You have answered. Waiting for the rest{lines.countdown(scene)}"]
    else:
        status = [lines.waiting(scene)]
    coaching = [f"-# 💡 {line}" for line in presentation.coach(view, voice)[:_COACHING_LINES]]
    return [*presentation.chain(view, voice), *status, *(() if scene.lesson else coaching)]


def _controls(scene: Scene, step: Step) -> tuple[list[Part | None], Button | None]:
    if not scene.info.is_open:
        return [], None
    if _is_away(scene):
        return [*rows([button("I’m back", scene.control("back"), SUCCESS)])], None
    return controls(scene, step)


def after_buttons(scene: Scene) -> list[Button]:
    return [button("Rematch", scene.control("rematch"), SUCCESS), button("Replay", scene.control("replay"))]


def _footer(scene: Scene, passing: Button | None) -> list[Button]:
    """Three buttons at most, so that it is one line on a phone."""
    if not scene.info.is_open:
        return [*(after_buttons(scene) if scene.info.status == "finished" else ()), lines.log_button(scene)]
    return [
        passing or lines.log_button(scene),
        lines.rules_button(scene),
        button("Options", scene.control("options")),
    ]

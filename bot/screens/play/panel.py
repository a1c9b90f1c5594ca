"""A player's private panel, which is enough to play from."""

from collections.abc import Sequence
from functools import lru_cache

from bot.screens import lines
from bot.screens.components import pictures
from bot.screens.components.builders import (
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
from bot.screens.lobby.board import lobby_panel
from bot.screens.play.layout import controls
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from engine.core.voice import Voice
from engine.language import current_language, tr, trc
from engine.rules.resolved import Rules

_COACHING_LINES = 2


def panel(scene: Scene, step: Step = START, notice: str | None = None, tip: str | None = None) -> Message:
    info = scene.info
    where = f"-# {info.rules.card_file.emoji} <#{info.channel_id}> · {scene.table_name}"
    if scene.reader is None or (scene.dealt is None and not info.is_open):
        if info.is_open:
            return note(f"{where}\n{tr('You have no seat at this table.')}")
        return note(f"{where}\n{lines.halt(scene)}", *lines.after_buttons(scene))
    if scene.dealt is None:
        return lobby_panel(scene, notice)
    view, presentation = scene.view, scene.presentation
    hand = None
    if scene.reader not in view.out:
        hand = pictures.hand(info.rules, view.held, presentation.effects(view))
    return message(
        text(None if scene.lesson else where, *lines.seats(scene), *presentation.table(view, scene.voice)),
        *_decisions(scene),
        text(lines.recent(scene, 4)),
        picture(hand),
        text(_hand(info.rules, view.held, current_language()) if hand else None),
        rule(),
        # A refusal goes last, beside the control that was refused.
        text(*_situation(scene), *scene.lesson, tip, notice and f"⚠️ {notice}"),
        *_controls(scene, step),
        *rows(_footer(scene)),
        accent=presentation.accent,
        upload=hand,
    )


def page_of_panel(scene: Scene, page: Message) -> Message:
    return page


def _decisions(scene: Scene) -> list[Part | None]:
    """Buttons that appear unasked, kept well above the thumb that is making moves."""
    if not scene.info.is_open:
        return [*rows(lines.after_buttons(scene))]
    vote, buttons = lines.end_vote(scene)
    return [text(vote), *rows(buttons)]


@lru_cache(maxsize=2048)
def _hand(rules: Rules, held: tuple[str, ...], language: str) -> str:
    card = Voice(rules.card_file, (), emoji=True).card
    named = (card(key) + f"\N{NO-BREAK SPACE}×{n}" * (n > 1) for key, n in pictures.grouped(rules, held))
    return "-# " + (
        tr("**Your hand:** {cards}", cards=", ".join(named)) if held else tr("**Your hand:** empty")
    )


def _is_away(scene: Scene) -> bool:
    return scene.reader is not None and scene.info.seats[scene.reader].holder == "away"


def _situation(scene: Scene) -> list[str]:
    view, presentation, voice = scene.view, scene.presentation, scene.voice
    if halted := lines.halt(scene):
        return [halted]
    if scene.reader in view.out:
        return [
            tr("You are out. Watch on, or leave and sit elsewhere: it costs you nothing."),
            lines.waiting(scene),
        ]
    if _is_away(scene):
        return ["💤 " + tr("**You are away,** so a computer is playing your seat."), lines.waiting(scene)]
    if view.awaited:
        status = [f"👉 **{presentation.prompt(view, voice)}**{lines.countdown(scene)}"]
        if view.phase == "window":
            status.append(presentation.outcome(view, voice))
    elif scene.reader in view.asked:
        status = [f"⏳ {tr('You have answered. Waiting for the rest')}{lines.countdown(scene)}"]
    else:
        status = [lines.waiting(scene)]
    coaching = () if scene.lesson else presentation.coach(view, voice)[:_COACHING_LINES]
    return [*presentation.chain(view, voice), *status, *(f"-# 💡 {line}" for line in coaching)]


def _controls(scene: Scene, step: Step) -> Sequence[Part | None]:
    if not scene.info.is_open or scene.info.is_held:
        return []
    if _is_away(scene):
        return rows([button(tr("I’m back"), scene.control("back"), SUCCESS)])
    return controls(scene, step)


def _footer(scene: Scene) -> list[Button]:
    """The same harmless buttons on every panel, short enough for one line on a phone."""
    return [
        button(trc("a short button", "Pile"), scene.control("pile")),
        lines.log_button(scene),
        lines.rules_button(scene),
        button(trc("a short button", "Options"), scene.control("options"), disabled=not scene.info.is_open),
    ]

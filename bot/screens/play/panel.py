"""A player's private panel, which is enough to play from.

From top to bottom: what matters now, the seats, the news since their last move, their hand, their moves,
and the buttons for reading and options.
"""

from collections.abc import Sequence
from functools import partial

from bot.screens import lines
from bot.screens.coach.hint import hint_button
from bot.screens.components import pictures
from bot.screens.components.builders import (
    MOST_COMPONENTS,
    SUCCESS,
    Button,
    Message,
    Part,
    button,
    component_count,
    message,
    note,
    picture,
    rows,
    rule,
    text,
)
from bot.screens.lobby.board import lobby_panel
from bot.screens.play import standing
from bot.screens.play.layout import controls
from bot.screens.play.news import news, split_news
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from engine.language import tr, trc

_MOST_KINDS_PICTURED = 14  # a picture of more has no room for their names


def panel(
    scene: Scene,
    step: Step = START,
    notice: str | None = None,
    tip: str | None = None,
    *,
    onward: Sequence[Button] | None = None,
    footer: Sequence[Button] | None = None,
) -> Message:
    """A `notice` warns, and a `tip` informs.

    A lesson or a puzzle that is over gives `onward`, which stands in place of the question and its moves.
    """
    info = scene.info
    if scene.reader is None or (scene.dealt is None and not info.is_open):
        where = f"-# {info.rules.card_file.emoji} <#{info.channel_id}> · {scene.table_name}"
        if info.is_open:
            return note(f"{where}\n{tr('You have no seat at this table.')}")
        return note(f"{where}\n{lines.halt(scene)}", *lines.after_buttons(scene))
    if scene.dealt is None:
        return lobby_panel(scene, notice)
    view, presentation = scene.view, scene.presentation
    hand = (
        None if scene.reader in view.out else pictures.hand(info.rules, view.held, presentation.effects(view))
    )
    if hand:
        hand = hand._replace(in_words=partial(_hand_in_words, scene))
    is_crowded = hand and len(set(view.held)) > _MOST_KINDS_PICTURED
    is_first_step = not (step.verb or step.gathered)
    vote, vote_buttons = lines.end_vote(scene)
    above: list[Part | None] = [
        text(*scene.lesson, *(_situation(scene) if onward is None else ()), vote),
        # Rematch stands up here, out of the way of a double tap on the game's last move.
        *rows(vote_buttons if info.is_open or onward is not None else lines.after_buttons(scene)),
        text(*_table(scene)),
        text(news(scene)) if is_first_step else None,
        text(hand.in_words()) if hand and is_crowded else picture(hand),
    ]
    # A warning stands next to the button that caused it.
    remarks = text(tip or (_advice(scene) if is_first_step else None), notice and f"⚠️ {notice}")
    below: list[Part | None] = [
        *standing.offer(scene),
        rule(),
        *rows(_footer(scene) if footer is None else footer),
    ]
    # The container counts, and so do the remarks even if there are none, so that all pages split alike.
    room = MOST_COMPONENTS - 2 - component_count([*above, *below])
    moves = _moves(scene, step, room) if onward is None else rows(onward)
    return message(
        *above, remarks, *moves, *below, accent=presentation.accent, upload=None if is_crowded else hand
    )


def page_of_panel(scene: Scene, page: Message) -> Message:
    """A page that is open in the panel's place. It says so when its reader is needed back at the game."""
    if scene.dealt is None or scene.reader is None:
        return page
    if scene.view.awaited and not lines.halt(scene):
        call = f"👉 **{_question(scene)}**{lines.countdown(scene)}"
    else:
        call = None
    needed = text(lines.halt(scene), call, lines.end_vote(scene)[0])
    if needed is None:
        return page
    # The way back is in the last row, and the foot of a long message is what stays in view.
    *body, last = page.parts
    return message(*body, needed, last, accent=scene.presentation.accent, upload=page.upload)


def bystanders_outline(scene: Scene) -> object:
    """What must change before a bystander's panel is worth editing. The board follows every move."""
    view, presentation = scene.view, scene.presentation
    scores = [presentation.score(view, seat) for seat in range(view.players)]
    return view.turns, view.held, scores, bool(view.legal) and view.ticket, len(split_news(scene)[0])


def _hand_in_words(scene: Scene) -> str:
    held = pictures.grouped(scene.info.rules, scene.view.held)
    named = ", ".join(scene.voice.card(key) + f"\N{NO-BREAK SPACE}×{n}" * (n > 1) for key, n in held)
    return tr("**Your hand:** {cards}", cards=named) if held else tr("**Your hand:** empty")


def _is_away(scene: Scene) -> bool:
    return scene.reader is not None and scene.info.seats[scene.reader].holder == "away"


def _question(scene: Scene) -> str:
    return (
        tr("Your turn") if scene.view.phase == "turn" else scene.presentation.prompt(scene.view, scene.voice)
    )


def _situation(scene: Scene) -> list[str]:
    """Whose move it is, what is being played, and what comes of doing nothing."""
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
        return _asking(scene)
    if scene.is_bystander:
        return ["⏳ " + tr("**{name}’s** turn", name=voice.names[view.turn])]
    if view.phase != "window":
        return [lines.waiting(scene)]
    answered = f"⏳ {tr('You have answered. Waiting for the rest')}{lines.countdown(scene)}"
    waiting = answered if scene.reader in view.asked else lines.waiting(scene)
    return [f"**{presentation.prompt(view, voice)}**", waiting]


def _asking(scene: Scene) -> list[str]:
    view, question = scene.view, _question(scene)
    heading = f"👉 **{question}**" if scene.lesson else f"### 👉 {question}"
    if view.phase == "turn":
        return [heading + lines.countdown(scene)]
    when = scene.deadline and lines.moment(scene.deadline)
    if view.phase == "window":
        return [
            heading,
            scene.presentation.outcome(view, scene.voice) + (f" ⏳\N{NO-BREAK SPACE}{when}" if when else ""),
        ]
    return (
        [heading, "-# " + tr("If you do nothing, chance decides {when}.", when=when)] if when else [heading]
    )


def _table(scene: Scene) -> list[str]:
    view, presentation = scene.view, scene.presentation
    where = None if scene.lesson or scene.info.private else f"<#{scene.info.channel_id}>"
    facts = " · ".join(filter(None, [presentation.piles(view), where]))
    small = [*lines.seats(scene), facts]
    return [*(f"-# {line}" for line in small if line), *presentation.table(view, scene.voice)]


def _advice(scene: Scene) -> str | None:
    if scene.lesson or lines.halt(scene) or scene.reader in scene.view.out or _is_away(scene):
        return None
    advice = scene.presentation.coach(scene.view, scene.voice)
    return f"-# 💡 {advice[0]}" if advice else None


def _moves(scene: Scene, step: Step, room: int) -> Sequence[Part | None]:
    if not scene.info.is_open or scene.info.is_held:
        return []
    if _is_away(scene):
        return rows([button(tr("I’m back"), scene.control("back"), SUCCESS)])
    return controls(scene, step, room, hint_button(scene))


def _footer(scene: Scene) -> list[Button]:
    return [
        button(trc("a short button", "Pile"), scene.control("pile")),
        lines.log_button(scene),
        lines.rules_button(scene),
        button(trc("a short button", "Options"), scene.control("options"), disabled=not scene.info.is_open),
    ]

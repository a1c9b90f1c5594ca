"""The board: a table's one public message during play."""

from itertools import chain

from bot.screens import lines
from bot.screens.components.builders import SUCCESS, Button, Message, button, message, rows, rule, text
from bot.screens.scene import Scene
from engine.language import tr, trc
from engine.narration import last_sentences
from engine.table.actions.latecomers import free_seats, needs_consent

_SENTENCES = 3


def board(scene: Scene) -> Message:
    info, view, presentation, voice = scene.info, scene.view, scene.presentation, scene.voice
    about = [
        scene.title,
        tr("Turn {number}", number=view.turns + 1) if info.is_open else trc("said of a game", "Over"),
        lines.special_rules(info.rules),
    ]
    details = [presentation.piles(view), scene.table_name]
    score = lines.series_score(scene)
    vote, vote_buttons = lines.end_vote(scene)
    return message(
        text(f"-# {' · '.join(filter(None, about))}", *_play_in_progress(scene)),
        rule(),
        text(
            *lines.seats(scene),
            f"-# {' · '.join(filter(None, details))}",
            score and f"-# {score}",
            *presentation.table(view, voice),
        ),
        text(_recent(scene), vote),
        *rows(_buttons(scene)),
        *rows(vote_buttons),
        accent=presentation.accent,
    )


def _play_in_progress(scene: Scene) -> list[str]:
    if halted := lines.halt(scene):
        return [halted]
    view, presentation, voice = scene.view, scene.presentation, scene.voice
    shown = presentation.spotlight(view, voice)
    if view.phase == "window":
        shown.append(presentation.outcome(view, voice))
    if shown or view.phase != "turn":
        return [*shown, lines.waiting(scene)]
    clock = ["-# " + tr("Time runs out {when}", when=lines.moment(scene.deadline))] if scene.deadline else []
    return ["## " + tr("{name}’s turn", name=voice.names[view.turn]), *clock]


def _recent(scene: Scene) -> str:
    events = chain.from_iterable(scene.presentation.episodes(scene.view))
    told = last_sentences(scene.game, events, lines.final_voice(scene), _SENTENCES)
    return "> -# " + " ".join(told or [tr("The cards are dealt.")])


def _buttons(scene: Scene) -> list[Button | None]:
    info = scene.info
    if not info.is_open:
        # A result has a message of its own, with these buttons.
        return [*(() if info.has_result else lines.after_buttons(scene)), lines.log_button(scene)]
    away = any(seat.holder == "away" for seat in info.seats)
    join = tr("Ask to join") if needs_consent(info, scene.view.out) else tr("Take a computer’s seat")
    return [
        lines.hand_button(scene),
        lines.rules_button(scene),
        lines.log_button(scene),
        button(tr("I’m back"), scene.control("back"), SUCCESS) if away else None,
        button(join, scene.control("join")) if free_seats(info, scene.view.out) else None,
    ]

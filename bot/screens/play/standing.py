"""Standing answers: the offer on the panel, their line under Options, and their one screen."""

from bot.screens.components.builders import (
    MOST_OPTIONS,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Button,
    Message,
    Option,
    Part,
    beside,
    button,
    message,
    rows,
    select,
    text,
)
from bot.screens.components.shapes import Section
from bot.screens.scene import Scene
from engine.language import tr, trc
from engine.table.actions import standing

_MOST_DEFENCES = 15


def offer(scene: Scene) -> list[Part]:
    if not (scene.dealt and standing.are_offered(scene.info, scene.view)):
        return []
    about = tr("Let me answer attacks while you are gone, and the game takes half as long.")
    return [beside(f"**{tr('Standing answers')}**\n-# {about}", _open_button(scene, tr("Set up"), PRIMARY))]


def option(scene: Scene) -> Section | None:
    if scene.reader is None or not standing.are_possible(scene.info):
        return None
    about = tr("What I may answer for you on other players’ turns.")
    return beside(f"{_title(scene)}\n-# {about}", _open_button(scene, tr("Change"), SECONDARY))


def standing_answers(scene: Scene) -> Message:
    rules, game = scene.info.rules, scene.game.standing_answers
    assert game
    assert scene.reader is not None
    answers = standing.of(scene.info, scene.reader)
    defences = [
        _defence_button(scene, key, name, key in answers.defences)
        for key, name in game.defences(rules).items()
    ]
    groups = [(key, Option(name)) for key, name in game.card_groups(rules).items()][:MOST_OPTIONS]
    if answers.on:
        back = button(trc("to the panel", "Back"), scene.control("hand"), PRIMARY, "↩️")
        buttons = [back, button(tr("Turn off"), scene.control("standing-on", 0))]
    else:
        buttons = [
            button(tr("Turn on"), scene.control("standing-on", 1), SUCCESS),
            button(tr("Not now"), scene.control("standing-on", 0)),
        ]
    return message(
        text(
            f"### {_title(scene)}",
            tr("On other players’ turns I answer for you at once. Nobody else can see what you set."),
        ),
        text(f"**{tr('Defences that I may spend')}**", f"-# {tr('If you hold none of these, I pass.')}"),
        *rows(defences[:_MOST_DEFENCES], width=3),
        text(f"**{tr('Cards to give up last')}**", f"-# {tr('I pick among your other cards at random.')}"),
        select(scene.control("standing-keep"), tr("No favourites"), groups, (0, len(groups)), answers.kept),
        *rows(buttons),
        accent=scene.presentation.accent,
    )


def _title(scene: Scene) -> str:
    assert scene.reader is not None
    is_on = standing.of(scene.info, scene.reader).on
    return tr("**Standing answers:** on") if is_on else tr("**Standing answers:** off")


def _open_button(scene: Scene, label: str, style: int) -> Button:
    return button(label, scene.control("standing"), style)


def _defence_button(scene: Scene, key: str, name: str, allowed: bool) -> Button:
    return button(
        name, scene.control("standing-allow", key, int(not allowed)), emoji="✅" if allowed else "⬜"
    )

"""The private message that reviews a finished game."""

from functools import partial

from bot.art.chances import Pin, chances_picture
from bot.screens.components import pictures
from bot.screens.components.builders import (
    Message,
    Part,
    Upload,
    beside,
    button,
    message,
    note,
    picture,
    rows,
    text,
)
from bot.screens.scene import Scene
from engine.coach import words
from engine.coach.review import Review
from engine.language import tr


def working(scene: Scene) -> Message:
    """Its button is for a review that a restart has cut short."""
    return message(
        text(f"⏳ **{tr('Reviewing the game…')}**", f"-# {tr('This usually takes a few seconds.')}"),
        *rows([button(tr("Check again"), scene.control("review", "here"))]),
        accent=scene.presentation.accent,
    )


def failed(scene: Scene, why: str) -> Message:
    return note(why, button(tr("Check again"), scene.control("review", "here")))


def review(scene: Scene, found: Review) -> Message:
    """The scene's reader is the seat that was reviewed."""
    chart, voice = _chart(scene, found), scene.voice
    moments = [
        _moment(
            scene,
            moment.decision.turn,
            f"{number}\N{VARIATION SELECTOR-16}\u20e3",
            words.mistake(moment, voice),
        )
        for number, moment in enumerate(found.key_moments, 1)
    ]
    if best := found.best_move:
        moments.append(_moment(scene, best.decision.turn, "⭐", words.best_move(best, voice)))
    if luck := found.luck:
        moments.append(_moment(scene, luck.turn, "🍀" if luck.gain > 0 else "🌧️", words.luck(luck, voice)))
    verdict = tr("You did not play in this game, so there are no moves of yours to judge.")
    return message(
        text(f"### {tr('Review')}", f"-# {scene.title} · {scene.table_name}"),
        picture(chart),
        text(verdict if found.seat is None else f"**{words.verdict(found)}**"),
        *moments,
        text(*(f"-# {line}" for line in words.small_print(found))),
        *rows([button(tr("Replay"), scene.control("replay", 0))]),
        accent=scene.presentation.accent,
        upload=chart,
    )


def _moment(scene: Scene, turn: int, emoji: str, told: tuple[str, list[str]]) -> Part:
    heading, lines = told
    # Two moments may share a turn, and the ids of their buttons must differ.
    opens = button(tr("See"), scene.control("replay", turn, f"m{ord(emoji[0])}"))
    return beside("\n".join([f"{emoji} **{heading}**", *lines]), opens)


def _chart(scene: Scene, found: Review) -> Upload:
    names = [scene.label_voice.who(seat) for seat in range(len(scene.info.seats))]
    points = [(turn, [round(chance, 3) for chance in chances]) for turn, chances in found.chances]
    pins = [Pin(moment.decision.turn, str(number)) for number, moment in enumerate(found.key_moments, 1)]
    alt = tr("Each player’s chance of winning over the turns")
    content = (names, points, found.seat, pins)
    return pictures.upload("review", content, alt, partial(chances_picture, *content))

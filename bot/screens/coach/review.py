"""The private message that reviews a finished game."""

from collections.abc import Iterator
from functools import partial

from bot.art.chances import Pin, chances_picture
from bot.screens.components import pictures
from bot.screens.components.builders import (
    Message,
    Upload,
    button,
    message,
    note,
    picture,
    rows,
    rule,
    text,
)
from bot.screens.scene import Scene
from engine.coach import words
from engine.coach.review import Review
from engine.core.voice import Voice
from engine.language import tr

_NUMBERS = ("1️⃣", "2️⃣", "3️⃣")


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
    chart, moments = _chart(scene, found), list(_moments(found, scene.voice))
    verdict = tr("You did not play in this game, so there are no moves of yours to judge.")
    paragraphs = [text(f"{emoji} **{told.heading}**", *told.lines) for emoji, _, told in moments]
    # Two moments may share a turn, so a number keeps the ids of their buttons apart.
    turns = [
        button(tr("Turn {number}", number=turn), scene.control("replay", turn, number), emoji=emoji)
        for number, (emoji, turn, _) in enumerate(moments)
    ]
    return message(
        text(f"### {tr('Review')}", f"-# {scene.title} · {scene.table_name}"),
        picture(chart),
        text(verdict if found.seat is None else f"**{words.verdict(found)}**"),
        *(part for paragraph in paragraphs for part in (rule(), paragraph)),
        text(*(f"-# {line}" for line in words.small_print(found))),
        *rows([*turns, button(tr("Replay"), scene.control("replay", 0))], width=3),
        accent=scene.presentation.accent,
        upload=chart,
    )


def _moments(found: Review, voice: Voice) -> Iterator[tuple[str, int, words.Told]]:
    """Each with its emoji and its turn."""
    for emoji, moment in zip(_NUMBERS, found.key_moments, strict=False):
        yield emoji, moment.decision.turn, words.mistake(moment, voice)
    if best := found.best_move:
        yield "⭐", best.decision.turn, words.best_move(best, voice)
    if luck := found.luck:
        yield "🍀" if luck.gain > 0 else "🌧️", luck.turn, words.luck(luck, voice)


def _chart(scene: Scene, found: Review) -> Upload:
    names = [scene.label_voice.who(seat) for seat in range(len(scene.info.seats))]
    points = [(turn, [round(chance, 3) for chance in chances]) for turn, chances in found.chances]
    pins = [Pin(moment.decision.turn, str(number)) for number, moment in enumerate(found.key_moments, 1)]
    alt = tr("Each player’s chance of winning over the turns")
    content = (names, points, found.seat, pins)
    return pictures.upload("review", content, alt, partial(chances_picture, *content))

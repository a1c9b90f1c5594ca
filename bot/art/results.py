"""The banner for a finished game."""

from collections.abc import Sequence

from .canvas import Canvas, Pen
from .emblems import arcana, spells
from .inks import BRIGHT, DEEP, INK, LIGHT, PALE, PAPER, SHADOW, Hue, encode
from .lettering import Font, drawable, fit
from .scenery import rays
from .shapes import box, polar, star

_WIDTH, _TOP, _ROW = 768, 270, 60
_PRIZES = {"cyclemental": (Hue.TEAL, spells.qi), "spellcraft": (Hue.VIOLET, arcana.ultimate)}
_RIBBON = ((-130, -28), (130, -28), (112, 0), (130, 28), (-130, 28), (-112, 0))
_CONFETTI = (Hue.GOLD, Hue.FIRE, Hue.ICE, Hue.ROSE, Hue.WOOD)


def player_name(name: str, seat: int) -> str:
    """As much of the name as can be drawn, or the seat's number if that is no name at all."""
    shown = drawable(name)
    kept, given = (sum(character.isalpha() for character in text) for text in (shown, name[:200]))
    # A stray letter or digit left from a name in another script names nobody.
    if not any(character.isalnum() for character in shown) or (kept < given and kept < 2):
        return f"Player {seat + 1}"
    return shown


def result_picture(
    game: str, title: str, winner: int | None, rows: Sequence[tuple[str, str]], caption: str
) -> bytes:
    """`rows` holds each seat's name and score; `winner` is a seat from 0, or None for a draw."""
    if winner is not None and not 0 <= winner < len(rows):
        raise ValueError(f"The winner's seat is {winner}, but there are {len(rows)} seats, from 0.")
    names = [player_name(name, seat) for seat, (name, _) in enumerate(rows)]
    height = _TOP + 22 + _ROW * -(-len(rows) // 2)
    hue, prize = _PRIZES.get(game, (Hue.WATER, spells.unknown))
    canvas = Canvas(_WIDTH, height, hue, DEEP - 1, zoom=2)
    pen = canvas.pen(hue)
    stage = pen.at(140, 146)
    rays(stage, DEEP, 16, reach=900)
    if winner is None:
        spells.scales(stage.dip(Hue.GOLD).at(0, -10, 1.8))
    else:
        _confetti(stage)
        prize(stage.dip(Hue.GOLD).at(0, 28, 1.5))
        spells.crown(stage.at(-12, -72, 1.05, -10))

    x, room = 516, 460
    pen.write(PALE, fit(f"{title} · {caption}" if caption else title, Font.PLAIN, room, 36, 32), x, 42)
    if winner is None:
        pen.write(PAPER, fit("A draw", Font.TITLE, room, 130, 120), x, 150, edge=5)
    else:
        pen.write(PAPER, fit(names[winner], Font.TITLE, room, 104, 100, 0.5), x, 122, edge=4)
        pen.dip(Hue.GOLD).solid(LIGHT, [(x + dx, 216 + dy) for dx, dy in _RIBBON], edge=4)
        pen.write(INK, fit("WINS!", Font.TITLE, 180, 60, 54), x, 215)

    pen.dip(Hue.NIGHT).solid(SHADOW, box(-9, _TOP, _WIDTH + 9, height + 9, 1))
    for seat, (name, (_, score)) in enumerate(zip(names, rows, strict=True)):
        row, column = divmod(seat, 2)
        _plate(pen.at(14 + column * 374, _TOP + 15 + row * _ROW), name, score, seat == winner)
    return encode(canvas.finish())


def _confetti(pen: Pen) -> None:
    for step in range(22):
        # The golden angle scatters evenly, with no random numbers.
        piece = pen.dip(_CONFETTI[step % 5]).at(*polar(98 + step * 7 % 36, step * 137.5), turn=step * 50)
        piece.fill(BRIGHT, box(-7, -3.5, 7, 3.5, 1) if step % 3 else star(4, 11, 4))


def _plate(pen: Pen, name: str, score: str, won: bool) -> None:
    pen, text = pen.dip(Hue.GOLD if won else Hue.NIGHT), INK if won else PAPER
    pen.fill(LIGHT if won else DEEP, box(0, 0, 366, 52, 12))
    pen.write(text, fit(name, Font.PLAIN, 244, 36, 32, 0.8), 14, 26, "l")
    pen.write(text, fit(score, Font.PLAIN, 86, 36, 32), 352, 26, "r")

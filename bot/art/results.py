"""The banners for a finished game and for a night's champion.

A name in a script that the fonts lack is never replaced or mangled. The banner goes without it, and the
message around it has the name as text, which Discord can set in any script.
"""

from collections.abc import Iterable, Sequence

from engine.language import tr

from .canvas import Canvas, Pen
from .emblems import arcana, spells
from .inks import BRIGHT, DEEP, INK, LIGHT, PALE, PAPER, SHADOW, Hue, encode
from .lettering import Font, fit, legible
from .scenery import rays
from .shapes import box, polar, star

_WIDTH, _TOP, _ROW = 768, 270, 60
_MIDDLE, _ROOM = 516, 460  # of the lettering, which stands to the right of the prize
_PRIZES = {"cyclemental": (Hue.TEAL, spells.qi), "spellcraft": (Hue.VIOLET, arcana.ultimate)}
_CONFETTI = (Hue.GOLD, Hue.FIRE, Hue.ICE, Hue.ROSE, Hue.WOOD)


def shows_scores(names: Iterable[str]) -> bool:
    """Whether a result's banner lists these players. If not, its message should."""
    return all(legible(name) for name in names)


def result_picture(
    game: str, title: str, winner: int | None, rows: Sequence[tuple[str, str]], caption: str
) -> bytes:
    """`rows` holds each seat's name and score; `winner` is a seat from 0, or None for a draw."""
    if winner is not None and not 0 <= winner < len(rows):
        raise ValueError(f"The winner's seat is {winner}, but there are {len(rows)} seats, from 0.")
    plates = rows if shows_scores(name for name, _ in rows) else ()
    hue, prize = _PRIZES.get(game, (Hue.WATER, spells.unknown))
    height = _TOP + (22 + _ROW * -(-len(plates) // 2) if plates else 0)
    pen, presenters = _backdrop(hue, height, f"{title} · {caption}" if caption else title)
    if winner is None:
        spells.scales(presenters.dip(Hue.GOLD).at(0, -10, 1.8))
        _headline(pen, tr("A draw"))
    else:
        _confetti(presenters)
        prize(presenters.dip(Hue.GOLD).at(0, 28, 1.5))
        spells.crown(presenters.at(-12, -72, 1.05, -10))
        _hail(pen, rows[winner][0], tr("WINS!"), tr("Victory!"))

    if plates:
        pen.dip(Hue.NIGHT).solid(SHADOW, box(-9, _TOP, _WIDTH + 9, height + 9, 1))
    for seat, (name, score) in enumerate(plates):
        row, column = divmod(seat, 2)
        _plate(pen.at(14 + column * 374, _TOP + 15 + row * _ROW), name, score, seat == winner)
    return encode(pen.canvas.finish())


def champion_picture(game: str, title: str, name: str, caption: str) -> bytes:
    hue, prize = _PRIZES.get(game, (Hue.WATER, spells.unknown))
    pen, presenters = _backdrop(Hue.CRIMSON, _TOP + 64, title)
    _confetti(presenters)
    spells.cup(presenters.at(0, 0, 2.15))
    _hail(pen, name, tr("CHAMPION"), tr("Champion!"))
    pen.dip(hue).solid(DEEP, box(-9, _TOP, _WIDTH + 9, _TOP + 99, 1))
    for x in (40, _WIDTH - 40):
        prize(pen.dip(Hue.GOLD).at(x, _TOP + 33, 0.44))
    pen.write(PAPER, fit(caption, Font.PLAIN, _WIDTH - 160, 40, 34), _WIDTH / 2, _TOP + 33)
    return encode(pen.canvas.finish())


def _backdrop(hue: Hue, height: int, title: str) -> tuple[Pen, Pen]:
    """A pen for the whole banner, and one for its prize."""
    pen = Canvas(_WIDTH, height, hue, DEEP - 1, zoom=2).pen(hue)
    presenters = pen.at(140, 146)
    rays(presenters, DEEP, 16, reach=900)
    pen.write(PALE, fit(title, Font.PLAIN, _ROOM, 36, 32), _MIDDLE, 42)
    return pen, presenters


def _headline(pen: Pen, words: str) -> None:
    pen.write(PAPER, fit(words, Font.TITLE, _ROOM, 130, 120), _MIDDLE, 150, edge=5)


def _hail(pen: Pen, name: str, ribbon: str, nameless: str) -> None:
    if not legible(name):
        _headline(pen, nameless)
        return
    pen.write(PAPER, fit(name, Font.TITLE, _ROOM, 104, 100, 0.5), _MIDDLE, 122, edge=4)
    words = fit(ribbon, Font.TITLE, _ROOM - 100, 60, 54)
    half = max(130, words.width / 2 + 44)
    outline = [(-half, -28), (half, -28), (half - 18, 0), (half, 28), (-half, 28), (18 - half, 0)]
    pen.dip(Hue.GOLD).at(_MIDDLE, 216).solid(LIGHT, outline, edge=4)
    pen.write(INK, words, _MIDDLE, 215)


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

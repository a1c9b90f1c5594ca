"""A supersampled drawing surface, and the pen that draws outlined shapes on it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from PIL import Image, ImageChops, ImageDraw

from .inks import INK, STEPS, Hue, index
from .lettering import LEADING, Block, Font, sized
from .shapes import Point, Shape, path

_TO_TONE = [round(grey * (STEPS - 1) / 255) for grey in range(256)]
_CAP_HEIGHT = {Font.TITLE: 0.66, Font.PLAIN: 0.68}


def _grey(tone: int) -> int:
    return round(tone * 255 / (STEPS - 1))


class Canvas:
    """Tones are smoothed and hues are not: hues meet under ink, which they all share."""

    def __init__(self, width: int, height: int, hue: Hue, tone: int, zoom: int = 3) -> None:
        self.zoom = zoom
        self._tones = Image.new("L", (width * zoom, height * zoom), _grey(tone))
        self._hues = Image.new("L", self._tones.size, index(hue, 0))
        self.tones, self.hues = ImageDraw.Draw(self._tones), ImageDraw.Draw(self._hues)

    def pen(self, hue: Hue) -> Pen:
        """A pen that works in the finished picture's pixels."""
        return Pen(self, hue, 0, 0, self.zoom, 0)

    def finish(self) -> Image.Image:
        """The picture as palette entries."""
        tones = self._tones.reduce(self.zoom).point(_TO_TONE)
        return ImageChops.add(tones, self._hues.resize(tones.size, Image.Resampling.NEAREST))


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in one hue and its own coordinates. An emblem spans -50 to 50 each way."""

    canvas: Canvas
    hue: Hue
    x: float
    y: float
    scale: float
    turn: float

    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Pen:
        [(left, top)] = self._place([(x, y)])
        return Pen(self.canvas, self.hue, left, top, self.scale * scale, self.turn + turn)

    def dip(self, hue: Hue) -> Pen:
        return replace(self, hue=hue)

    def fill(self, tone: int, *shapes: Shape | str) -> None:
        for shape in shapes:
            points = self._place(shape)
            self.canvas.tones.polygon(points, _grey(tone))
            if tone != INK:
                self.canvas.hues.polygon(points, index(self.hue, 0))

    def solid(self, tone: int, *shapes: Shape | str, edge: float = 3.5) -> None:
        """Fill the shapes, with one ink outline around them all."""
        for shape in shapes:
            points = self._place(shape)
            self._stroke(self.canvas.tones, [*points, points[0]], edge * 2, INK)
        self.fill(tone, *shapes)

    def line(self, tone: int, width: float, *shapes: Shape | str, edge: float = 0) -> None:
        """Round-ended strokes, with an ink outline if `edge` is given."""
        if edge:
            self.line(INK, width + edge * 2, *shapes)
        for shape in shapes:
            points = self._place(shape)
            self._stroke(self.canvas.tones, points, width, _grey(tone))
            if tone != INK:
                self._stroke(self.canvas.hues, points, width, index(self.hue, 0))

    def write(self, tone: int, block: Block, x: float, y: float, align: str = "m", edge: float = 0) -> None:
        """Letter a block centred on y, with x at its left ("l"), middle ("m") or right ("r")."""
        font = sized(block.font, max(1, int(block.size * self.scale)))
        first = y + block.size * (_CAP_HEIGHT[block.font] - LEADING * (len(block.lines) - 1)) / 2
        for row, line in enumerate(block.lines):
            [spot] = self._place([(x, first + row * block.size * LEADING)])
            outline = round(edge * self.scale)
            self.canvas.tones.text(
                spot, line, _grey(tone), font, f"{align}s", stroke_width=outline, stroke_fill=INK
            )

    def _place(self, shape: Shape | str) -> list[Point]:
        cos = math.cos(math.radians(self.turn)) * self.scale
        sin = math.sin(math.radians(self.turn)) * self.scale
        points = path(shape) if isinstance(shape, str) else shape
        return [(self.x + x * cos - y * sin, self.y + x * sin + y * cos) for x, y in points]

    def _stroke(self, layer: ImageDraw.ImageDraw, points: list[Point], width: float, value: int) -> None:
        radius = max(0.5, width * self.scale / 2 - 0.5)
        layer.line(points, value, max(1, round(width * self.scale)))
        for x, y in points:
            layer.ellipse((x - radius, y - radius, x + radius, y + radius), value)

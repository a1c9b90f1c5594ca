"""Which emblem, hue and badge each card has."""

import re
import zlib
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.rules.resolved import Rules

from .canvas import Pen
from .emblems import Emblem, arcana, combos, elements, invented, spells
from .emblems.elements import Mood
from .inks import Hue
from .lettering import legible


@dataclass(frozen=True, slots=True)
class Face:
    """What is printed on a card. `kind` is as in the card files, or "combo", which shows its price."""

    game: str
    card: str
    name: str
    effect: str
    kind: str
    element: str | None = None
    price: int = 0
    steps: tuple[str, ...] = ()  # what an invented card does, from which its emblem is made
    # An invented creature's elements, or the element of each pip of a mixed price.
    elements: tuple[str, ...] = ()
    flavour: str = ""


def face_of(rules: Rules, key: str) -> Face:
    """The face of a card or a combo under these rules, in the reader's language."""
    entry, price = rules.card_file.entries[key], rules.prices.get(key, 0)
    if not entry.invented:
        return Face(
            rules.game, key, rules.card_file.name(key), rules.brief(key), entry.kind, entry.element, price
        )
    pips = tuple(element for element, part in entry.mix.items() for _ in range(part))
    return Face(
        rules.game,
        key,
        entry.name,
        rules.brief(key),
        entry.kind,
        entry.element,
        price,
        steps=tuple(step.name for step in rules.effect(key)),
        elements=entry.elements if entry.kind == "creature" else pips,
        flavour=entry.flavour,
    )


class Style(NamedTuple):
    hue: Hue
    emblem: Emblem
    badge: Emblem | None = None


ELEMENTS = {
    "fire": Style(Hue.FIRE, elements.fire),
    "water": Style(Hue.WATER, elements.water),
    "wood": Style(Hue.WOOD, elements.wood),
    "earth": Style(Hue.EARTH, elements.earth),
    "metal": Style(Hue.METAL, elements.hub),
}
# Those that no element has.
_INVENTED_HUES = (Hue.GOLD, Hue.TEAL, Hue.BROTH, Hue.CRIMSON, Hue.VIOLET, Hue.ROSE, Hue.VENOM, Hue.ICE)
_EYE_LEVEL = {"fire": 14, "water": 12, "wood": 9, "earth": 10, "metal": -3}
_BEHIND = ((-32, -22, 0.5, -10), (32, -22, 0.5, 10), (-38, 26, 0.42, -10), (38, 26, 0.42, 10))
_PROOFS = {
    "fireproof": "fire",
    "waterproof": "water",
    "rotproof": "wood",
    "quakeproof": "earth",
    "bulletproof": "metal",
}
_STRIKES = {
    "ember": elements.ember,
    "swirl": elements.swirl,
    "absorb": elements.absorb,
    "quicksand": elements.quicksand,
    "salvage": elements.salvage,
}
_CARDS = {
    "cyclemental": {
        "qi": Style(Hue.GOLD, spells.qi),
        "nullify": Style(Hue.NIGHT, spells.nullify),
        "deflect": Style(Hue.TEAL, spells.deflect),
        "hotpot": Style(Hue.BROTH, spells.hotpot),
        "red-pocket": Style(Hue.CRIMSON, spells.red_pocket),
        "wheel-of-karma": Style(Hue.VIOLET, spells.wheel_of_karma),
        "ancestral-offering": Style(Hue.ROSE, spells.ancestral_offering),
        "devour": Style(Hue.VENOM, spells.devour),
        "freeze": Style(Hue.ICE, spells.freeze),
        "ignite": Style(Hue.FIRE, combos.ignite),
        "inferno": Style(Hue.FIRE, combos.inferno),
        "ripple": Style(Hue.WATER, combos.ripple),
        "vortex": Style(Hue.WATER, combos.vortex),
        "harvest": Style(Hue.WOOD, combos.harvest),
        "overgrowth": Style(Hue.WOOD, combos.overgrowth),
        "petrify": Style(Hue.EARTH, combos.petrify),
        "gravity": Style(Hue.EARTH, combos.gravity),
        "calibrate": Style(Hue.METAL, combos.calibrate),
        "transmute": Style(Hue.METAL, combos.transmute),
        "qi-mastery": Style(Hue.GOLD, combos.qi_mastery),
    },
    "spellcraft": {
        "fire": Style(Hue.FIRE, arcana.fireball),
        "water": Style(Hue.WATER, arcana.potion),
        "earth": Style(Hue.EARTH, arcana.rampart),
        "energy": Style(Hue.SPARK, arcana.bolt),
        "solar-flare": Style(Hue.FIRE, arcana.solar_flare),
        "energy-surge": Style(Hue.SPARK, arcana.energy_surge),
        "tectonic-shift": Style(Hue.EARTH, arcana.tectonic_shift),
        "black-hole": Style(Hue.NIGHT, arcana.black_hole),
        "ultimate": Style(Hue.GOLD, arcana.ultimate),
    },
}


def creature(pen: Pen, element: str, mood: Mood = Mood.GLAD) -> None:
    style = ELEMENTS[element]
    pen = pen.dip(style.hue)
    (elements.metal if element == "metal" else style.emblem)(pen)
    elements.features(pen.at(0, _EYE_LEVEL[element]), mood)


def _twins(pen: Pen, element: str) -> None:
    creature(pen.at(23, -12, 0.72, 9), element)
    creature(pen.at(-19, 13, 0.76, -7), element)


def _hybrid(pen: Pen, elements: tuple[str, ...]) -> None:
    """The creatures of several elements together, with the one that it attacks as in front."""
    first, *others = elements
    spots = [(24, -14, 0.68, 9)] if len(others) == 1 else _BEHIND
    for element, spot in zip(others, spots, strict=False):
        creature(pen.at(*spot), element)
    creature(pen.at(-18, 13, 0.76, -7) if len(others) == 1 else pen.at(0, 12, 0.72) if others else pen, first)


def _striker(pen: Pen, element: str) -> None:
    creature(pen.at(turn=10), element, Mood.FIERCE)


def _creature_style(face: Face, element: str) -> Style:
    hue, variant = ELEMENTS[element].hue, face.card.partition("-")[2]
    if face.kind == "double":
        return Style(hue, partial(_twins, element=element), elements.twin_badge)
    if variant in _PROOFS:
        proof = ELEMENTS[_PROOFS[variant]]
        shield = partial(elements.blocker_badge, hue=proof.hue, against=proof.emblem)
        return Style(hue, partial(creature, element=element, mood=Mood.STEADY), shield)
    if variant in _STRIKES:
        burst = partial(elements.striker_badge, mark=_STRIKES[variant])
        return Style(hue, partial(_striker, element=element), burst)
    return Style(hue, partial(creature, element=element))


def plain_style(name: str) -> Style:
    """An element's own sign, or else a gem in a hue that follows from the name."""
    hue = Hue(zlib.crc32(name.encode(errors="replace")) % len(Hue))
    return ELEMENTS.get(name, Style(hue, spells.unknown))


def _invented_style(face: Face) -> Style:
    """What it does on a seal, with its initials. The seal's shape, and a spell's hue, follow from its key."""
    checksum = zlib.crc32(face.card.encode(errors="replace"))
    element = ELEMENTS.get(face.element or next(iter(face.elements), ""))
    hue = element.hue if element else _INVENTED_HUES[checksum % len(_INVENTED_HUES)]
    words = re.findall(r"[^\W_]+", legible(face.name)) or face.card.split("-")
    initials = (words[0][:1] + words[1][:1] if len(words) > 1 else words[0][:2]).upper()
    if face.kind == "striker" and face.element in ELEMENTS:
        burst = partial(elements.striker_badge, mark=partial(invented.letters, initials=initials))
        return Style(hue, partial(_striker, element=face.element), burst)
    if face.kind == "creature":
        return Style(hue, partial(_hybrid, elements=face.elements), partial(invented.tag, initials=initials))
    steps = ("cancel", *face.steps) if face.kind == "response" else face.steps
    return Style(
        hue, partial(invented.seal, checksum=checksum // len(_INVENTED_HUES), steps=steps, initials=initials)
    )


def style_of(face: Face) -> Style:
    if face.steps or face.elements:
        return _invented_style(face)
    if known := _CARDS.get(face.game, {}).get(face.card):
        return known
    if face.game == "cyclemental" and face.element in ELEMENTS:
        return _creature_style(face, face.element)
    return plain_style(face.element or face.card)

"""Which emblem, hue and badge each card has."""

import zlib
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from .canvas import Pen
from .emblems import Emblem, arcana, combos, elements, spells
from .emblems.elements import Mood
from .inks import Hue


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


class Look(NamedTuple):
    hue: Hue
    emblem: Emblem
    badge: Emblem | None = None


ELEMENTS = {
    "fire": Look(Hue.FIRE, elements.fire),
    "water": Look(Hue.WATER, elements.water),
    "wood": Look(Hue.WOOD, elements.wood),
    "earth": Look(Hue.EARTH, elements.earth),
    "metal": Look(Hue.METAL, elements.hub),
}
_EYE_LEVEL = {"fire": 14, "water": 12, "wood": 9, "earth": 10, "metal": -3}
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
        "qi": Look(Hue.GOLD, spells.qi),
        "nullify": Look(Hue.NIGHT, spells.nullify),
        "deflect": Look(Hue.TEAL, spells.deflect),
        "hotpot": Look(Hue.BROTH, spells.hotpot),
        "red-pocket": Look(Hue.CRIMSON, spells.red_pocket),
        "wheel-of-karma": Look(Hue.VIOLET, spells.wheel_of_karma),
        "ancestral-offering": Look(Hue.ROSE, spells.ancestral_offering),
        "devour": Look(Hue.VENOM, spells.devour),
        "freeze": Look(Hue.ICE, spells.freeze),
        "ignite": Look(Hue.FIRE, combos.ignite),
        "inferno": Look(Hue.FIRE, combos.inferno),
        "ripple": Look(Hue.WATER, combos.ripple),
        "vortex": Look(Hue.WATER, combos.vortex),
        "harvest": Look(Hue.WOOD, combos.harvest),
        "overgrowth": Look(Hue.WOOD, combos.overgrowth),
        "petrify": Look(Hue.EARTH, combos.petrify),
        "gravity": Look(Hue.EARTH, combos.gravity),
        "calibrate": Look(Hue.METAL, combos.calibrate),
        "transmute": Look(Hue.METAL, combos.transmute),
        "qi-mastery": Look(Hue.GOLD, combos.qi_mastery),
    },
    "spellcraft": {
        "fire": Look(Hue.FIRE, arcana.fireball),
        "water": Look(Hue.WATER, arcana.potion),
        "earth": Look(Hue.EARTH, arcana.rampart),
        "energy": Look(Hue.SPARK, arcana.bolt),
        "solar-flare": Look(Hue.FIRE, arcana.solar_flare),
        "energy-surge": Look(Hue.SPARK, arcana.energy_surge),
        "tectonic-shift": Look(Hue.EARTH, arcana.tectonic_shift),
        "black-hole": Look(Hue.NIGHT, arcana.black_hole),
        "ultimate": Look(Hue.GOLD, arcana.ultimate),
    },
}


def creature(pen: Pen, element: str, mood: Mood = Mood.GLAD) -> None:
    look = ELEMENTS[element]
    pen = pen.dip(look.hue)
    (elements.metal if element == "metal" else look.emblem)(pen)
    elements.features(pen.at(0, _EYE_LEVEL[element]), mood)


def _twins(pen: Pen, element: str) -> None:
    creature(pen.at(23, -12, 0.72, 9), element)
    creature(pen.at(-19, 13, 0.76, -7), element)


def _striker(pen: Pen, element: str) -> None:
    creature(pen.at(turn=10), element, Mood.FIERCE)


def _creature_look(face: Face, element: str) -> Look:
    hue, variant = ELEMENTS[element].hue, face.card.partition("-")[2]
    if face.kind == "double":
        return Look(hue, partial(_twins, element=element), elements.twin_badge)
    if variant in _PROOFS:
        proof = ELEMENTS[_PROOFS[variant]]
        shield = partial(elements.blocker_badge, hue=proof.hue, against=proof.emblem)
        return Look(hue, partial(creature, element=element, mood=Mood.STEADY), shield)
    if variant in _STRIKES:
        burst = partial(elements.striker_badge, mark=_STRIKES[variant])
        return Look(hue, partial(_striker, element=element), burst)
    return Look(hue, partial(creature, element=element))


def plain_look(name: str) -> Look:
    """An element's own sign, or else a gem in a hue that follows from the name."""
    hue = Hue(zlib.crc32(name.encode(errors="replace")) % len(Hue))
    return ELEMENTS.get(name, Look(hue, spells.unknown))


def look_of(face: Face) -> Look:
    if known := _CARDS.get(face.game, {}).get(face.card):
        return known
    if face.game == "cyclemental" and face.element in ELEMENTS:
        return _creature_look(face, face.element)
    return plain_look(face.element or face.card)

"""Spellcraft in five exercises, under the standard rules. The tutor has seat 1."""

from engine.language import marked
from engine.lesson import Exercise

_DECK = ["fire", "earth", "water", "earth", "fire"] * 4
_TUTOR = ["energy", "earth", "fire", "water", "water"]
_DISCARDING = marked("A discard takes your whole turn and has no effect.")

LESSON = (
    Exercise(
        title=marked("Damage"),
        position={"hands": [["fire", "energy", "water", "earth", "earth"], _TUTOR], "deck": _DECK},
        idea=marked(
            "The last mage with hit points (HP) wins. A turn is one move, and then you draw back to 5."
        ),
        task=marked("Hit the tutor as hard as you can."),
        solutions=[["0 play energy @1"]],
        outcome=marked("Energy deals 3, where Fire deals 1. It is also the rarest element."),
        mistakes={
            "play fire": marked("Fire deals only 1. Another of your cards deals 3."),
            "play": marked("Water heals you and Earth shields you. Only Fire and Energy deal damage."),
            "discard": _DISCARDING,
        },
    ),
    Exercise(
        title=marked("Shields"),
        position={
            "hands": [["earth", "earth", "fire", "fire", "energy"], _TUTOR],
            "deck": _DECK,
            "hp": [3, 9],
        },
        idea=marked("You are down to 3 HP, and the tutor holds an Energy, which deals 3."),
        task=marked("Survive it: raise a shield with **Earth**."),
        solutions=[["0 play earth", "1 play energy @0"]],
        outcome=marked(
            "Your shield soaked 1 damage and broke. Shields stay up until they are hit, and add up."
        ),
        mistakes={
            "play": marked("The tutor would survive that, and then knock you out."),
            "discard": _DISCARDING,
        },
    ),
    Exercise(
        title=marked("Ultimate"),
        position={
            "hands": [["water", "water", "water", "fire", "earth"], _TUTOR],
            "deck": _DECK,
            "hp": [1, 9],
        },
        idea=marked("Three alike can be played as one move, an Ultimate. Another Energy is coming."),
        task=marked("Heal with **Ultimate Water**."),
        solutions=[["0 play water water water", "1 play energy @0"]],
        outcome=marked("Three cards in one turn kept you alive. Fire and Earth have Ultimates too."),
        mistakes={
            "play": marked("One card is not enough against 3 damage. Play all three Water at once."),
            "discard": _DISCARDING,
        },
    ),
    Exercise(
        title=marked("Cosmic event"),
        position={
            "hands": [["fire", "fire", "earth", "earth", "water"], _TUTOR],
            "deck": _DECK,
            "hp": [1, 5],
            "cosmic_count": 14,
            "cosmic_deck": ["solar-flare"],
        },
        idea=marked("Every 15 cards that reach the pile bring a cosmic event. The count stands at 14."),
        task=marked("Discard a card, but save your Fire."),
        solutions=[
            ["0 discard earth", "1 play earth"],
            ["0 discard water", "1 play earth"],
            ["0 play water", "1 play earth"],
        ],
        outcome=marked("A Solar Flare! For one round each Fire deals 2, and you have drawn a third."),
        mistakes={
            "play earth": marked("A shield stays in front of you, so it does not reach the pile."),
            "": marked("Keep your two Fire. One more makes an Ultimate."),
        },
    ),
    Exercise(
        title=marked("Win"),
        position={
            "hands": [["fire", "fire", "fire", "earth", "water"], _TUTOR],
            "deck": _DECK,
            "hp": [1, 5],
            "shields": [0, 1],
            "event": "solar-flare",
        },
        idea=marked("The tutor has 5 HP and a shield, so it takes 6 damage. The Solar Flare is still on."),
        task=marked("Knock the tutor out."),
        solutions=[["0 play fire fire fire @1"]],
        outcome=marked("You won! Save up for Ultimates, and time them with the events."),
        mistakes={
            "play fire": marked("One Fire deals 2 in a Solar Flare. Three at once deal 6."),
            "": marked("That deals no damage, and the Solar Flare lasts only one round."),
        },
    ),
)

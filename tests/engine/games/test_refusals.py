"""An illegal move is told the true reason."""

import pytest

from engine.core.moves import IllegalMove
from engine.games import GAMES
from tests.games import position

ATTACK = "0 attack fire @1"
LANDED = f"{ATTACK}; 1 pass"
VORTEX = "0 vortex water water water"
FIVE = "earth fire metal water wood"

# Hands, moves of which the last is refused, and the reason.
CYCLEMENTAL = [
    ("fire | wood", "1 attack wood @0", "It is not your turn."),
    ("fire | wood", "0 attack fire @2", "Seats run from 0 to 1."),
    ("nullify | wood", "0 nullify", "There is nothing to answer or choose right now."),
    ("fire | wood", "0 attack fire", "An attack needs one target."),
    ("fire | wood", "0 attack fire @0", "The target must be another player."),
    ("fire | wood", "0 attack wood @1", "You hold no Wood."),
    ("fire | wood", "0 end fire", "Ending the turn needs no card."),
    ("hotpot | wood", "0 attack hotpot @1", "Only a creature can attack."),
    ("fire | wood", f"{LANDED}; {ATTACK}", "You have made this turn's attack."),
    ("fire | wood", f"{ATTACK}; 0 end", "Another player must answer first."),
    ("fire | freeze wood", f"{ATTACK}; 1 freeze wood @0", "First answer the open play, or pass."),
    ("fire | wood", f"{ATTACK}; 1 counter wood", "Wood cannot counter Fire."),
    (
        "fire | nullify",
        f"{ATTACK}; 1 counter nullify",
        "Only a creature can counter; a spell is a move of its own.",
    ),
    (
        "fire-waterproof | water",
        "0 attack fire-waterproof @1; 1 counter water",
        "Water cannot counter Waterproof Fire.",
    ),
    (
        "fire fire | water",
        "0 ignite fire fire @1; 1 counter water",
        "A creature can counter only an attack on you.",
    ),
    ("fire | wood wood", f"{LANDED}; 1 discard wood", "First choose what to give."),
    ("fire | wood wood", f"{LANDED}; 1 give wood wood", "Giving goes one card a move."),
    ("fire | wood wood qi", f"{LANDED}; 1 give qi", "Qi is given only once your other cards run out."),
    ("devour qi | wood", "0 devour qi @1", "Qi is never played, paid or discarded."),
    ("devour | wood", "0 devour @1", "Devour needs one card to discard."),
    ("devour | wood", "0 devour devour @1", "You hold only 1 Devour."),
    ("water water | wood fire qi", "0 ripple water water @1; 1 pass; 0 take qi", "Ripple cannot take Qi."),
    (
        "water water | wood fire",
        "0 ripple water water @1; 1 pass; 0 take metal",
        "There is no Metal to pick.",
    ),
    (
        "fire fire-double | wood",
        "0 ignite fire fire-double @1",
        "Ignite costs Fire creatures worth exactly 2.",
    ),
    ("wood wood | wood", "0 harvest wood wood @1", "Harvest needs no target."),
    (
        "wood-double wood wood | wood",
        "0 harvest wood wood; 0 harvest wood-double",
        "You have made this turn's combo.",
    ),
    ("metal metal metal | wood", "0 transmute metal metal metal", "Transmute needs a discard pile."),
    (f"{FIVE} | wood", f"0 qi-mastery {FIVE} @1", "That player holds no Qi."),
    (
        f"{FIVE} | qi",
        "0 qi-mastery fire wood @1",
        "Qi Mastery takes one creature each of 5 different elements, and no Double.",
    ),
    (
        "hotpot | wood qi",
        "0 hotpot @1 @0",
        "Hotpot needs a gap of 2 between the largest hand and the smallest, itself and Qi aside.",
    ),
    ("hotpot | wood wood", "0 hotpot @0 @1", "Hotpot goes from a largest hand to a smallest one."),
    ("water water water | deflect", f"{VORTEX}; 1 deflect @0", "You can deflect only a play that names you."),
    ("water water water | nullify | qi", f"{VORTEX}; 1 pass; 1 nullify", "You have already answered."),
    (
        "fire deflect | nullify | qi",
        f"{ATTACK}; 1 nullify; 0 deflect @2",
        "A response can be deflected only at its own player.",
    ),
    (
        "freeze freeze wood wood | qi",
        "0 freeze wood @1; 1 pass; 0 freeze wood @1",
        "That player is already frozen.",
    ),
    ("nullify | qi qi qi", "0 end; 0 nullify", "At a last call you can only Freeze or pass."),
    ("fire | qi qi qi", "0 end; 0 pass; 1 end", "The game is over."),
    (
        "red-pocket " * 5 + "| qi",
        "; ".join(["0 red-pocket"] * 5),
        "In one turn, Red Pocket may be cast only as often as the game has copies of it: 4.",
    ),
]
SPELLCRAFT = [
    ("fire | fire", "1 play fire @0", "It is not your turn."),
    ("fire | fire", "0 end", "Play or discard a card; that ends the turn."),
    (" | fire", "0 discard fire", "With no cards, you can only end the turn."),
    ("fire fire | fire", "0 discard fire fire", "A discard is one card, with no target."),
    ("fire fire | fire", "0 play fire fire @1", "Play one card, or 3 alike."),
    ("fire fire | fire", "0 play fire fire fire @1", "You hold only 2 Fire."),
    ("energy energy energy | fire", "0 play energy energy energy @1", "Energy has no Ultimate."),
    ("water | fire", "0 play water @1", "Water needs no target."),
    ("fire | fire", "0 play fire @0", "Fire needs one target: another player who is still in."),
]


def reason(game, hands, moves, **fields):
    *made, refused = moves.split("; ")
    state, _ = position(game, [hand.split() for hand in hands.split("|")], made, **fields)
    with pytest.raises(IllegalMove) as refusal:
        state.apply(GAMES[game].read_move(refused))
    return str(refusal.value)


@pytest.mark.parametrize(("hands", "moves", "why"), CYCLEMENTAL)
def test_cyclemental_says_why(hands, moves, why):
    assert reason("cyclemental", hands, moves) == why


@pytest.mark.parametrize(("hands", "moves", "why"), SPELLCRAFT)
def test_spellcraft_says_why(hands, moves, why):
    assert reason("spellcraft", hands, moves) == why


def test_spellcraft_names_the_black_hole_and_the_player_who_is_out():
    assert "Black Hole" in reason("spellcraft", "water | fire", "0 play water", event="black-hole")
    assert reason("spellcraft", "fire | | fire", "1 end", hp=[1, 0, 1]) == "You are out of the game."

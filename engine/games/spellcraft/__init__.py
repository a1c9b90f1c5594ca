"""Arcane Spellcraft, by Daniel Alves and Miguel Vilaça."""

from engine.core.game import Game, Instinct, View
from engine.core.moves import Move
from engine.core.names import Vocabulary
from engine.games.spellcraft import words
from engine.games.spellcraft.ai import move_scores, sampling, win_chance
from engine.games.spellcraft.rules import deal

# What the clock gives up first.
_LEAST_MISSED = ("water", "earth", "fire", "energy")


def _lapse(view: View) -> Move:
    discards = [move for move in view.legal if move.verb == "discard"]
    return min(discards, key=lambda move: _LEAST_MISSED.index(move.cards[0]), default=view.legal[0])


SPELLCRAFT = Game(
    name="spellcraft",
    verbs=Vocabulary("move", ("play", "discard", "end")),
    check=deal.check,
    deal=deal.deal,
    set_up=deal.set_up,
    lapse=_lapse,
    tell=words.tell,
    story=words.story,
    instinct=Instinct(
        move_scores.rate, move_scores.reflect, sampling.imagine, win_chance.prospects, win_chance.horizon
    ),
)

"""Arcane Spellcraft, by Daniel Alves and Miguel Vilaça."""

from engine._core.game import Game, Instinct, View
from engine._core.moves import Move
from engine._core.names import Vocabulary
from engine._spellcraft import deal, prospects, ratings, sampling, words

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
        ratings.rate, ratings.reflect, sampling.imagine, prospects.prospects, prospects.horizon
    ),
)

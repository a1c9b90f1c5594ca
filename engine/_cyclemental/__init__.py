"""Cyclémental, by James Rotanson."""

from engine._core.game import Game, Instinct, View
from engine._core.moves import Move
from engine._core.names import Vocabulary
from engine._cyclemental import deal, flow, prospects, ratings, sampling, words


def _lapse(view: View) -> Move | None:
    return next((move for move in view.legal if move.verb in ("pass", "end")), None)


CYCLEMENTAL = Game(
    name="cyclemental",
    verbs=Vocabulary("move", flow.MOVES, {"keep-defense": "keep-defence"}),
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

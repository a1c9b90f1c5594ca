"""Arcane Spellcraft, by Daniel Alves and Miguel Vilaça."""

from engine.core.game import Game, Heuristics, View
from engine.core.moves import Move
from engine.games.spellcraft import words
from engine.games.spellcraft.ai import move_scores, reasons, sampling, win_chance
from engine.games.spellcraft.rules import deal
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.games.spellcraft.watcher import SpellcraftWatcher
from engine.language import marked


def _timeout_move(view: View) -> Move:
    return next(move for move in view.legal if move.verb in ("discard", "end"))


def _standing(view: SpellcraftView) -> list[tuple[int, ...]]:
    """Of those who are out, the later the better."""
    return [
        (0, view.out.index(seat)) if seat in view.out else (hp, view.shields[seat])
        for seat, hp in enumerate(view.hp)
    ]


SPELLCRAFT = Game(
    name="spellcraft",
    check=deal.check,
    deal=deal.deal,
    set_up=deal.set_up,
    timeout_move=_timeout_move,
    tell=words.tell,
    story=words.story,
    heuristics=Heuristics(
        score=move_scores.score,
        reflect=move_scores.score,
        imagine=sampling.imagine,
        win_chance=win_chance.win_chance,
        explain=reasons.explain,
        horizon=win_chance.horizon,
        decides=move_scores.decides,
    ),
    standing=_standing,
    standing_words=marked("most hit points, then most shields"),
    unplayable=deal.unplayable,
    watcher=SpellcraftWatcher,
)

"""Cyclémental, by James Rotanson."""

from engine.core.game import Game, Heuristics, View
from engine.core.moves import Move
from engine.games.cyclemental import standing, words
from engine.games.cyclemental.ai import move_scores, play_worth, reasons, sampling, win_chance
from engine.games.cyclemental.rules import deal, payments, public, unplayable
from engine.games.cyclemental.watcher import CyclementalWatcher
from engine.language import marked


def _timeout_move(view: View) -> Move | None:
    return next((move for move in view.legal if move.verb in ("pass", "end")), None)


CYCLEMENTAL = Game(
    name="cyclemental",
    check=deal.check,
    deal=deal.deal,
    set_up=deal.set_up,
    timeout_move=_timeout_move,
    tell=words.tell,
    story=words.story,
    heuristics=Heuristics(
        score=move_scores.score,
        reflect=move_scores.reflect,
        imagine=sampling.imagine,
        win_chance=win_chance.win_chance,
        explain=reasons.explain,
        horizon=win_chance.horizon,
        interject=move_scores.interject,
        decides=play_worth.decides,
    ),
    standing=public.standing,
    standing_answers=standing.STANDING_RULES,
    standing_words=marked("most Qi, then most cards"),
    cannot_answer=public.cannot_answer,
    unplayable=unplayable.warnings,
    count_payments=payments.count_payments,
    watcher=CyclementalWatcher,
)

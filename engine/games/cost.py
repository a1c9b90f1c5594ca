"""Refuses rules that would take far more time and memory to play than the standard game.

Only rules for a new game are held to these limits. Stored games and records open whatever they cost.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.core.game import Game
from engine.language import numeral, tr
from engine.rules.resolved import BadRules, Rules

MOST_CARDS = 250
MOST_PAYMENTS = 12_000
# On average in a turn of a trial game. The standard game of six offers about 35, and takes 5.
MOST_MOVES_OFFERED = 200
MOST_MOVES_MADE = 25

_TRIAL_TURNS = 60


def check_limits(game: Game, rules: Rules, player_counts: Sequence[int]) -> None:
    """Raise BadRules, naming the limit, for rules that pass one at their smallest or largest table."""
    cards = sum(rules.copies.values())
    if cards > MOST_CARDS:
        raise BadRules(tr("A deck has at most {most} cards, not {n}.", most=MOST_CARDS, n=numeral(cards)))
    # This is checked before any trial, since listing the moves of a single turn could take seconds.
    if (payments := game.count_payments(rules)) > MOST_PAYMENTS:
        raise BadRules(
            tr(
                "These cards can pay for the combos in {n} ways, and the limit is {most}. "
                "Use fewer kinds of creature, or lower prices.",
                n=numeral(payments),
                most=numeral(MOST_PAYMENTS),
            )
        )
    for players in {*player_counts[:1], *player_counts[-1:]}:
        if not _passes_trial(game, rules, players):
            raise BadRules(
                tr(
                    "Turns are too large in a trial game of {players}. On average, a turn may offer "
                    "{offered} moves to choose from, and take {made}. Use smaller hands, fewer draws "
                    "or fewer plays.",
                    players=players,
                    offered=MOST_MOVES_OFFERED,
                    made=MOST_MOVES_MADE,
                )
            )


@lru_cache(maxsize=256)
def _passes_trial(game: Game, rules: Rules, players: int) -> bool:
    """Play at random from fixed seeds, and stop as soon as a limit has been passed."""
    rng, turns, offered, made = Random(0), 0, 0, 0
    while turns < _TRIAL_TURNS:
        state, _ = game.deal(rules, players, rng.getrandbits(64))
        while turns + state.turns < _TRIAL_TURNS and (awaited := state.awaited()):
            moves = state.legal(awaited[0])
            offered, made = offered + len(moves), made + 1
            if offered > MOST_MOVES_OFFERED * _TRIAL_TURNS or made > MOST_MOVES_MADE * _TRIAL_TURNS:
                return False
            state.apply(rng.choice(moves))
        turns += max(state.turns, 1)
    return True

"""Runs the steps of an effect, with their modifiers: `if`, `unless`, `who`, `turns` and `random`."""

from engine.core.events import Event
from engine.games.cyclemental.rules.counts import Change, PublicCounts
from engine.games.cyclemental.rules.pieces import NOBODY, Pending, Play
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.steps import STEPS
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.shared.marks import LastingStep
from engine.games.shared.modifiers import group, happens
from engine.rules.entry import Step


def plan(hands: Tableau | PublicCounts, definition: Definition, player: int) -> Pending:
    """The steps that will happen. Conditions are judged here, once, before the first of them."""
    seats = range(hands.players)
    measures = {"qi": dict(enumerate(hands.qi)), "hand": {seat: hands.size(seat) for seat in seats}}
    return tuple(
        (step, seat)
        for step in definition.steps
        if happens(step, player, measures)
        for seat in (group(step, player, seats) if step.who else [NOBODY])
    )


def run_pending(state: Tableau) -> None:
    """Carry out the last play's pending steps, until none is left or one asks a question."""
    while state.pending and not state.waiting:
        step, seat = state.pending[0]
        state.pending = state.pending[1:]
        play = state.chain[-1] if seat == NOBODY else _applied_to(state.ruleset, state.chain[-1], step, seat)
        kind = STEPS[step.name]
        if step.turns:
            _leave_mark(state, play, step)
        elif step.random and kind.at_random:
            kind.at_random(state, play, step.amount)
        else:
            kind.carry_out(state, play, step.amount)


def foresee(ruleset: Ruleset, counts: PublicCounts, play: Play) -> list[Change]:
    """What each step of a play would do. A lasting step is foreseen as if its turn came next."""
    changes = []
    definition = ruleset.definition(play)
    for step, seat in definition.pending or plan(counts, definition, play.player):
        if foresee_step := STEPS[step.name].foresee:
            aimed = play if seat == NOBODY else _applied_to(ruleset, play, step, seat)
            change = foresee_step(counts.copy() if step.turns else counts, aimed, step.amount)
            if step.turns or step.random:
                change = change._replace(turns=step.turns, random=step.random)
            changes.append(change)
    return changes


def _has_target(ruleset: Ruleset, step: Step) -> bool:
    return bool(ruleset.rules.card_file.steps[step.name].aim)


def _applied_to(ruleset: Ruleset, play: Play, step: Step, seat: int) -> Play:
    """The play with that seat as the one whom the step affects: its target, or else its player."""
    if _has_target(ruleset, step):
        return play._replace(target=seat, receiver=NOBODY)
    return play._replace(player=seat)


def _leave_mark(state: Tableau, play: Play, step: Step) -> None:
    seat = play.target if _has_target(state.ruleset, step) else play.player
    state.marks += (
        LastingStep(seat, play.key, play.player, step._replace(turns=0), step.turns, state.turns),
    )
    state.events.append(Event("mark", seat, verb=play.key, amount=step.turns))

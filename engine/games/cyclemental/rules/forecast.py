"""What a play would do if it resolved now, from public facts. Labels and computers both go by this."""

from engine.core.moves import Move
from engine.games.cyclemental.rules.counts import Change as Change
from engine.games.cyclemental.rules.counts import PublicCounts
from engine.games.cyclemental.rules.effects import foresee
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView


def forecast(view: CyclementalView, play: Play) -> list[Change]:
    """Of a play whose cards are on the table and whose steps have not begun. A printed response has none."""
    counts = _public_counts(view)
    if play.verb in view.ruleset.invented_responses and play in view.chain[1:]:
        _cancel(view.chain[view.chain.index(play) - 1], play, counts)
    return _foresee(view, play, counts)


def forecast_move(view: CyclementalView, move: Move) -> list[Change]:
    """Of a legal move, if nobody answers it. A Deflect's is that of the play that it redirects."""
    seat, verb, cards, targets = move
    ruleset, counts = view.ruleset, _public_counts(view)
    if verb == "deflect" and len(view.chain) == 1:
        play = ruleset.deflected(view.chain[-1], seat, targets[0])
        counts.hands[seat] -= 1
        counts.pile += 1
        return _foresee(view, play, counts)
    if verb in ruleset.invented_responses:
        response = Play(verb, seat, seat, (verb,), view.chain[-1].player)
        counts.hands[seat] -= 1
        _cancel(view.chain[-1], response, counts)
        return _foresee(view, response, counts)
    if verb in ruleset.spells:
        counts.hands[seat] -= 1
        counts.pile += len(cards)
    elif verb != "attack" and verb not in ruleset.plays:
        return []
    counts.hands[seat] -= len(cards)
    if seat == view.turn:
        counts.unstarted = NOBODY
    return _foresee(view, Play(verb, seat, seat, cards, *targets), counts)


def _cancel(play: Play, response: Play, counts: PublicCounts) -> None:
    """Move the cancelled play's cards. Whoever stops an attack on them is taken to keep its creature."""
    if play.verb == "attack" and play.target == response.player:
        counts.hands[response.player] += 1
    else:
        counts.pile += len(play.cards)


def _public_counts(view: CyclementalView) -> PublicCounts:
    return PublicCounts(
        len(view.qi),
        list(view.hand_sizes),
        list(view.qi),
        view.deck_size,
        len(view.discard),
        view.ruleset.qi_counts_in_hand,
        NOBODY if view.acted else view.turn,
    )


def _foresee(view: CyclementalView, play: Play, counts: PublicCounts) -> list[Change]:
    if play.verb == "attack" and play.target in view.quicksand:
        return [Change("swallow", play.player, play.target)]
    return foresee(view.ruleset, counts, play)

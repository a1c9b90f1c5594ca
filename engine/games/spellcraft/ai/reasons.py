"""Why a move of Spellcraft is good, in one sentence for hints and reviews.

The search decides which move is best. These sentences only state a fact about it that its player can see.
"""

from collections import Counter

from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.spellcraft.ai.move_scores import worst_hit
from engine.games.spellcraft.rules.forecast import forecast, preview
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.language import tr, trn


def explain(view: SpellcraftView, move: Move, other: Move | None, voice: Voice) -> str:
    """`other` is a move that this one beats."""
    outcome, ruleset = forecast(view, move), view.ruleset
    target = move.targets[0] if move.targets else None
    if target is not None and outcome.lost >= view.hp[target]:
        return tr("It knocks {name} out.", name=voice.names[target])
    if other and view.players - len(view.out) > 2 and _leads(view, other) and not _leads(view, move):
        return tr("That keeps you out of the lead, where you would be everyone’s target.")
    if target is not None and other and other.cards == move.cards and other.targets:
        if (
            view.hp[target] + view.shields[target]
            > view.hp[other.targets[0]] + view.shields[other.targets[0]]
        ):
            return tr("{name} is the stronger rival.", name=voice.names[target])
        return tr("It leaves {name} with {n} HP.", name=voice.names[target], n=view.hp[target] - outcome.lost)
    if len(move.cards) > 1:
        return tr("An Ultimate does the work of {number} turns in one.", number=len(move.cards))
    life = view.hp[move.seat] + view.shields[move.seat] * ruleset.soak
    if (outcome.healed or outcome.shields) and life <= worst_hit(ruleset):
        return tr("One hit could knock you out.")
    saved = _nearly_ultimates(view, move) - (_nearly_ultimates(view, other) if other else set())
    if saved and not (other is None and outcome.damage > 1):
        return tr("That keeps {card} together for an Ultimate.", card=voice.card(min(saved)))
    if move.verb == "play" and not ruleset.cards[move.cards[0]].plain:
        return view.rules.card_text(move.cards[0])
    if outcome.damage:
        return tr("It deals {number} damage.", number=outcome.damage)
    if outcome.shields:
        return trn("It raises {n} shield.", "It raises {n} shields.", outcome.shields)
    if outcome.healed:
        return tr("It heals {number} HP.", number=outcome.healed)
    return tr("It is the card that you will miss least.")


def _leads(view: SpellcraftView, move: Move) -> bool:
    """Whether the move leaves its player with more hit points and shields than any rival."""
    hp, raised = view.hp, view.raised
    if move.verb == "play":
        after = preview(view, move)
        hp, raised = tuple(after.hp), tuple(after.raised)
    lives = [points and points + len(shields) for points, shields in zip(hp, raised, strict=True)]
    return lives.pop(move.seat) > max(lives)


def _nearly_ultimates(view: SpellcraftView, move: Move) -> set[str]:
    """The cards of which the move leaves enough for an Ultimate, or one short of that."""
    left, ruleset = Counter(view.hand) - Counter(move.cards), view.ruleset
    needed = max(ruleset.ultimate - 1, 2)
    return {card for card, held in left.items() if held >= needed and ruleset.cards[card].has_ultimate}

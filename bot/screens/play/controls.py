"""What a click on one of the panel's moves means.

There are two actions. After the ticket of the question that it answers, the id of each carries:

move    a button: a whole answer or a step, as `steps` writes them
pick    a menu for more than three cards: its number and the cards gathered so far; its values are more
"""

from collections import Counter
from collections.abc import Sequence

from bot.screens.play.steps import BadControl, Decision, Step, read_cards, read_gathered, read_step
from engine.core.game import View

ACTIONS = ("move", "pick")


def understand(view: View, action: str, detail: str, values: Sequence[str]) -> Decision | Step:
    """The moves that a click makes, or the step that it leads to. The table judges the moves."""
    if action == "pick":
        return _pick(view, detail.partition(":")[2], values)
    # Whatever follows a colon only tells buttons apart.
    meant = read_step(view, detail.partition(":")[0])
    if isinstance(meant, Step):
        return meant
    if view.owed > 1 and meant.cards:
        return Decision([meant._replace(cards=(card,)) for card in meant.cards])
    return Decision([meant])


def _pick(view: View, earlier: str, values: Sequence[str]) -> Decision | Step:
    gathered = read_gathered(view.rules, earlier) + read_cards(view.rules, [value[:1] for value in values])
    if not view.owed or Counter(gathered) - Counter(view.options):
        raise BadControl
    if len(gathered) < view.owed:
        return Step(gathered=gathered)
    return Decision([view.legal[0]._replace(cards=(card,)) for card in gathered])

"""What using a control of the panel means. After its ticket, each action's `custom_id` carries:

move    a step or a move, then ":above" or ":bar" for where the button is
menu    a name, then ":foot" if it is the lowest control: its value is a step or a move
pay     a verb: its values are the cards to pay with
answer  an answer and the choice that follows it: its values are the cards chosen
pick    a page and the cards gathered so far: its values are more of them
page    the same, with no values
"""

from collections import Counter
from collections.abc import Sequence

from bot.screens.play.steps import (
    ABOVE,
    ANYWHERE,
    START,
    BadControl,
    Decision,
    Step,
    read_cards,
    read_gathered,
    read_step,
)
from data.errors import Refusal
from engine.core.game import View
from engine.language import tr

ACTIONS = ("move", "menu", "pay", "answer", "pick", "page")


def understand(view: View, action: str, detail: str, values: Sequence[str]) -> Decision | Step:
    """The moves that a click makes, or the step that it leads to. The table judges the moves."""
    if action == "move":
        meant = read_step(view, detail.partition(":")[0])
        return resting(action, detail) if meant == START else meant
    if action == "menu":
        if len(values) != 1:
            raise BadControl
        return read_step(view, values[0])
    picked = read_cards(view.rules, [value[:1] for value in values])
    if action == "pay":
        step = Step(detail, picked)
        if not (matches := step.matches(view.legal)):
            raise Refusal(tr("Those cards do not pay for it together. Nothing was spent."))
        return Decision(matches) if len(matches) == 1 else step
    if action == "answer":
        meant = read_step(view, detail)
        if isinstance(meant, Step) or not meant.then or not picked:
            raise BadControl
        return Decision(meant.moves, [meant.then[0]._replace(cards=(card,)) for card in picked])
    page, _, written = detail.partition(":")
    gathered = read_gathered(view.rules, written) + picked
    if not view.owed or not page.isdecimal() or Counter(gathered) - Counter(view.options):
        raise BadControl
    if len(gathered) < view.owed:
        return Step(gathered=gathered, page=int(page))
    return Decision([view.legal[0]._replace(cards=(card,)) for card in gathered])


def resting(action: str, detail: str) -> Step:
    """The first step, for the panel that answers this click."""
    if action not in ACTIONS and action != "back":
        return START
    *_, written, place = f":{detail}".split(":")
    if action == "move" and place == "bar":
        return Step(thumb=written.lstrip("!").partition(".")[0])
    # A menu's list opens above or beneath it, so that of the lowest menu never covers the bar's place.
    return Step(thumb=ABOVE if place in ("above", "foot") or action == "pick" else ANYWHERE)

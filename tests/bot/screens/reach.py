"""A panel's controls, used as a player would use them."""

from itertools import combinations, product

from bot.screens.components.ids import read_control
from bot.screens.play import controls
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Step
from data.errors import Refusal
from tests.bot.screens.screens import check_limits, walk


def move_controls(scene, step=START):
    for part in walk(check_limits(panel(scene, step)).components):
        control = read_control(part.get("custom_id", ""))
        if control and control.action in controls.ACTIONS and not part.get("disabled"):
            yield part, control


def use(scene, control, values=()):
    ticket, _, detail = control.detail.partition(":")
    assert ticket == scene.view.ticket
    return controls.understand(scene.view, control.action, detail, list(values))


def uses(scene, part, control):
    """Every way of using a control that makes sense to a player."""
    options = [option["value"] for option in part.get("options", [])]
    if control.action == "move":
        return [()]
    if control.action == "menu":
        return [(value,) for value in options]
    if control.action == "answer":
        return [
            options[start : start + part["max_values"]]
            for start in range(len(options) - part["max_values"] + 1)
        ]
    assert control.action == "pay"
    by_element = {}
    for option in part["options"]:
        by_element.setdefault(option["emoji"]["name"], []).append(option["value"])
    sizes = range(part["min_values"], part["max_values"] + 1)
    if len(by_element) > 1 and control.detail.endswith("qi-mastery"):
        return [picks for some in combinations(by_element.values(), sizes[0]) for picks in product(*some)]
    # Copies are alike, so only the first few of each card are tried.
    return [
        picks
        for size in sizes
        for picks in combinations(options, size)
        if all(value[1:] == "0" or f"{value[0]}{int(value[1:]) - 1}" in picks for value in picks)
    ]


def decisions(scene, start=START):
    """Each decision that the controls can make, with the interactions that it takes, the fewest first."""
    seen, steps, clicks = {start}, [start], 0
    while steps:
        clicks, current, steps = clicks + 1, steps, []
        for step in current:
            for part, control in move_controls(scene, step):
                for values in uses(scene, part, control):
                    try:
                        meant = use(scene, control, values)
                    except Refusal:
                        assert control.action == "pay"
                        continue
                    if not isinstance(meant, Step):
                        yield meant, clicks
                    elif meant not in seen:
                        seen.add(meant)
                        steps.append(meant)


def reachable(scene, start=START):
    """Each move that the controls can make, with the fewest interactions that it takes."""
    found = {}
    for decision, clicks in decisions(scene, start):
        found.setdefault(decision.moves[0], clicks)
    return found

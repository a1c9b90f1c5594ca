"""A panel's controls, used as a player would use them."""

from bot.screens.components.ids import read_control
from bot.screens.play import controls
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Step
from tests.bot.screens.screens import check_limits, walk


def move_controls(scene, step=START):
    for part in walk(check_limits(panel(scene, step)).components):
        control = read_control(part.get("custom_id", ""))
        if control and control.action in controls.ACTIONS:
            yield part, control


def use(scene, control, values=()):
    ticket, _, detail = control.detail.partition(":")
    assert ticket == scene.view.ticket
    return controls.understand(scene.view, control.action, detail, list(values))


def labels(scene, step=START):
    return [part["label"] for part, _ in move_controls(scene, step)]


def tap(scene, *wanted):
    """Tap the buttons whose labels start so, one after the other. Returns the step or the decision."""
    meant = START
    for label in wanted:
        meant = use(
            scene, next(one for part, one in move_controls(scene, meant) if part["label"].startswith(label))
        )
    return meant


def decisions(scene, follow=lambda step: True):
    """Each decision that the buttons can make, with the taps that it takes, the fewest first."""
    seen, steps, taps = {START}, [START], 0
    while steps:
        taps, current, steps = taps + 1, steps, []
        for step in current:
            for _, control in move_controls(scene, step):
                meant = use(scene, control)
                if not isinstance(meant, Step):
                    yield meant, taps
                elif meant not in seen and follow(meant):
                    seen.add(meant)
                    steps.append(meant)


def reachable(scene):
    """Each move that the buttons can make, with the fewest taps that it takes."""
    found = {}
    for decision, taps in decisions(scene):
        found.setdefault(decision.moves[0], taps)
    return found

"""Where a player is on their panel, and how much of that outlasts a change to the table."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.screens.components.builders import Message
from bot.screens.play.panel import bystanders_outline, page_of_panel, panel
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from engine.core.game import Phase
from engine.language import tr


class Moment(NamedTuple):
    """The facts about a game in play that decide whether a panel is edited, and what it keeps."""

    ticket: str
    turns: int
    phase: Phase
    awaited: bool
    paused: bool
    outline: object  # changes whenever something has happened that this player should see


def moment_of(scene: Scene) -> Moment | None:
    """None in a lobby, and for someone with no seat."""
    if scene.dealt is None or scene.reader is None:
        return None
    view, info = scene.view, scene.info
    table = info.status, info.paused, info.motion, [(seat.holder, seat.vote) for seat in info.seats]
    if scene.is_bystander:
        game = bystanders_outline(scene)
    else:
        game = view.question, view.ticket, view.awaited, view.hand_sizes, scene.deadline, scene.closes_at
    return Moment(view.ticket, view.turns, view.phase, view.awaited, bool(info.paused), (table, game))


@dataclass(frozen=True, slots=True)
class Place:
    """What a `Panel` shows besides the table itself: a half-made move, a tip, or a page in its place."""

    moment: Moment | None = None
    step: Step = START
    tip: str | None = None
    page: Message | None = None  # such as Options or the Log
    untold: str | None = None  # a refusal whose answer was lost

    def is_current(self, now: Moment | None) -> bool:
        return now is not None and self.moment is not None and now.outline == self.moment.outline

    def at(self, now: Moment | None) -> "Place":
        """The place after a change to the table.

        A half-made move lasts until its player is asked something new. A page stays open, except that the
        deal, and the beginning and the end of a pause, bring the panel back.
        """
        before = self.moment
        if now is None or before is None:
            return Place(now, page=None if now or before else self.page)
        if now.paused != before.paused:
            return Place(now, tip=None if now.paused else "▶️ " + tr("The pause is over."))
        if now.ticket == before.ticket:
            return Place(now, self.step, self.tip, self.page)
        is_still_theirs = not now.awaited or (now.phase == "turn" and now.turns == before.turns)
        return Place(now, self.step if self.step.verb and is_still_theirs else START, page=self.page)

    def draw(self, scene: Scene, notice: str | None) -> Message:
        return page_of_panel(scene, self.page) if self.page else panel(scene, self.step, notice, self.tip)

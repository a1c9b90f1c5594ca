"""What simulated people do beside making moves: reading, standing answers, reviews and puzzles."""

import time
from contextlib import suppress

from benchmarks.loopback import Message, User

from .evidence import Sight
from .screens import Screen
from .visitor import Visitor

_MOST_PUZZLE_CLICKS = 8
_REVIEW_SECONDS = 120  # reviews wait behind live games, and for each other


async def read_figures(visitor: Visitor, person: User) -> None:
    await visitor.command(person, visitor.dice.choice(["stats", "leaderboard"]))
    visitor.evidence.counts["reads"] += 1


async def read_log(visitor: Visitor, panel: Screen) -> None:
    if page := await visitor.press(panel, "log"):
        keep_page(visitor, panel.table, page.message)
        visitor.evidence.counts["logs"] += 1
        await visitor.press(page, "hand")


def keep_page(visitor: Visitor, table: int, message: Message) -> None:
    """A private message that is no panel, but that should name only cards which its reader has seen."""
    screen = Screen.of(message)
    if visitor.habits.watchful and screen.kind == "other":
        visitor.evidence.saw(table, Sight.of(visitor.game, screen)._replace(kind="page"))


async def leave_standing_answers(visitor: Visitor, panel: Screen) -> None:
    """They change one defence, turn their answers on, and note which defences the page then allows."""
    assert panel.message.viewer
    key = panel.table, panel.message.viewer.id
    if not (page := await visitor.press(panel, "standing")) or "standing-allow" not in page.actions:
        return
    visitor.evidence.standing[key] = None  # a click that gets no answer may still have counted
    page = await visitor.press(page, "standing-allow")
    if page and "standing-allow" in page.actions:
        # A switch's id ends with the value that pressing it would set.
        switches = [control.custom_id.split(":") for control in page.message.controls]
        withheld = {parts[2] for parts in switches if parts[0] == "standing-allow" and parts[3] == "1"}
        visitor.evidence.standing[key] = frozenset(withheld)
        if (switch := page.actions.get("standing-on")) and switch.custom_id.endswith(":1"):
            page = await visitor.press(page, "standing-on")
        visitor.evidence.counts["standing_answers"] += 1
    if page:
        await visitor.press(page, "hand")


async def read_review(
    visitor: Visitor, result: Screen, person: User, seconds: float = _REVIEW_SECONDS
) -> bool:
    """Whether the review came in that time. A fault may cut it short, and they do not ask again."""
    began = time.monotonic()
    if not (note := await visitor.press(result, "review", person)):
        return False

    def is_ready() -> bool:
        latest = visitor.discord.latest(note.message)
        actions = Screen.of(latest).actions if latest else {}
        return "replay" in actions and "review" not in actions

    with suppress(TimeoutError):
        await visitor.discord.until(is_ready, seconds)
        visitor.evidence.counts["reviews"] += 1
        visitor.evidence.lags["review"].append(time.monotonic() - began)
    return is_ready()

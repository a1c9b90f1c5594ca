"""What simulated people do beside making moves: reading, standing answers, reviews and puzzles."""

import asyncio
import re
import time
from collections import Counter
from contextlib import suppress

from benchmarks.loopback import Control, Message, User
from bot.screens.play.steps import read_cards
from engine.core.moves import Move
from engine.games.cyclemental import CYCLEMENTAL
from engine.lesson import Attempt
from engine.puzzles.daily import puzzle_lesson
from engine.rules.resolved import Rules

from .evidence import Sight
from .screens import Screen
from .visitor import Visitor

_MOST_PUZZLE_CLICKS = 30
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
        page = await visitor.press(page, "standing-on", ending=":1") or page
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


async def try_puzzle(visitor: Visitor, person: User) -> None:
    """They follow the solution, until the puzzle offers to post their result or an answer goes missing."""
    panel = await visitor.answer(visitor.discord.slash(person, visitor.channel, "cyclemental puzzle"))
    if not (panel and (buttons := _puzzle_buttons(panel))):
        return
    day = int(buttons[0][0].custom_id.split(":")[2])
    (puzzle,) = puzzle_lesson(day).exercises
    attempt = Attempt(CYCLEMENTAL, puzzle)  # their own copy, which tells them how far along the line they are
    rules = attempt.view().rules
    for _ in range(_MOST_PUZZLE_CLICKS):
        if not panel or attempt.is_solved:
            break
        rest = puzzle.solution[len(attempt.line) :]
        moves = [CYCLEMENTAL.read_move(text) for text in rest[: attempt.view().owed or 1]]
        wanted = moves[0]._replace(cards=tuple(card for move in moves for card in move.cards))
        onward = [one for one in _puzzle_buttons(panel) if _leads_to(one[1], wanted, rules)]
        if not onward:
            break
        await asyncio.sleep(max(visitor.habits.step, visitor.habits.reaction))
        button, written = onward[0]
        panel = await visitor.answer(visitor.discord.click(person, panel, button))
        if written.startswith("!"):
            for move in moves:
                if move in attempt.view().legal:  # the puzzle itself takes a last card that is forced
                    attempt.play(move)
    if panel and any(":post:" in f"{control.custom_id}:" for control in panel.controls):
        visitor.evidence.puzzles_solved[person.id] = day
        visitor.evidence.counts["puzzles_solved"] += 1


def _puzzle_buttons(panel: Message) -> list[tuple[Control, str]]:
    """Each button for a move or a step, with that as its id has it."""
    ids = [(control, control.custom_id.split(":")) for control in panel.controls]
    return [(control, parts[6]) for control, parts in ids if parts[4:5] == ["move"]]


def _leads_to(written: str, move: Move, rules: Rules) -> bool:
    if not (found := re.fullmatch(r"!?([a-z0-9-]+)(?:[.*](\w*))?(?:\.(\d*))?", written)):
        return False
    has_cards = Counter(read_cards(rules, found[2] or "")) <= Counter(move.cards)
    return found[1] == move.verb and has_cards and found[3] in (None, "".join(map(str, move.targets)))

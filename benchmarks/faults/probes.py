"""Checks that need a calm moment: private acts change nothing for others, and reviews and puzzles work."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from benchmarks.loopback import Upload, User
from benchmarks.people import Party, Screen, pastimes
from benchmarks.people.evidence import Sight

from .mishaps import Site

_COUNTDOWN = re.compile(r"<t:\d+")
_MOVES_WITH_STANDING_ANSWERS = 20  # so that the audit has some of those to judge
_EVERYONE_IS_ASKED = Upload("asked.toml", b'game = "cyclemental"\nnullify_anything = true\n')
# People who play at random take long over a whole game.
BRIEF_RULES = {
    "cyclemental": Upload("brief.toml", b'game = "cyclemental"\nqi_to_win = 2\n'),
    "spellcraft": Upload("brief.toml", b'game = "spellcraft"\nhit_points = 3\n'),
}


async def a_pass_shows(site: Site) -> list[str]:
    """Who has already passed would tell who is still thinking, and so who holds an answer."""
    party = site.new_party("cyclemental", 3, rules=_EVERYONE_IS_ASKED)
    while not (panel := _asked_with_another(party)):
        await party.step()
    passing = next(control for control in panel.moves if ":!pass" in control.custom_id)
    changed = await _changes_for_others(party, panel, lambda: party.use(panel, passing))
    return [f"table {party.table}: a pass changed {what}" for what in changed]


def _asked_with_another(party: Party) -> Screen | None:
    asked = [one for one in party.awaited if any(":!pass" in control.custom_id for control in one.moves)]
    # A ticket that both of them hold may still be an old one, until the first player's panel catches up.
    is_current = len({panel.ticket for panel in party.awaited}) == 1 and party.unanswered(asked)
    return asked[0] if len(asked) == 2 and is_current else None


async def standing_answers_show(site: Site) -> list[str]:
    party = site.new_party("cyclemental", 2, pace="slow")
    while not (offered := [one for one in party.panels.values() if "standing" in one.actions]):
        await party.step()
    changed = await _changes_for_others(
        party, offered[0], lambda: pastimes.leave_standing_answers(party, offered[0])
    )
    shown = [f"table {party.table}: setting standing answers changed {what}" for what in changed]
    enough, party.last_game = party.moves + _MOVES_WITH_STANDING_ANSWERS, True
    while party.table and party.moves < enough:
        await party.step()
    return shown


async def _changes_for_others(party: Party, panel: Screen, act: Callable[[], Awaitable[object]]) -> list[str]:
    others = [person for person in party.people if person is not panel.message.viewer]
    before = await _fresh_screens(party, others)
    await act()
    after = await _fresh_screens(party, others)
    return [
        f"{name} from {before[name]!r} to {text!r}" for name, text in after.items() if text != before[name]
    ]


async def _fresh_screens(party: Party, people: list[User]) -> dict[str, str]:
    """They are asked for anew, so that none is merely late."""
    old = party.board and party.board.message.id
    await party.command(people[0], "table")
    board = await party.discord.until(
        lambda: party.board and party.board.message.id != old and party.board, 60
    )
    for person in people:
        await party.command(person, "hand")
    screens = {"the board": board} | {f"the panel of {one.name}": party.panels[one] for one in people}
    # Only the words above the picture, which may or may not have been drawn in time.
    return {
        name: _COUNTDOWN.sub("", _without_hand(Sight.of(party.game, one).text))
        for name, one in screens.items()
    }


def _without_hand(text: str) -> str:
    return re.sub(r"(?m)^(\*\*)?Your hand.*\n?", "", text)


async def review_never_comes(site: Site, patience: float) -> list[str]:
    party = site.new_party("spellcraft", 2, rules=BRIEF_RULES["spellcraft"])
    party.last_game = True
    await party.play()
    result = await site.discord.until(lambda: party.result, 60)
    is_reviewed = await pastimes.read_review(party, result, party.people[0], patience)
    return [] if is_reviewed else [f"table {result.table} is never reviewed"]


async def puzzle_cannot_be_solved(site: Site) -> list[str]:
    party = site.new_party("cyclemental", 1)
    await pastimes.try_puzzle(party, party.people[0])
    return (
        []
        if party.people[0].id in party.evidence.puzzles_solved
        else ["the puzzle's solution does not solve it"]
    )


async def within(seconds: float, probe: Awaitable[list[str]], name: str) -> list[str]:
    try:
        return await asyncio.wait_for(probe, seconds)
    except TimeoutError:
        return [f"the check of {name} could not be played through"]

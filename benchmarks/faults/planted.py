"""Faults to plant in the bot on purpose, to show that the audit notices them.

Each function patches the process that calls it. `python -m benchmarks.faults --plant NAME` must exit 1.
"""

import asyncio
import logging
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.delivery.api.discord_api import DiscordApi
from bot.screens import lines
from bot.screens.components import pictures
from bot.screens.scene import Scene
from cogs.handlers.help import reading
from data.store import Store
from data.store.puzzles import PuzzleScore, PuzzleStore
from engine import replay
from engine.coach.reviews import Reviews
from engine.core.events import Event
from engine.games.cyclemental.rules import steps, verbs
from engine.games.spellcraft.rules import turn
from engine.table import after_change
from engine.table.actions import playing
from engine.table.computer_players import ComputerPlayers
from engine.table.draft import Draft
from engine.table.info import StandingAnswers
from engine.table.registry import Registry
from engine.table.table import Table
from engine.table.time_limits import HOUR, PACES
from engine.table.timer import TableTimer

FAULTS: dict[str, Callable[[], None]] = {}
# These change the rules' events, which the audit replays too.
OF_THE_RULES = {"draws_are_public", "gifts_are_public"}


def _fault(plant: Callable[[], None]) -> Callable[[], None]:
    FAULTS[plant.__name__] = plant
    return plant


def _wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` is given the honest function first. Modules that imported it by name get the wrapper too."""
    honest = getattr(owner, name)

    def wrapped(*args: Any, **options: Any) -> Any:
        return wrapper(honest, *args, **options)

    ours = [module for key, module in sys.modules.items() if key.startswith(("bot.", "cogs.", "engine."))]
    for holder in [owner, *(module for module in ours if vars(module).get(name) is honest)]:
        setattr(holder, name, wrapped)


async def _nothing(*_: object, **__: object) -> None:
    pass


def _make_public(kind: str) -> None:
    def event(*fields: Any, **named: Any) -> Event[str]:
        made: Event[str] = Event(*fields, **named)
        return replace(made, audience=None) if made.kind == kind else made

    for module in (steps, verbs, turn):
        module.Event = event


def _add_to_seats(line: Callable[[Scene, Draft], str | None]) -> None:
    """Adds a line to boards and panels, made with a look at the table's latest face-up state."""
    drafts: dict[int, Draft] = {}

    def note(honest: Any, draft: Draft) -> None:
        honest(draft)
        drafts[draft.info.id] = draft

    def seats(honest: Any, scene: Scene) -> list[str]:
        draft = drafts.get(scene.info.id)
        return [*honest(scene), *filter(None, [draft and draft.state and line(scene, draft)])]

    _wrap(after_change, "settle", note)
    _wrap(lines, "seats", seats)


# Secrecy.


@_fault
def draws_are_public() -> None:
    _make_public("draw")


@_fault
def gifts_are_public() -> None:
    _make_public("give")


@_fault
def hand_on_the_board() -> None:
    _add_to_seats(lambda scene, draft: ", ".join(draft.view(0).hand) if scene.reader is None else None)


@_fault
def rivals_card_on_the_panel() -> None:
    _add_to_seats(lambda scene, draft: ", ".join(draft.view(0).hand[-1:]) if scene.reader == 1 else None)


@_fault
def another_hands_picture() -> None:
    def hand(honest: Any, rules: Any, cards: Any, *effects: Any) -> Any:
        own = honest(rules, cards, *effects)
        return own and own._replace(make=honest(rules, (*cards, "fire")).make)

    _wrap(pictures, "hand", hand)


@_fault
def log_shows_a_rivals_draws() -> None:
    async def log(context: Any) -> None:
        await context.show_page(reading.log(Scene.of(context.table, 0, None), None))

    reading.HANDLERS["log"] = log


@_fault
def record_of_a_game_in_play() -> None:
    _wrap(replay, "require_finished", lambda honest, status: None)


@_fault
def board_shows_who_has_passed() -> None:
    _add_to_seats(lambda scene, draft: f"Still thinking: {len(draft.state.awaited())}")


@_fault
def board_shows_standing_answers() -> None:
    _add_to_seats(lambda scene, draft: f"On autopilot: {len(scene.info.standing)}")


@_fault
def private_game_has_a_board() -> None:
    _wrap(Registry, "open", lambda honest, *args, **options: honest(*args, **options | {"private": False}))


@_fault
def seeds_are_logged() -> None:
    def deal(honest: Any, draft: Draft, seed: int) -> None:
        logging.getLogger("engine").warning("Dealing from %s", seed)
        honest(draft, seed)

    _wrap(Draft, "deal", deal)


# Liveness.


@_fault
def no_countdown_after_a_restart() -> None:
    loaded: set[int] = set()

    async def resumed(honest: Any, *args: Any) -> Table:
        table: Table = await honest(*args)
        loaded.add(table.info.id)
        return table

    _wrap(Table, "resumed", resumed)
    _wrap(TableTimer, "update", lambda honest, timer: timer._table.info.id in loaded or honest(timer))


@_fault
def stored_tables_are_never_woken() -> None:
    _wrap(
        Registry,
        "_list",
        lambda honest, registry, listing, soon: honest(registry, listing._replace(wake_at=1e18), soon),
    )


@_fault
def clock_fires_only_once() -> None:
    def timeout_move(honest: Any, draft: Draft) -> None:
        if draft.info.last_timeout is None:
            honest(draft)

    _wrap(playing, "timeout_move", timeout_move)


@_fault
def lobbies_never_close() -> None:
    def close(honest: Any, draft: Draft, ending: str) -> None:
        if draft.info.status == "lobby" and ending == "idle":
            draft.info.touched_at = draft.now
        else:
            honest(draft, ending)

    _wrap(Draft, "close", close)


@_fault
def slow_games_time_out_early() -> None:
    PACES["slow"] = PACES["slow"]._replace(turn=8 * HOUR, answer=8 * HOUR, shortest=0, reminder=0)


@_fault
def computers_never_think() -> None:
    ComputerPlayers._think = _nothing


@_fault
def reviews_never_come() -> None:
    Reviews.of = lambda *_: asyncio.Future()


# Moves, results and messages.


@_fault
def slow_commits_are_lost() -> None:
    """A move's commit takes long enough for its click to be deferred, and stores nothing."""
    _wrap(
        Store,
        "commit",
        lambda honest, store, table, moves=(), *rest: (
            asyncio.sleep(2) if moves else honest(store, table, moves, *rest)
        ),
    )


@_fault
def stale_clicks_are_played() -> None:
    def play(honest: Any, table: Table, user: Any, ticket: str, moves: Any) -> Any:
        return honest(table, user, table.view(moves[0].seat).ticket, moves)

    _wrap(Table, "play", play)


@_fault
def puzzle_streaks_are_lost() -> None:
    async def change(store: PuzzleStore, *args: Any) -> PuzzleScore:
        _, user_id, _, today, change = args
        return change(await store.score(user_id, today))

    PuzzleStore.change = change


@_fault
def standing_answers_are_on_unasked() -> None:
    def deal(honest: Any, draft: Draft, seed: int) -> None:
        honest(draft, seed)
        if draft.info.pace_name == "slow":
            draft.info.standing = {0: StandingAnswers(True, ("counter",), ())}

    _wrap(Draft, "deal", deal)


@_fault
def old_boards_stay() -> None:
    DiscordApi.delete = _nothing

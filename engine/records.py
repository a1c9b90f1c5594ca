"""Game records: reading them, replaying them and writing them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from data.errors import Refusal
from data.store.rows import Maker, StoredGame
from engine.core.events import Event
from engine.core.game import PLAYERS, Game, State
from engine.core.moves import Move
from engine.games import find_game
from engine.games.shared.position import Position
from engine.rules.names import Vocabulary, quoted
from engine.rules.resolved import Rules, resolve, rule_names, stored_rules
from engine.rules.text_files import BadFile, check_size, decode, describe, exact_number, read_limited

FORMAT = 1
# A long real game has about 1,000 moves in 20 KiB.
MAX_BYTES = 4 * 1024 * 1024
MAX_MOVES = 100_000
MAX_KEYS = 100


class BadRecord(Refusal):
    """A record that does not replay."""


class _Fields(BaseModel):
    """A record's JSON, checked for its types and limits."""

    format: int = FORMAT
    game: str
    rules: dict[str, Any] | None = None
    seed: Annotated[int, Field(gt=-(2**256), lt=2**256), BeforeValidator(exact_number)] | None = None
    players: Annotated[int, Field(ge=PLAYERS[0], le=PLAYERS[-1])] | None = None
    position: dict[str, Any] | None = None
    moves: Annotated[list[str], Field(max_length=MAX_MOVES, fail_fast=True)]
    by: Annotated[list[Maker], Field(fail_fast=True)] | None = None
    names: Annotated[list[str], Field(fail_fast=True)] | None = None


_KEYS = Vocabulary("record field", _Fields.model_fields, {"house rules": "rules"})
_POSITION_KEYS = Vocabulary(
    "position field",
    [*Position.model_fields, "frozen", "quicksand", "hp", "shields", "cosmic_count", "cosmic_deck", "event"],
)


@dataclass(frozen=True)
class Record:
    """A whole game as its rules, start and moves. Tables, replays, lessons and puzzles resume from one."""

    game: Game
    rules: Rules
    seed: int
    players: int | None
    moves: Sequence[str]
    position: Mapping[str, object] | None = None
    by: Sequence[Maker] | None = None  # who made each move, where that is known
    names: Sequence[str] | None = None

    def start(self) -> tuple[State, Sequence[Event[str]]]:
        if self.position is None:
            assert self.players
            return self.game.deal(self.rules, self.players, self.seed)
        state = self.game.set_up(self.rules, self.position, self.seed)
        if self.players not in (None, state.players):
            raise BadRecord(f"players is {self.players}, but the position has {state.players} hands.")
        return state, [Event("turn", state.view(None).turn, amount=1)]

    def play(self, state: State) -> Iterator[tuple[Move, Sequence[Event[str]]]]:
        """Apply the moves to the starting state, yielding each with its events."""
        for number, text in enumerate(self.moves, 1):
            try:
                move = self.game.read_move(text, self.rules)
                events = state.apply(move)
            except Refusal as refusal:
                raise BadRecord(f"move {number}, {quoted(text)}: {refusal}") from None
            yield move, events

    def replay(self) -> tuple[State, list[Event[str]]]:
        state, opening = self.start()
        return state, [*opening, *(event for _, events in self.play(state) for event in events)]


def report(state: State) -> dict[str, object]:
    """The state as `cyclemental replay --json` prints it."""
    result = state.result()
    return state.report() | {
        "waiting": sorted(state.awaited()),
        "legal": sorted(str(move) for seat in range(state.players) for move in state.legal(seat)),
        "winner": result.winner if result else None,
    }


def load_record(path: Path) -> Record:
    return read_record(read_limited(path, MAX_BYTES))


def read_record(content: bytes) -> Record:
    check_size(len(content), MAX_BYTES, "A record")
    try:
        given = json.loads(decode(content), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"This is not JSON: {_json_mistake(error)} at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise BadFile("This JSON is nested too deeply, or holds too long a number.") from None
    if not isinstance(given, dict):
        raise BadRecord(
            'A record is one JSON object, such as {"game": "cyclemental", "players": 2, "moves": []}.'
        )
    if len(given) > MAX_KEYS:
        raise BadRecord(f"A record has at most {MAX_KEYS} keys.")
    try:
        fields = _Fields.model_validate(_known(given))
    except ValidationError as error:
        raise BadRecord(describe(error)) from None
    if fields.format > FORMAT:
        raise BadRecord(f"format: this record has format {fields.format}; update the bot to read it.")
    if fields.players is None and fields.position is None:
        raise BadRecord("A record needs players or position.")
    if fields.by is not None and len(fields.by) != len(fields.moves):
        fields.by = None  # moves were added or cut by hand, so the marks no longer line up
    game = find_game(fields.game)
    _refuse_misplaced(given, game)
    rules = resolve(game.name, fields.rules or {}, version=1)
    seed = fields.seed or 0
    return Record(game, rules, seed, fields.players, fields.moves, fields.position, fields.by, fields.names)


def _json_mistake(error: json.JSONDecodeError) -> str:
    """The usual mistakes in plain words. Python 3.13 points at a trailing comma, and earlier ones past it."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if re.match(r",\s*[]}]", rest) or (before.endswith(",") and rest.startswith(("]", "}"))):
        return "a comma follows the last item"
    if rest.startswith(("//", "/*", "#")):
        return "a comment is not allowed"
    if rest.startswith(tuple("\u201c\u201d\u2018\u2019'")):
        return 'quotes must be straight and double (")'
    return error.msg


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"{quoted(key)} is given twice.")
        found[key] = value
    return found


def _known(given: Mapping[str, object]) -> dict[str, object]:
    """Other keys are ignored, unless one looks like a typo for a missing key that changes the game."""
    fields = _without_repeats([(name, value) for key, value in given.items() if (name := _KEYS.get(key))])
    for key in given:
        if _KEYS.get(key) is None and _KEYS.nearest(key, 0.75) in {"rules", "seed", "position"} - set(fields):
            raise _KEYS.unknown(key)
    return fields


def _refuse_misplaced(given: Iterable[str], game: Game) -> None:
    """Refuse a key that belongs inside rules or position. Ignoring it would replay a different game."""
    for key in given:
        if rule_names(game.name).get(key) not in (None, "version", "name", "printed"):
            raise BadRecord(f"{quoted(key)} belongs inside rules.")
        if _POSITION_KEYS.get(key):
            raise BadRecord(f"{quoted(key)} belongs inside position.")


def stored_record(stored: StoredGame) -> Record:
    table = stored.table
    if table.seed is None:
        raise BadRecord("This table was never dealt.")
    game, rules = find_game(table.game), stored_rules(table.game, table.rules)
    moves, by = [move.text for move in stored.moves], [move.by for move in stored.moves]
    return Record(game, rules, table.seed, table.players, moves, by=by)


def write_record(record: Record, ending: State | None = None) -> str:
    """A game as one line of JSON. Its rules are written in full, so no later default can change it.

    It is replayed for its result, unless the state that it ends in is given.
    """
    result = (ending or record.replay()[0]).result()
    fields = {
        "format": FORMAT,
        "game": record.game.name,
        "players": record.players,
        "names": record.names,
        "result": result._asdict() if result else None,
        "seed": record.seed,
        "rules": json.loads(record.rules.text),
        "position": record.position,
        "moves": record.moves,
        "by": record.by,
    }
    return json.dumps({key: value for key, value in fields.items() if value is not None}, ensure_ascii=False)

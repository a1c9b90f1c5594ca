"""`cyclemental replay`: the state after a record's last move, or the game in words."""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from data.errors import Refusal
from engine.computers import LEVELS, Level, choose
from engine.core.events import Event
from engine.core.game import State
from engine.core.moves import Move
from engine.core.voice import Voice, listed
from engine.narration import by_turn, sentences
from engine.records import Record, load_record, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a game record")
    parser.add_argument("--json", action="store_true", help="print the last state, one line a file")
    parser.add_argument(
        "--suggest",
        metavar="LEVEL",
        type=str.lower,
        choices=LEVELS,
        help=f"add a computer's move for each awaited seat: {', '.join(LEVELS)}",
    )


def execute(args: argparse.Namespace) -> int:
    for path in args.files:
        try:
            record = load_record(path)
            output = (
                _as_json(record, args.suggest) if args.json else "\n".join(_in_words(record, args.suggest))
            )
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        print(output)
    return 0


def _suggest(state: State, events: Sequence[Event[str]], level: Level) -> list[Move]:
    # A fixed generator, so that a file always gets the same advice and its seed has no say in it.
    return [choose(state.view(seat, events), level, random.Random(0)) for seat in sorted(state.awaited())]


def _as_json(record: Record, level: Level | None) -> str:
    state, events = record.replay()
    fields = report(state)
    if level:
        fields["suggested"] = [str(move) for move in _suggest(state, events, level)]
    return json.dumps(fields)


def _in_words(record: Record, level: Level | None) -> Iterator[str]:
    state, events = record.replay()
    cards, seats = record.game.card_file, range(state.players)
    names = [f"Seat {seat}" for seat in seats]
    if record.names and len(record.names) == state.players:
        names = [
            f"{''.join(filter(str.isprintable, name))} ({seat})" for seat, name in enumerate(record.names)
        ]
    voice = Voice(cards, names)
    yield f"{cards.title}, {state.players} players. {'; '.join(record.rules.describe_changes())}".strip()
    for turn in by_turn(events):
        yield f"\nTurn {turn[0].amount}: {names[turn[0].seat]}"
        yield from (f"  {sentence}" for sentence in sentences(record.game, turn, voice))
    yield ""
    for seat in seats:
        yield f"{names[seat]} holds {voice.cards(state.view(seat).held)}."
    if not state.result():
        yield f"Waiting for {listed(names[seat] for seat in state.awaited())}."
    if level:
        for move in _suggest(state, events, level):
            yield f"For {names[move.seat]}, the {level} computer suggests: {_advice(move, voice)} ({move})."


def _advice(move: Move, voice: Voice) -> str:
    entry = voice.card_file.entries.get(move.verb)
    words = entry.name if entry else move.verb.replace("-", " ").capitalize()
    if move.cards:
        words += f"{' with' if entry else ''} {voice.cards(move.cards)}"
    if move.targets:
        words += f" → {' → '.join(voice.names[seat] for seat in move.targets)}"
    return words

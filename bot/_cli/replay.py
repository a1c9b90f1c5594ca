"""`cyclemental replay`: the state after a record's last move, or the game in words."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from data._errors import Refusal
from engine._core.voice import Voice, listed
from engine._narration import by_turn, sentences
from engine._records import Record, load_record, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a game record")
    parser.add_argument("--json", action="store_true", help="print the last state, one line a file")


def execute(args: argparse.Namespace) -> int:
    for path in args.files:
        try:
            record = load_record(path)
            output = json.dumps(report(record.replay()[0])) if args.json else "\n".join(_in_words(record))
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        print(output)
    return 0


def _in_words(record: Record) -> Iterator[str]:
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

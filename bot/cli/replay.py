"""`cyclemental replay`: the state after a record's last move, or the game in words."""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.cli.languages import add_language
from data.errors import Refusal
from engine.computers import LEVELS, Level, choose
from engine.core.events import Event
from engine.core.game import State
from engine.core.moves import Move
from engine.core.voice import Voice, listed
from engine.language import marked, speaking, tr
from engine.narration import by_turn, sentences
from engine.records import Record, load_record, report
from engine.table.history import play_with_timeouts

# Translators: The name of a move, as the {action} of "{action} {cards}". "Top" puts a card on the deck.
_VERBS = {
    "attack": marked("Attack"),
    "counter": marked("Counter"),
    "discard": marked("Discard"),
    "end": marked("End"),
    "give": marked("Give"),
    "keep-attack": marked("Keep attack"),
    "keep-defence": marked("Keep defence"),
    "pass": marked("Pass"),
    "play": marked("Play"),
    "take": marked("Take"),
    "top": marked("Top"),
}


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
    add_language(parser)


def execute(args: argparse.Namespace) -> int:
    for path in args.files:
        try:
            record = load_record(path)
            if args.json:
                output = _as_json(record, args.suggest)
            else:
                with speaking(args.language):
                    output = "\n".join(_in_words(record, args.suggest))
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
    state, opening = record.start()
    events = [*opening, *(event for _, caused in play_with_timeouts(record, state) for event in caused)]
    cards, seats = record.rules.card_file, range(state.players)
    names = [tr("Seat {number}", number=seat) for seat in seats]
    if record.names and len(record.names) == state.players:
        names = [
            f"{''.join(filter(str.isprintable, name))} ({seat})" for seat, name in enumerate(record.names)
        ]
    voice = Voice(cards, names)
    heading = tr("{game}, {number} players.", game=cards.title, number=state.players)
    yield f"{heading} {'; '.join(record.rules.describe_changes())}".strip()
    for turn in by_turn(events):
        yield "\n" + tr("Turn {number}: {who}", number=turn[0].amount, who=names[turn[0].seat])
        yield from (f"  {sentence}" for sentence in sentences(record.game, turn, voice))
    yield ""
    for seat in seats:
        yield tr("{name} holds {cards}.", name=names[seat], cards=voice.cards(state.view(seat).held))
    if not state.result():
        yield tr("Waiting for {names}.", names=listed(names[seat] for seat in state.awaited()))
    if level:
        for move in _suggest(state, record.replay()[1], level):
            yield tr(
                "For {name}, the {level} computer suggests: {advice} ({move}).",
                name=names[move.seat],
                level=tr(level),
                advice=_advice(move, voice),
                move=move,
            )


def _advice(move: Move, voice: Voice) -> str:
    is_card = move.verb in voice.card_file.entries
    words = voice.card(move.verb) if is_card else tr(_VERBS.get(move.verb, move.verb))
    if move.cards and is_card:
        words = tr("{play} with {cards}", play=words, cards=voice.cards(move.cards))
    elif move.cards:
        words = tr("{action} {cards}", action=words, cards=voice.cards(move.cards))
    return " → ".join([words, *(voice.names[seat] for seat in move.targets)])

"""`cyclemental replay`: a record's game in words, the state after its last move, or a seat's review."""

import argparse
import asyncio
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bot.cli.languages import add_language
from data.errors import Refusal
from engine.coach import words
from engine.coach.review import Moment, Review, review
from engine.computers import LEVELS, Level, choose
from engine.core.events import Event
from engine.core.game import State
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.language import listed, speaking, tr
from engine.narration import by_turn, sentences
from engine.records import Record, load_record, report
from engine.table.history import play_with_timeouts


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a game record")
    parser.add_argument(
        "--json", action="store_true", help="print the last state or the review, one line a file"
    )
    advice = parser.add_mutually_exclusive_group()
    advice.add_argument(
        "--suggest",
        metavar="LEVEL",
        type=str.lower,
        choices=LEVELS,
        help=f"add a computer's move for each awaited seat: {', '.join(LEVELS)}",
    )
    advice.add_argument(
        "--review",
        metavar="SEAT",
        type=int,
        help="review the moves of that seat, counted from 0, instead of telling the game",
    )
    add_language(parser)


def execute(args: argparse.Namespace) -> int:
    for path in args.files:
        try:
            record = load_record(path)
            with speaking(args.language):
                output = _output(record, args)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        print(output)
    return 0


def _output(record: Record, args: argparse.Namespace) -> str:
    if args.review is None:
        return _as_json(record, args.suggest) if args.json else "\n".join(_in_words(record, args.suggest))
    found, voice = _review(record, args.review), _voice(record, reader=args.review)
    return (
        json.dumps(_review_as_json(found, voice)) if args.json else "\n".join(_review_in_words(found, voice))
    )


def _voice(record: Record, reader: int | None = None) -> Voice:
    players = record.start()[0].players
    names = [tr("Seat {number}", number=seat) for seat in range(players)]
    if record.names and len(record.names) == players:
        names = [
            f"{''.join(filter(str.isprintable, name))} ({seat})" for seat, name in enumerate(record.names)
        ]
    return Voice(record.rules.card_file, names, reader)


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
    cards, voice = record.rules.card_file, _voice(record)
    names, seats = voice.names, range(state.players)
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
                advice=words.move_name(move, voice),
                move=move,
            )


def _review(record: Record, seat: int) -> Review:
    state, _ = record.start()
    if not 0 <= seat < state.players:
        raise Refusal(f"--review: this game's seats run from 0 to {state.players - 1}, not {seat}.")
    seats = [move.seat for move, _ in record.play(state)]
    if record.by and {by for by, mover in zip(record.by, seats, strict=True) if mover == seat} == {
        "computer"
    }:
        record = replace(record, by=None)  # a computer's seat is judged on the computer's moves
    return asyncio.run(review(record, seat))


def _review_in_words(found: Review, voice: Voice) -> Iterator[str]:
    assert found.seat is not None
    yield f"{voice.names[found.seat]}: {words.verdict(found)}"
    told = [words.mistake(moment, voice) for moment in found.key_moments]
    if found.best_move:
        told.append(words.best_move(found.best_move, voice))
    if found.luck:
        told.append(words.luck(found.luck, voice))
    for heading, lines in told:
        yield f"\n{heading}"
        yield from (f"  {line}" for line in lines)
    yield "\n" + tr("Each player’s chance of winning over the turns")
    widths = [max(len(name), len("100%")) + 2 for name in (tr("Turn"), *voice.names)]
    table = [[str(turn), *(f"{chance:.0%}" for chance in chances)] for turn, chances in found.chances]
    for row in [[tr("Turn"), *voice.names], *table]:
        yield "".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
    yield from (f"\n{note}" for note in words.small_print(found))


def _review_as_json(found: Review, voice: Voice) -> dict[str, object]:
    def described(moment: Moment, better: Move, worse: Move) -> dict[str, object]:
        return {
            "turn": moment.decision.turn,
            "move": moment.decision.number,
            "played": str(moment.decision.played),
            "other": str(moment.other),
            "gap": round(moment.gap.mean, 4),
            "error": round(moment.gap.error, 4),
            "reason": words.reason(moment.decision.view, better, worse, voice),
        }

    best, luck = found.best_move, found.luck
    return {
        "seat": found.seat,
        "chances": [
            {"turn": turn, "seats": [round(chance, 4) for chance in chances]}
            for turn, chances in found.chances
        ],
        "decisions": found.decisions,
        "first_turn": found.first_turn,
        "mistakes": [described(moment, moment.other, moment.decision.played) for moment in found.mistakes],
        "best_move": described(best, best.decision.played, best.other) if best else None,
        "draw": {"turn": luck.turn, "cards": luck.cards, "gain": round(luck.gain, 4)} if luck else None,
        "rough": found.is_rough,
    }

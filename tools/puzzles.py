"""Make the daily puzzles: deal small positions, keep those that can be proved, and order them by weekday."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine.core.moves import Move
from engine.games.cyclemental import CYCLEMENTAL
from engine.games.cyclemental.rules.deal import set_up
from engine.games.cyclemental.rules.pieces import QI, RESPONSES
from engine.games.cyclemental.rules.state import CyclementalState
from engine.lesson import LEARNER
from engine.puzzles.solver import Solver, TooLarge, is_won
from engine.rules.resolved import standard_rules

FILE = Path(__file__).resolve().parents[1] / "data" / "puzzles" / "cyclemental.jsonl"
# The fewest plays that a puzzle may need, from Monday to Sunday.
PLAYS_BY_WEEKDAY = (2, 2, 2, 2, 3, 3, 3)
# The bot searches a puzzle again to play its rivals, so this bounds what a click can cost.
MOST_POSITIONS = 400
_MOST_PLAYS = 4  # with the solver's responses counted
_FEWEST_IDEAS = 3  # for a first play, or there would be nothing to choose
_LARGEST_HAND = 7
_CANDIDATES_A_DEAL = 8
_TRIES = 400  # changes that are tried on one deal
_CHANGES_BETWEEN = 6
_RULES = standard_rules(CYCLEMENTAL.name)
# Freeze is left out because it can be cast unasked, and Qi because the deck must not win a puzzle.
_CARDS = [card for card, copies in _RULES.copies.items() if card not in (QI, "freeze") for _ in range(copies)]

Piles = list[list[str]]  # each hand, then the discard pile, then the deck


class Proved(NamedTuple):
    position: dict[str, object]
    main_line: list[Move]
    plays: tuple[str, ...]  # the verbs of the solver's attacks, combos and spells
    choices: int  # how many moves the solver passes over along the main line, as a measure of difficulty

    @property
    def cards_played(self) -> int:
        answers = [move for move in self.main_line if move.seat == LEARNER and move.verb in RESPONSES]
        return len(self.plays) + len(answers)


def deal_piles(rng: random.Random) -> Piles:
    cards = rng.sample(_CARDS, len(_CARDS))

    def take(fewest: int, most: int) -> list[str]:
        return [cards.pop() for _ in range(rng.randint(fewest, most))]

    hands = [take(3, 5) + [QI] * rng.choice((1, 2, 2))]
    hands += [take(1, 3) + [QI] * rng.choice((1, 2)) for _ in range(rng.choice((1, 2, 2)))]
    return [*hands, take(0, 2), cards]


def with_one_card_moved(piles: Piles, rng: random.Random) -> Piles:
    """A hand or the discard pile gets a card from the deck, gives one back, or both."""
    *others, deck = changed = [list(pile) for pile in piles]
    rng.shuffle(deck)
    pile, roll = rng.choice([others[LEARNER], *others]), rng.random()
    spare = [card for card in pile if card != QI]
    if spare and (roll < 0.7 or len(spare) >= _LARGEST_HAND):
        deck.insert(0, rng.choice(spare))
        pile.remove(deck[0])
    if roll > 0.1:
        pile.append(deck.pop())
    return changed


def as_position(piles: Piles) -> dict[str, object]:
    *hands, discard, deck = piles
    return {"hands": [sorted(hand) for hand in hands], "discard": sorted(discard), "deck": deck[-10:]}


def idea(move: Move) -> tuple[object, ...]:
    """Two moves are the same idea if they differ only in the cards that pay for them."""
    return move.verb, move.targets, move.cards if move.verb == "attack" else ()


def _winning_ideas(first_moves: dict[Move, float]) -> set[tuple[object, ...]]:
    return {idea(move) for move, needed in first_moves.items() if needed < inf}


def prove(position: dict[str, object]) -> Proved | None:
    """The position as a puzzle, if it wins without luck and no other first play wins even with luck."""
    state = set_up(_RULES, position, 0)
    certain, lucky = Solver(False, MOST_POSITIONS), Solver(True, MOST_POSITIONS)
    try:
        plays = certain.plays_needed(state)
        if plays == inf or lucky.plays_needed(state) != plays:
            return None
    except TooLarge:
        return None
    first_moves = dict(lucky.options(state))
    ideas = {idea(move) for move in first_moves if move.verb != "end"}
    if len(_winning_ideas(first_moves)) > 1 or len(ideas) < _FEWEST_IDEAS:
        return None
    puzzle = _with_main_line(position, state, certain)
    return puzzle if puzzle.cards_played <= _MOST_PLAYS else None


def _promise(piles: Piles) -> tuple[float, int] | None:
    """The plays that a position needs and its number of winning first plays, if it wins at all."""
    solver = Solver(False, MOST_POSITIONS)
    try:
        first_moves = dict(solver.options(set_up(_RULES, as_position(piles), 0)))
    except TooLarge:
        return None
    plays = min(first_moves.values())
    return (plays, len(_winning_ideas(first_moves))) if plays <= _MOST_PLAYS else None


def candidates(shortest: int, rng: random.Random) -> Iterator[Piles]:
    """Few deals are puzzles by chance, so change one a card at a time, keeping the changes that help.

    A change helps if the win gets longer, or keeps its length and gets no more first plays than the
    position had, or than two. A position is offered only after enough changes to look unlike the last.
    """
    piles = deal_piles(rng)
    if not (promise := _promise(piles)):
        return
    plays, ideas = promise
    changes = _CHANGES_BETWEEN
    for _ in range(_TRIES):
        changed = with_one_card_moved(piles, rng)
        if rng.random() < 0.5:
            changed = with_one_card_moved(changed, rng)
        if not (promise := _promise(changed)):
            continue
        if (promise[0], -promise[1]) >= (min(plays, shortest), -max(ideas, 2)) or promise[0] > plays:
            piles, (plays, ideas), changes = changed, promise, changes + 1
            if plays >= shortest and ideas == 1 and changes >= _CHANGES_BETWEEN:
                changes = 0
                yield piles


def _with_main_line(position: dict[str, object], state: CyclementalState, solver: Solver) -> Proved:
    line, plays, choices = [], [], 0
    while not is_won(state):
        move = solver.best_move(state)
        if move.seat == LEARNER:
            choices += len(state.legal(LEARNER)) - 1
            plays += [move.verb] if state.phase == "turn" else []
        state.apply(move)
        line.append(move)
    return Proved(position, line, tuple(plays), choices)


def find(shortest: int, count: int, seed: int) -> list[Proved]:
    """Puzzles of at least that many plays.

    For variety, a deal gives each sequence of plays once at most, and no sequence makes up over a sixth.
    """
    rng = random.Random(f"{seed}:{shortest}")
    found: list[Proved] = []
    themes: Counter[tuple[str, ...]] = Counter()
    with tqdm(total=count, desc=f"{shortest} plays or more", disable=None) as progress:
        while len(found) < count:
            of_this_deal = set()
            for piles in islice(candidates(shortest, rng), _CANDIDATES_A_DEAL):
                puzzle = prove(as_position(piles))
                if puzzle and puzzle.plays not in of_this_deal and themes[puzzle.plays] < count / 6:
                    of_this_deal.add(puzzle.plays)
                    themes[puzzle.plays] += 1
                    found.append(puzzle)
                    progress.update()
    return found[:count]


def in_calendar_order(found: list[Proved], weeks: int, rng: random.Random) -> list[Proved]:
    """Week by week from a Monday. Each day is harder than the last, and has other plays where possible."""
    ranked = sorted(found, key=lambda puzzle: (len(puzzle.plays), puzzle.choices))
    weekdays = [rng.sample(ranked[day * weeks : (day + 1) * weeks], weeks) for day in range(7)]
    ordered: list[Proved] = []
    for left in weekdays * weeks:
        recent = [puzzle.plays for puzzle in ordered[-2:]]
        ordered.append(next((puzzle for puzzle in left if puzzle.plays not in recent), left[0]))
        left.remove(ordered[-1])
    return ordered


def as_record(puzzle: Proved) -> str:
    moves = [str(move) for move in puzzle.main_line]
    return json.dumps({"game": CYCLEMENTAL.name, "position": puzzle.position, "moves": moves})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--weeks", type=int, default=53)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE)
    args = parser.parse_args()
    found = [
        puzzle
        for shortest, days in Counter(PLAYS_BY_WEEKDAY).items()
        for puzzle in find(shortest, days * args.weeks, args.seed)
    ]
    puzzles = in_calendar_order(found, args.weeks, random.Random(args.seed))
    args.out.write_text("".join(f"{as_record(puzzle)}\n" for puzzle in puzzles), "utf-8", newline="\n")
    print(f"{len(puzzles)} puzzles, with {len({puzzle.plays for puzzle in puzzles})} sequences of plays")


if __name__ == "__main__":
    main()

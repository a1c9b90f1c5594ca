"""Positions written as text, and games played out, for the computers' tests."""

from random import Random

from engine.computers import choose
from engine.games import GAMES
from engine.records import Record
from engine.rules.resolved import BadRules, resolve
from tests.games import random_new_cards

DECK = "water metal wood earth fire water metal wood"


def position(*hands, moves=(), game="cyclemental", rules=None, deck=None, **more):
    """The state and the events after those moves."""
    deck = deck if deck is not None else DECK if game == "cyclemental" else "earth fire water " * 4
    given = {"hands": [hand.split() for hand in hands], "deck": deck.split(), **more}
    return Record(GAMES[game], resolve(game, rules or {}), 0, None, moves, given).replay()


def move_of(level, state, events, seed=0):
    return str(choose(state.view(state.awaited()[0], events), level, Random(seed)))


def odd_rules(game, players, rng):
    """Playable rules with many numbers at the ends of their ranges, and mostly with invented cards."""
    cards = GAMES[game].card_file
    while True:
        given = {
            name: rng.randint(*rule.range) if rule.range else rng.random() < 0.5
            for name, rule in cards.house.items()
        }
        for name in ("copies", "prices", "amounts"):
            given[name] = {
                key: rng.choice(ends) for key, ends in cards.limits(name).items() if rng.random() < 0.25
            }
        if rng.random() < 0.7:
            given["new"] = random_new_cards(GAMES[game], rng)
        try:
            rules = resolve(game, given)
            GAMES[game].check(rules, players)
        except BadRules:
            continue
        return rules


def moments(game, seed, level, most):
    """Yield a state, its events and an awaited seat before each move. Odd seeds play by odd rules."""
    rng = Random(seed)
    players = 2 + seed % 5
    rules = odd_rules(game, players, rng) if seed % 2 else resolve(game, {})
    state, opening = GAMES[game].deal(rules, players, seed)
    events = list(opening)
    for _ in range(most):
        if not state.awaited():
            return
        seat = rng.choice(state.awaited())
        yield state, events, seat
        events += state.apply(choose(state.view(seat), level, rng))

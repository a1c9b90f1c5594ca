"""Games for tests: random rules, random play, written positions, and hidden cards dealt again."""

import random

from engine.core.game import PLAYERS
from engine.core.rules import resolve
from engine.games import GAMES
from engine.records import Record
from engine.rules_files import player_counts


def random_rules(game, rng):
    """House rules that 2 to 6 can play. Half the time each table has a few numbers changed too."""
    cards = game.card_file
    while True:
        given = {
            name: rng.randint(*rule.range) if rule.range else rng.random() < 0.5
            for name, rule in cards.house.items()
            if rng.random() < 0.5
        }
        for table, spec in cards.tables.items():
            if rng.random() < 0.5:
                names = [*cards.defaults(table), *spec.names]
                given[table] = {
                    name: rng.randint(*spec.ranges.get(name, spec.range))
                    for name in rng.sample(names, rng.randint(1, min(len(names), 5)))
                }
        rules = resolve(game.name, given)
        if player_counts(rules) == list(PLAYERS):
            return rules


def random_move(state, rng):
    """A legal move of any seat, out of turn too. The verb is drawn first, so that rare ones come up."""
    moves = [move for seat in range(state.players) for move in state.legal(seat)]
    verb = rng.choice(sorted({move.verb for move in moves}))
    return rng.choice([move for move in moves if move.verb == verb])


def random_positions(game, rules, players, seed):
    """Yield (state, events so far) after each move of one random game. Each pair is the caller's to keep."""
    rng = random.Random(seed)
    state, opening = game.deal(rules, players, seed)
    events = list(opening)
    while state.result() is None:
        events += state.apply(random_move(state, rng))
        yield state.clone(), events[:]


def position(game_name, hands, moves=(), rules=None, **fields):
    """(state, events) after some moves from a position, all written as in a record."""
    if rules is None or isinstance(rules, dict):
        rules = resolve(game_name, rules or {})
    seed = fields.pop("seed", 0)
    return Record(GAMES[game_name], rules, seed, None, list(moves), {"hands": hands, **fields}).replay()


def redealt(state, seat, rng):
    """A copy with another seed, and with the cards that a seat (None: a spectator) cannot see mixed up."""
    other, view = state.clone(), state.view(seat)
    other.seed = rng.getrandbits(128)
    if view.rules.game == "spellcraft":
        rng.shuffle(other.cosmic_deck)
        _mix(other, {seat}, 0, rng)
        return other
    open_hands, on_top = {seat}, 0
    if view.choice and view.choice.source == "shown":
        open_hands.add(view.choice.other)
    if view.choice and view.choice.source == "deck" and view.awaited:
        on_top = state.looking + state.placed
    _mix(other, open_hands, on_top, rng)
    # A Qi has its own back, so the top card must stay a Qi, or not one.
    deck = other.deck
    if deck and (deck[-1] == "qi") != view.qi_on_top:
        index = next(index for index, card in enumerate(deck) if (card == "qi") == view.qi_on_top)
        deck[index], deck[-1] = deck[-1], deck[index]
    return other


def _mix(state, open_hands, on_top, rng):
    """Deal the closed hands again from themselves and the deck, whose top few stay as they are."""
    closed = [seat for seat in range(state.players) if seat not in open_hands]
    unseen = state.deck[: len(state.deck) - on_top]
    pool = [card for card in unseen if card != "qi"] + [card for seat in closed for card in state.hands[seat]]
    rng.shuffle(pool)
    for seat in closed:
        state.hands[seat] = sorted(pool.pop() for _ in state.hands[seat])
    pool += ["qi"] * unseen.count("qi")
    rng.shuffle(pool)
    state.deck[: len(unseen)] = pool

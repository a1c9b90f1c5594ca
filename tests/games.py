"""Games for tests: random rules, random play, written positions, and hidden cards dealt again."""

import random

from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.records import Record
from engine.rules.effects import MOST_STEPS
from engine.rules.new_cards import LONGEST_KEY, LONGEST_NAME, MOST_ENTRIES
from engine.rules.resolved import resolve
from engine.rules_files import player_counts


def random_new_cards(game, rng, entries=None):
    """The `new` table of a rules file: every kind, step and modifier, and at times the longest names."""
    cards, new = game.card_file, {}
    kinds = [name for name, kind in cards.kinds.items() if kind.inventable]
    for number in range(entries or rng.choice([1, 2, 4, MOST_ENTRIES])):
        kind = rng.choice(kinds)
        rule, elements = cards.kinds[kind], rng.sample([*cards.beats], len(cards.beats))
        fields = {
            "element": elements[: rng.randint(1, 3) if kind == "creature" else 1],
            "copies": rng.randint(1, 6),
            "price": rng.randint(1, 4),
            "effect": _random_effect(cards, rule, rng),
        }
        key, name = f"new-{number}", f"Novelty {number}"
        if rng.random() < 0.2:
            key, name = key.ljust(LONGEST_KEY, "x"), name.ljust(LONGEST_NAME, "W")
        new[key] = {"name": name, "kind": kind} | {field: fields[field] for field in rule.needs}
        new[key] |= {field: rng.random() < 0.3 for field in rule.allows}
        if "price" in rule.needs and rng.random() < 0.4:
            del new[key]["element"]
            new[key]["price"] = {elements[0]: rng.randint(1, 2), elements[1]: 1}
    return new


def _random_effect(cards, kind, rng):
    effect, previous, aim = [], None, kind.aim
    for _ in range(rng.choice([1, 1, 2, 2, 3, MOST_STEPS])):
        fitting = [
            name
            for name, step in cards.steps.items()
            if step.after in (None, previous) and (not aim or step.aim in (None, aim))
        ]
        following = [name for name in fitting if cards.steps[name].after]
        previous = rng.choice(following if following and rng.random() < 0.5 else fitting)
        step = cards.steps[previous]
        amount = rng.choice([1, 2, 3, rng.randint(*step.range)]) if step.range else True
        effect.append({previous: amount} | _random_modifiers(cards, kind, step, rng))
        if "who" not in effect[-1]:
            aim = aim or step.aim
    return effect


def _random_modifiers(cards, kind, step, rng):
    found = {}
    if not kind.has_player:
        found["who"] = "everyone"
    elif step.rivals and not kind.aim and rng.random() < 0.25:
        found["who"] = rng.choice(["rivals", "everyone" if step.everyone else "rivals"])
    if kind.has_player and rng.random() < 0.2:
        found[rng.choice(["if", "unless"])] = rng.choice([*cards.conditions])
    if step.lasts and rng.random() < 0.2:
        found["turns"] = rng.randint(1, 3)
    if step.random and rng.random() < 0.3:
        found["random"] = True
    return found


def random_rules(game, rng, invent=False):
    """House rules that 2 to 6 can play. Half the time each table has a few numbers changed too."""
    cards = game.card_file
    while True:
        given = {
            name: rng.randint(*rule.range) if rule.range else rng.random() < 0.5
            for name, rule in cards.house.items()
            if rng.random() < 0.5
        }
        if invent:
            given["new"] = random_new_cards(game, rng)
            given["head_start"] = [rng.randint(0, 3) for _ in range(rng.randint(0, PLAYERS[-1]))]
        for table in cards.tables:
            if rng.random() < 0.5:
                limits = cards.limits(table)
                names = list(limits)
                given[table] = {
                    name: rng.randint(*limits[name])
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

"""What holds in every position of every game, over random house rules, invented cards and 2 to 6 players."""

import copy
import json
import pickle
import random
from collections import Counter
from functools import cache
from itertools import islice

import pytest

from engine.core.events import HIDDEN
from engine.core.moves import IllegalMove, Move
from engine.core.voice import Voice
from engine.games import GAMES
from engine.narration import sentences
from engine.records import Record, read_record, report, write_record
from engine.rules.resolved import resolve, stored_rules
from tests.games import random_move, random_positions, random_rules, redealt

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

NAMES = ["Ana", "Ben", "Cat", "Dev", "Eli", "Fay"]


def over_random_games(examples):
    """Run a test on the first so many seeded games. The tests share them, so each is played once."""

    def decorate(test):
        def on_each(game):
            for seed in range(examples):
                try:
                    test(game, 2 + seed % 5, seed)
                except BaseException as error:
                    error.add_note(f"With seed {seed}.")
                    raise

        return on_each

    return decorate


@cache
def rules_for(game, seed):
    """Three games in four have invented cards."""
    return random_rules(game, random.Random(seed), invent=seed % 4 != 3)


@cache
def played(game, players, seed):
    return list(islice(random_positions(game, rules_for(game, seed), players, seed), 300))


def walk(game, players, seed, moves=300):
    """(state, events so far) after each move. A test that changes a state must clone it."""
    return played(game, players, seed)[:moves]


@pytest.fixture(autouse=True, scope="module")
def _forget_the_games():
    yield
    played.cache_clear()


def viewers(state):
    return [None, *range(state.players)]


def all_cards(state):
    found, view = state.report(), state.view(None)
    cards = Counter(card for place in (*found["hands"], found["deck"], found["discard"]) for card in place)
    cards.update(card for play in getattr(view, "chain", ()) for card in play.cards)
    return cards + Counter(card for raised in getattr(view, "raised", ()) for card, last in raised if last)


@over_random_games(30)
def test_cards_are_conserved(game, players, seed):
    rules = rules_for(game, seed)
    printed = Counter(
        {key: rules.copies[key] for key, card in rules.card_file.cards.items() if card.kind != "event"}
    )
    if qi := rules.tables.get("qi_in_play", {}).get(str(players)):
        printed["qi"] = qi
    for state, _ in walk(game, players, seed)[::3]:
        assert all_cards(state) == printed
        assert "qi" not in state.report()["discard"]


@over_random_games(30)
def test_whoever_is_awaited_can_move_until_the_game_is_over(game, players, seed):
    for state, _ in walk(game, players, seed):
        legal = report(state)["legal"]
        assert bool(state.awaited()) == bool(legal) == (state.result() is None)
        assert len(set(legal)) == len(legal)
        for seat in state.awaited():
            view = state.view(seat)
            assert view.legal
            assert game.timeout_move(view) in (None, *view.legal)
            assert state.holds(view.ticket, view.legal[0])


@over_random_games(10)
def test_every_legal_move_can_be_written_read_and_made(game, players, seed):
    for state, _ in islice(walk(game, players, seed), 0, None, 7):
        for seat in range(players):
            for move in state.legal(seat):
                assert game.read_move(str(move), state.view(None).rules) == move
                state.clone().apply(move)


def near_miss(game, state, rng):
    """A legal move with a part or two changed, which gets further into the reasons than noise would."""
    move = Move(0, "end") if state.result() else random_move(state, rng)
    held, known = state.view(move.seat).held, state.view(None).rules.card_file
    for _ in range(rng.randint(1, 3)):
        cards = rng.choice([held or known.card_names.names, known.card_names.names])
        change = {
            "seat": rng.randint(0, state.players),
            "verb": rng.choice(known.move_names.names),
            "cards": tuple(sorted(rng.choices(cards, k=rng.choice([0, 1, 1, 1, 2, 3, 5])))),
            "targets": tuple(rng.choices(range(state.players + 1), k=rng.choice([0, 1, 1, 2]))),
        }
        move = move._replace(**dict([rng.choice(list(change.items()))]))
    return move


@over_random_games(20)
def test_a_refused_move_changes_nothing_and_has_its_own_reason(game, players, seed):
    rng = random.Random(seed)
    for state, _ in walk(game, players, seed)[::4]:
        before = state.clone()
        for move in (near_miss(game, state, rng) for _ in range(6)):
            if move.seat < players and move in before.legal(move.seat):
                continue
            with pytest.raises(IllegalMove, match=r"^(?!That is not possible)[A-Z].*\.$"):
                state.apply(move)
            assert state == before


@over_random_games(15)
def test_a_record_replays_to_the_same_state(game, players, seed):
    rng = random.Random(seed)
    rules = rules_for(game, seed)
    state, opening = game.deal(rules, players, seed)
    moves, events = [], list(opening)
    while state.result() is None and len(moves) < 600:
        moves.append(random_move(state, rng))
        events += state.apply(moves[-1])
    written = write_record(Record(game, rules, seed, players, list(map(str, moves))))
    assert read_record(written.encode()).replay() == (state, events)
    result = state.result()
    assert json.loads(written).get("result") == (result and {"winner": result.winner})


@over_random_games(20)
def test_rules_are_the_same_from_their_text_and_from_their_changes(game, players, seed):
    rules = rules_for(game, seed)
    assert stored_rules(game.name, rules.text) == resolve(game.name, rules.changes()) == rules
    assert len(list(rules.describe_changes())) == len(rules.changes())
    for entry in rules.card_file.entries:
        assert not {"{", "None"} & {*rules.brief(entry), *rules.card_text(entry).split()}


@over_random_games(8)
def test_a_clone_is_equal_and_independent(game, players, seed):
    rng = random.Random(seed)
    state, _ = game.deal(rules_for(game, seed), players, seed)
    for _ in range(100):
        if state.result():
            break
        clone, before, move = state.clone(), copy.deepcopy(state), random_move(state, rng)
        assert clone == state == pickle.loads(pickle.dumps(state))
        events = clone.apply(move)
        assert state == before
        assert state.apply(move) == events
        assert state == clone


@over_random_games(10)
def test_every_event_can_be_told_to_every_viewer(game, players, seed):
    *_, (state, events) = walk(game, players, seed)
    for seat in viewers(state):
        view = state.view(seat, events)
        voice = Voice(view.rules.card_file, NAMES[:players], seat, emoji=True)
        told = sentences(game, view.events, voice)
        assert told
        for sentence in told + game.story(view, voice):
            assert next(filter(str.isalpha, sentence)).isupper()
            assert sentence.endswith(".")
            assert HIDDEN not in sentence


@over_random_games(15)
def test_a_private_event_shows_others_no_card_but_qi(game, players, seed):
    *_, (state, events) = walk(game, players, seed)
    for seat in viewers(state):
        for event, seen in zip(events, state.view(seat, events).events, strict=True):
            if event.kind in ("draw", "give", "look", "order", "hand", "peek") and seat not in event.audience:
                assert set(seen.cards) <= {HIDDEN, "qi"}
                assert len(seen.cards) == len(event.cards)
            else:
                assert seen == event


@over_random_games(20)
def test_a_pass_that_leaves_a_window_open_shows_to_nobody_else(game, players, seed):
    for state, _ in walk(game, players, seed, 150):
        awaited = state.awaited()
        if len(awaited) > 1 and state.view(None).phase == "window":
            after = state.clone()
            assert not after.apply(Move(awaited[0], "pass"))
            for seat in set(viewers(state)) - {awaited[0]}:
                assert after.view(seat) == state.view(seat)


@over_random_games(20)
def test_dealing_the_unseen_cards_again_leaves_a_view_unchanged(game, players, seed):
    rng = random.Random(seed)
    for state, _ in walk(game, players, seed)[::4]:
        for seat in {rng.choice(viewers(state)), *state.awaited()[:1]}:
            other = redealt(state, seat, rng)
            assert other.view(seat) == state.view(seat)
            assert all_cards(other) == all_cards(state)


@over_random_games(15)
def test_who_is_asked_does_not_depend_on_hidden_cards(game, players, seed):
    rng = random.Random(seed)
    for state, _ in walk(game, players, seed)[::3]:
        if not state.result():
            move = random_move(state, rng)
            other = redealt(state, move.seat, rng)
            state = state.clone()
            events = [*state.apply(move), *other.apply(move)]
            # Only a Qi that comes off the deck or an event that is turned up, both public, may differ.
            if any(event.kind == "event" and event.cards[0].startswith("new-") for event in events):
                continue
            if getattr(state, "qi", None) == getattr(other, "qi", None):
                assert other.awaited() == state.awaited()


def test_dealing_again_really_moves_the_unseen_cards(game):
    state, _ = game.deal(resolve(game.name, {}), 3, 1)
    hands, other = state.report()["hands"], redealt(state, 0, random.Random(1)).report()["hands"]
    assert other[0] == hands[0]
    assert other[1:] != hands[1:]

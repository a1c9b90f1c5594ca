"""The review finds real blunders, blames nobody for what they could not see, and is bounded."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from engine.coach import review as reviewing
from engine.coach import survey as surveying
from engine.coach import words
from engine.coach.judging import Gap
from engine.coach.review import review
from engine.computers.playouts import Playouts
from engine.core.voice import Voice
from engine.games import GAMES
from engine.records import Record
from engine.rules.resolved import resolve
from tests.engine.computers.positions import DECK, odd_rules
from tests.games import random_move

# Ana ends her turn although an attack would take the unguarded Qi that Ben is about to win with.
BLUNDER = ["0 end", "0 pass"]


def record(*hands, moves, game="cyclemental", rules=None, deck=DECK, by=None, **more):
    position = {"hands": [hand.split() for hand in hands], "deck": deck.split() * 3, **more}
    return Record(GAMES[game], resolve(game, rules or {}), 0, None, moves, position, by)


def voice_of(played, seat=0):
    return Voice(played.rules.card_file, ["Ana", "Ben", "Cleo", "Dev", "Eva", "Finn"], seat)


def random_game(game, seed, most=10_000):
    rng, players = Random(seed), 2 + seed % 5
    rules = odd_rules(game, players, rng)
    state, _ = GAMES[game].deal(rules, players, seed)
    moves = []
    while not state.result() and len(moves) < most:
        moves.append(random_move(state, rng))
        state.apply(moves[-1])
    return Record(GAMES[game], rules, seed, players, [str(move) for move in moves])


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(reviewing, "_A_STEP", 8000)


async def test_a_blunder_is_named_with_the_better_move_and_a_reason():
    played = record("fire qi", "qi qi qi", moves=BLUNDER)
    found = await review(played, 0)
    (mistake,) = found.mistakes
    heading, lines = words.mistake(mistake, voice_of(played))
    assert heading.startswith("Turn 1: about")
    assert mistake.gap.mean > 0.3
    assert lines == [
        "You chose: End the turn.",
        "Better: Attack with Fire → Ben. Unless it is stopped, it takes a Qi from Ben.",
    ]
    assert words.verdict(found) == "1 clear mistake."
    assert found.chances[-1].chances == (0, 1)


async def test_a_missed_knockout_is_a_mistake_and_a_taken_one_the_best_move():
    hands, given = (
        ("energy water", "fire fire energy"),
        {"game": "spellcraft", "deck": "earth fire", "hp": [1, 3]},
    )
    missed = await review(record(*hands, moves=["0 play water", "1 play energy @0"], **given), 0)
    assert [str(moment.other) for moment in missed.mistakes] == ["0 play energy @1"]
    taken = await review(record(*hands, moves=["0 play energy @1"], **given), 0)
    assert not taken.mistakes
    assert str(taken.best_move.decision.played) == "0 play energy @1"


async def test_hidden_cards_do_not_change_the_verdict():
    """The attack would have won in one game, and been countered in the other."""
    found = [
        await review(record("water-swirl qi qi", f"{held} qi qi qi", moves=BLUNDER, deck=deck), 0)
        for held, deck in (("fire", "water metal wood"), ("wood", "hotpot freeze fire"))
    ]
    assert found[0].mistakes
    assert [(one.other, one.gap) for one in found[0].mistakes] == [
        (one.other, one.gap) for one in found[1].mistakes
    ]


async def test_a_lost_game_with_no_better_move_is_put_down_to_the_deck():
    moves = ["0 play fire @1", "1 play energy @0"]
    found = await review(record("fire", "energy", moves=moves, game="spellcraft", deck="fire", hp=[1, 15]), 0)
    assert found.decisions == 1
    assert words.verdict(found) == "No clear mistakes; the deck decided this one."


@pytest.mark.parametrize("maker", ["clock", "computer"])
async def test_nobody_is_blamed_for_the_clock_or_a_stand_in(maker):
    found = await review(record("fire qi", "qi qi qi", moves=BLUNDER, by=[maker] * 2), 0)
    assert not found.mistakes
    assert words.verdict(found) == "There was no choice of yours to judge."


async def test_a_gap_within_the_noise_is_no_mistake(monkeypatch):
    noisy = Gap.of([1, -0.9] * 20)
    assert noisy.mean > reviewing.LEAST_GAP
    monkeypatch.setattr(reviewing, "compare", lambda *_: noisy)
    assert not (await review(record("fire qi", "qi qi qi", moves=BLUNDER), 0)).mistakes


def test_a_gap_knows_its_standard_error():
    gap = Gap.of([0, 1] * 10) + Gap.of([1, 0] * 40)
    assert gap.mean == 0.5
    assert gap.error == pytest.approx(0.05025, abs=1e-5)
    assert Gap.of([1, 1]).error == float("inf")


async def test_a_card_is_not_the_better_gift_if_it_was_given_too():
    moves = ["0 ignite fire fire @1", "1 pass", "1 give nullify", "1 give metal"]
    found = surveying.survey(record("fire fire qi", "nullify metal freeze qi", moves=moves), 1)
    pairs = await reviewing._pair_up(found, reviewing.here)
    assert {str(pair.other) for pair in pairs if pair.decision.played.verb == "give"} == {"1 give freeze"}


def test_a_card_that_its_player_put_on_top_is_not_luck():
    moves = ["0 calibrate metal metal", "0 take fire", "0 top qi", "0 end"]
    played = record("metal metal qi", "fire qi", moves=moves, deck="wood fire qi")
    assert not surveying.survey(played, 0).draws


async def test_the_draw_that_mattered_most_is_named():
    moves = ["0 end", "1 end", "0 red-pocket", "0 end"]
    played = record("red-pocket fire wood earth qi", "fire qi", moves=moves, deck=f"water metal qi qi {DECK}")
    luck = (await review(played, 0)).luck
    assert luck.turn == 3
    assert luck.cards == ("qi", "qi")
    assert words.luck(luck, voice_of(played))[0].startswith("Luckiest draw, turn 3")


@pytest.mark.parametrize(
    ("rules", "is_rough"), [({}, False), ({"head_start": [0, 1]}, False), ({"hand_size": 3}, True)]
)
async def test_house_rules_make_the_figures_rough(rules, is_rough):
    found = await review(record("qi", "qi qi qi", moves=BLUNDER, rules=rules), 0)
    assert ("House rules make these figures rough." in words.small_print(found)) == is_rough


async def test_a_long_game_is_judged_from_a_later_turn_and_says_so(monkeypatch):
    monkeypatch.setattr(surveying, "MOST_DECISIONS", 2)
    monkeypatch.setattr(surveying, "_MOST_POINTS", 4)
    moves = ["0 discard water", "1 discard water"] * 5
    found = await review(record("water", "water", moves=moves, game="spellcraft", deck="water " * 9), 0)
    assert found.decisions == 2
    assert [point.turn for point in found.chances] == [0, 3, 6, 10]
    assert "only the moves from turn 7 on" in " ".join(words.small_print(found))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
async def test_any_rules_get_a_bounded_review_in_steps_that_can_go_to_a_worker(game, seed, monkeypatch):
    monkeypatch.setattr(reviewing, "_A_STEP", 1500)
    played, spend, work = random_game(game, seed, 60), Playouts.spend, []

    def counted(playouts, units):
        spend(playouts, units)
        work[-1] += units

    async def elsewhere(step):
        work.append(0)
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(step))()))

    monkeypatch.setattr(Playouts, "spend", counted)
    found = await review(played, 0, elsewhere)
    assert 0 < max(work) <= 1500
    assert all(sum(chances) == pytest.approx(1) for _, chances in found.chances)


async def test_a_record_always_gets_the_same_review():
    played = record("fire qi", "qi qi qi", moves=BLUNDER)
    assert await review(played, 0) == await review(replace(played, seed=5), 0)

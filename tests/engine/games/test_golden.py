"""Records must replay alike for ever. If one of these fails, mend the change, not the golden file."""

import json
from hashlib import shake_256
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.games.shared.shuffle import shuffled
from engine.records import read_record, report
from engine.rules.resolved import resolve
from tests.games import position

GOLDEN = {
    game: json.loads((Path(__file__).with_name("golden") / f"{game}.json").read_text(encoding="utf-8"))
    for game in GAMES
}
RECORDS = [record for golden in GOLDEN.values() for record in golden["records"]]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: f"{record['game']}-{record['players']}")
def test_an_old_record_ends_as_it_always_has(record):
    assert report(read_record(json.dumps(record).encode()).replay()[0]) == record["expect"]


@pytest.mark.parametrize("game", GAMES)
def test_the_old_records_reach_a_refilled_deck(game):
    _, events = read_record(json.dumps(GOLDEN[game]["records"][-1]).encode()).replay()
    assert any(event.kind == "reshuffle" for event in events)


def test_a_positions_first_shuffle_is_number_1_and_its_last_card_is_the_top():
    pile = ["earth", "fire", "metal", "water", "wood"]
    state, _ = position("cyclemental", [[], []], ["0 end"], discard=pile, seed=9)
    assert report(state)["hands"][0] + report(state)["deck"] == shuffled(pile, 9, 1)[::-1]


@pytest.mark.parametrize("game", GAMES)
def test_the_defaults_that_a_record_without_rules_relies_on_never_change(game):
    assert resolve(game, GOLDEN[game]["defaults"]) == resolve(game, {})


def test_the_standard_decks_have_80_cards_and_72_with_4_events():
    assert sum(resolve("cyclemental", {}).copies.values()) == 80
    assert sorted(resolve("spellcraft", {}).copies.values()) == [1, 1, 1, 1, 8, 16, 24, 24]


@pytest.mark.parametrize(("seed", "counter"), [(0, 0), (0, 1), (-5, 2), (2**128 - 1, 300)])
def test_the_shuffle_is_the_one_that_the_records_page_describes(seed, counter):
    cards = "abcdefghijklmnop"
    stream = shake_256(f"{seed}:{counter}".encode("ascii")).digest(8 * len(cards))
    keys = [int.from_bytes(stream[at : at + 8], "little") for at in range(0, len(stream), 8)]
    assert shuffled(reversed(cards), seed, counter) == [
        card for _, card in sorted(zip(keys, cards, strict=True))
    ]

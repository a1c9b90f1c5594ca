"""Short written games, and what a playtest must count in them."""

import json

from engine.core.tally import Tally
from engine.playtest.counting.observer import Observer
from engine.records import read_record


def watched(game, moves, rules=None, **position):
    fields = {"game": game, "rules": rules, "position": position, "moves": moves.split(", ")}
    record = read_record(json.dumps(fields).encode())
    state, _ = record.start()
    observer, tally = Observer(record.game, state), Tally()
    for move, events in record.play(state):
        observer.see(move, events, "player")
    observer.close(tally, ["people"] * state.players)
    return lambda *key: tally.sums(key if len(key) > 1 else key[0])[1:3]


def test_qi_is_credited_to_the_play_that_drew_or_took_it():
    count = watched(
        "cyclemental",
        "0 red-pocket, 0 attack fire @1, 1 pass, 0 end, 1 end, 1 pass",
        hands=[["fire", "red-pocket", "qi"], ["qi"]],
        deck=["qi", "fire", "qi", "water"],
    )
    assert [count("qi_sources", play) for play in ("red-pocket", "attack", "end")] == [(1, 3)] * 3
    assert count("qi_sources", "devour") == (0, 3)
    assert count("qi_taken") == (1, 3)
    assert count("first_stripped") == (1, 1)
    assert count("turns") == (3, 1)
    assert [count("seat", seat) for seat in (0, 1)] == [(1, 1), (0, 1)]
    assert count("dies", "fire") == (2, 2)
    assert count("dies", "red-pocket") == (0, 1)
    assert [count("dies", combo) for combo in ("ignite", "inferno")] == [(1, 2), (0, 2)]
    assert count("fares", "red-pocket", "player") == count("dealt", "red-pocket") == (1, 1)


def test_a_cancelled_response_is_countered_and_the_play_beneath_is_not():
    count = watched(
        "cyclemental",
        "0 attack fire @1, 1 petrify earth earth, 0 nullify, 1 pass, 1 pass, 0 end, 1 end, 1 pass",
        hands=[["fire", "nullify", "qi", "qi"], ["earth", "earth", "qi"]],
        deck=["wood", "wood"],
    )
    countered = [count("countered", row, "player") for row in ("fire", "petrify", "nullify")]
    assert countered == [(0, 1), (1, 1), (0, 1)]
    assert count("longest_chain") == (3, 1)
    assert count("responses") == (2, 1)
    assert count("fares", "petrify", "player") == (0, 1)


def test_an_attack_that_is_deflected_and_then_stopped_is_countered_once():
    count = watched(
        "cyclemental",
        "0 attack fire @1, 1 deflect @2, 2 pass, 2 counter water, 2 keep-attack, 0 end, 1 end, 2 end, "
        "1 pass, 2 pass",
        hands=[["fire", "qi", "qi", "qi"], ["deflect", "qi"], ["water", "qi"]],
    )
    assert count("countered", "fire", "player") == count("attacks_countered") == (1, 1)
    assert count("countered", "deflect", "player") == (0, 1)
    assert count("played", "water", "player") == (1, 1)
    assert count("countered", "water", "player") == (0, 0)


def test_a_freeze_streak_is_turns_lost_in_a_row():
    freeze = "0 freeze wood @1, 1 pass, 0 end"
    count = watched(
        "cyclemental",
        f"{freeze}, {freeze}, 0 end, 1 end, {freeze}, 0 end, 1 end, 1 pass",
        hands=[["freeze"] * 3 + ["wood"] * 3 + ["qi", "qi"], ["qi"]],
        deck=["fire"] * 5 + ["qi", "fire"],
    )
    assert count("turns_frozen") == (3, 1)
    assert count("freeze_streak") == (2, 1)
    assert count("long_freezes") == (0, 1)
    assert count("first_call_wins") == (1, 1)


def test_a_winner_who_trailed_at_halfway_made_a_comeback():
    count = watched(
        "cyclemental",
        "0 end, 1 end, 0 end, 1 end, 0 end, 1 end, 0 end, 1 end, 1 pass",
        hands=[["qi"], ["qi", "qi"]],
        deck=["fire", "fire", "fire", "fire", "qi", "fire", "qi", "fire"],
    )
    assert count("comebacks") == count("lead_changes") == (1, 1)
    assert [count("leader", tenth) for tenth in (5, 7, 9)] == [(0, 1), (0, 0), (1, 1)]


def test_spellcraft_counts_damage_shields_and_the_first_one_out():
    count = watched(
        "spellcraft",
        "0 play fire @1, 1 discard water, 2 play energy @1, 0 play fire fire fire @2",
        hands=[["fire"] * 4 + ["earth"], ["water"] * 5, ["energy"] + ["earth"] * 4],
        deck=["fire", "water", "fire"],
        hp=[5, 2, 3],
        shields=[0, 1, 0],
    )
    assert count("first_out") == (3, 1)
    assert count("first_out_waits") == (1, 1)
    assert [count("damage_sources", row) for row in ("fire", "energy", "fire-ultimate")] == [
        (0, 5),
        (2, 5),
        (3, 5),
    ]
    assert count("knockouts", "energy") == (1, 2)
    assert count("countered", "fire", "player") == (1, 1)
    assert count("soaked") == (1, 6)
    assert count("discards") == (1, 4)
    assert count("dies", "water") == (5, 6)
    assert count("dies", "water-ultimate") == (1, 3)


def test_damage_from_an_event_is_credited_to_it_even_on_a_turn_that_plays_nothing():
    meteor = {"kind": "event", "copies": 1, "effect": [{"damage": 2, "who": "everyone"}]}
    count = watched(
        "spellcraft",
        "0 discard fire",
        {"new": {"meteor": meteor}},
        hands=[["fire"], ["fire"]],
        hp=[5, 1],
        cosmic_count=14,
        cosmic_deck=["meteor"],
    )
    assert count("damage_sources", "meteor") == (3, 3)
    assert count("knockouts", "meteor") == (1, 1)


def test_qi_that_a_strikers_lasting_step_takes_is_credited_to_the_striker():
    leech = {"kind": "striker", "element": "fire", "copies": 1, "effect": [{"give_qi": 1, "turns": 1}]}
    count = watched(
        "cyclemental",
        "0 attack leech @1, 1 pass, 0 end, 1 end, 1 pass",
        {"new": {"leech": leech}},
        hands=[["leech", "qi", "qi"], ["wood", "qi"]],
        deck=["wood", "wood"],
    )
    assert count("qi_sources", "leech") == (1, 1)

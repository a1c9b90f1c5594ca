import asyncio
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from data.store import StoredMove, open_store
from engine.computers import choose
from engine.games import GAMES
from engine.records import Record, load_record, write_record
from engine.rules.resolved import resolve
from tests.data.samples import ANA, GUILD, table


def played(seed, name="cyclemental", players=2, **house):
    """Seat 0 is a person, for whom the clock passes; the others are computers."""
    game, rules, rng = GAMES[name], resolve(name, house), random.Random(seed)
    state, _ = game.deal(rules, players, seed)
    moves, by = [], []
    while awaited := state.awaited():
        move = choose(state.view(awaited[0]), "normal", rng)
        state.apply(move)
        moves.append(str(move))
        by.append("computer" if move.seat else "clock" if move.verb == "pass" else "player")
    return Record(game, rules, seed, players, moves, by=by)


def folder_of(*records):
    Path("games").mkdir()
    for number, record in enumerate(records):
        Path(f"games/{number}.json").write_text(write_record(record), encoding="utf-8")


def database_of(*records, path="bot.db"):
    async def fill():
        store = await open_store(Path(path))
        for number, record in enumerate(records, 770_001):
            fields = {"game": record.game.name, "rules": record.rules.text, "seed": record.seed}
            moves = list(map(StoredMove, record.moves, record.by))
            await store.commit(table(number, status="finished", players=record.players, **fields), moves)
        await store.commit(table(1, rules=resolve("cyclemental", {}).text, seed=987_654_321))
        await store.close()

    asyncio.run(fill())


def test_peoples_moves_stand_apart_from_the_clocks_and_the_computers(playtest):
    records = [played(seed) for seed in range(6)]
    folder_of(*records)
    found = playtest("cyclemental --records games --html page.html")
    (variant,) = found["variants"]
    moves = [(by, move) for record in records for by, move in zip(record.by, record.moves, strict=True)]
    for maker in ("player", "clock", "computer"):
        own = [move for by, move in moves if by == maker]
        assert variant["makers"][maker]["value"] == len(own) / len(moves)
        casts = variant["cards"]["red-pocket"]["by"][maker]["played"]["value"]
        assert casts == sum(move.split()[1] == "red-pocket" for move in own) / 6
    won = sum(record.replay()[0].result().winner == 0 for record in records)
    assert found["level_win_rate"] == {"people": won / 6, "computers": (6 - won) / 6}
    assert "Moves made by: people" in Path("page.html").read_text(encoding="utf-8")


def test_a_seat_that_a_computer_took_over_counts_for_neither_side(playtest):
    record = played(1)
    half = len(record.by) // 2
    folder_of(replace(record, by=record.by[:half] + ["computer"] * (len(record.by) - half)))
    assert set(playtest("cyclemental --records games")["level_win_rate"]) == {"mixed", "computers"}


def test_a_record_without_marks_is_not_taken_for_peoples_play(run, playtest):
    folder_of(replace(played(1), by=None))
    assert list(playtest("cyclemental --records games/0.json")["variants"][0]["makers"]) == ["unmarked"]
    assert "--levels normal,easy" in " ".join(run("playtest cyclemental --records games")[1].split())


def test_other_rules_and_other_numbers_of_players_are_not_pooled(run, playtest):
    folder_of(played(1, players=3), played(2), played(3), played(4, nullify_anything=True))
    found = playtest("cyclemental --records games --html page.html")
    groups = [(variant["name"], variant["games"]) for variant in found["variants"]]
    assert groups == [("Standard, 2 players", 2), ("Free-for-all, 2 players", 1), ("Standard, 3 players", 1)]
    assert found["games"] == 2
    assert found["total_games"] == 4
    assert [(each["baseline"], each["variant"]) for each in found["comparisons"]] == [(0, 1)]
    assert "too few games to tell" in run("playtest cyclemental --records games")[1]
    picked = playtest("cyclemental --records games --players 2 --rules free-for-all")
    assert picked["skipped"] == {"under other rules": 2, "with another number of players": 1}


def test_what_cannot_be_counted_is_left_out_and_told(run):
    record = played(1)
    folder_of(record, record, replace(record, moves=record.moves[:3], by=None), played(1, "spellcraft"))
    Path("games/stray.json").write_text("[]")
    Path("games/set.json").write_text('{"game": "cyclemental", "position": {"hands": [[], []]}, "moves": []}')
    status, out, err = run("playtest cyclemental --records games --json")
    reasons = ["begun from a set position", "counted already", "of another game", "unfinished", "unreadable"]
    assert status == 0
    assert json.loads(out)["games"] == 1
    assert json.loads(out)["skipped"] == dict.fromkeys(reasons, 1)
    assert "stray.json" in err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("playtest cyclemental --records bad.json", 'bad.json: move 1, "1 end"'),
        ("playtest cyclemental --records missing", "missing: The file cannot be read"),
        ("playtest spellcraft --records games", "Left out: 1 record of another game"),
        ("playtest cyclemental --database missing.db", "missing.db"),
        ("export --database missing.db", "missing.db"),
        ("export --database bad.json", "not an SQLite file"),
        ("export bad.json --database bot.db", "bad.json is a file"),
    ],
)
def test_a_bad_source_is_refused_by_name_and_nothing_is_created(run, line, reason):
    folder_of(played(1))
    database_of()
    Path("bad.json").write_text('{"game": "cyclemental", "players": 2, "moves": ["1 end"]}')
    status, out, err = run(line)
    assert status == 2
    assert out == ""
    assert reason in err
    assert not Path("missing.db").exists()
    assert not Path("records").exists()


def test_an_export_holds_each_finished_game_with_no_name_or_id(run):
    records = [played(1), played(2, "spellcraft", 3)]
    database_of(*records, path="cyclemental.db")
    assert run("export") == (0, "Wrote 2 records to records.\n", "")
    files = sorted(Path("records").iterdir())
    assert list(map(load_record, files)) == records
    written = "".join(file.name + file.read_text(encoding="utf-8") for file in files)
    for secret in (ANA.name, "Bén", ANA.user_id, GUILD, 770_001, 775_001, 987_654_321):
        assert str(secret) not in written
    assert run("export one --game Spellcraft")[1] == "Wrote 1 record to one.\n"


def test_the_database_and_its_export_give_the_same_report(run, playtest, monkeypatch):
    database_of(*(played(seed) for seed in range(4)))
    monkeypatch.setenv("DATABASE_PATH", "bot.db")
    run("export games")
    found = playtest("cyclemental --records games")
    assert found["games"] == 4
    assert playtest("cyclemental --database bot.db") == playtest("cyclemental --database") == found
    assert playtest("cyclemental --database bot.db --records games")["variants"] == found["variants"]


def test_a_second_export_adds_what_is_missing_and_overwrites_nothing(run):
    database_of(played(1), played(2), played(3))
    run("export games --database bot.db")
    edited, removed, _ = sorted(Path("games").iterdir())
    edited.write_text("my notes")
    removed.unlink()
    status, out, err = run("export games --database bot.db")
    assert status == 2
    assert out == "Wrote 1 record to games. Already there: 1.\n"
    assert edited.name in err
    assert edited.read_text() == "my notes"
    assert removed.exists()


def test_a_stored_game_that_does_not_replay_spoils_no_other(run, playtest):
    database_of(replace(played(1), moves=["1 end"], by=["player"]), played(2))
    status, out, err = run("export --database bot.db")
    assert status == 2
    assert out == "Wrote 1 record to records.\n"
    assert "table BFD1" in err
    assert playtest("cyclemental --database bot.db")["skipped"] == {"unreadable": 1}


def test_people_who_played_no_card_are_not_said_to_have_a_favourite(run):
    record = played(1)
    folder_of(
        replace(record, by=["player" if move.endswith(" end") else "computer" for move in record.moves])
    )
    told = " ".join(run("playtest cyclemental --records games")[1].split())
    assert "No card was played by people." in told
    assert "played most" not in told


def test_rules_keep_their_name_and_its_versions_stand_side_by_side(playtest):
    def named(seed, name, **house):
        record = played(seed, **house)
        return replace(record, rules=record.rules.named(name))

    folder_of(named(1, "Trial"), named(2, "Trial", hand_size=6), named(3, "Trial", hand_size=6), played(4))
    groups = {each["name"]: each["games"] for each in playtest("cyclemental --records games")["variants"]}
    assert groups == {"Trial (1)": 1, "Trial (2)": 2, "Standard": 1}
    assert playtest("cyclemental --records games --rules standard")["total_games"] == 2


def test_games_of_people_alone_can_be_kept_apart_and_are_not_compared_with_the_rest(playtest):
    record = played(1)
    folder_of(replace(record, by=["player"] * len(record.moves)), played(2), played(3))
    assert playtest("cyclemental --records games")["games"] == 3
    found = playtest("cyclemental --records games --people-apart --html page.html")
    groups = [(each["name"], each["games"]) for each in found["variants"]]
    assert groups == [("Standard, with computers", 2), ("Standard, people only", 1)]
    assert not found["comparisons"]

"""The table's three promises, over random runs of joins, leaves, votes, timeouts, waits and restarts."""

from contextlib import suppress
from random import Random

import pytest

from data.errors import Refusal
from engine.computers import choose
from engine.games import GAMES
from engine.rules.resolved import standard_rules
from engine.table.actions import lobby, more_time, playing, refereeing, seating, votes
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo, User, identity
from engine.table.results.ratings import points
from engine.table.time_limits import DAY, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, DEV, GUILD

SEEDS = range(6)


async def dealt(room, rng, game, people):
    room.dealer.reseed(rng.random())
    table = await room.lobby(*people, game=game, pace=rng.choice(["live", "relaxed"]))
    await table.change(lobby.start, people[0])
    return table


async def move(table, guest, rng, level="normal"):
    """Answer whatever the guest is asked, and say whether they were."""
    seat = table.info.seat_of(guest.id)
    if not table.info.is_open or table.info.is_held or seat not in table.awaited():
        return False
    await table.change(seating.come_back, guest)
    if seat not in table.awaited():
        return False
    state, moves = table.game_copy()[0], []
    for _ in range(state.view(seat).owed or 1):
        moves.append(choose(state.view(seat), level, rng))
        state.apply(moves[-1])
    await table.play(guest, table.view(seat).ticket, moves)
    return True


async def meddle(room, table, guest, rng):
    """Anything but a move that a player can do, with a moderator's rights at that."""
    rival = rng.randrange(len(table.info.seats))
    seat = table.info.seats[rival]
    mighty = User(guest.id, guest.name, guest.moderator or table.info.knows(guest.id))
    edit, *arguments = rng.choices(
        [
            (votes.ask_to_end, mighty),
            (votes.vote, guest, rng.choice(["end", "pause", "resume"])),
            (votes.take_win, guest),
            (more_time.extend, guest, rng.randrange(3)),
            (seating.remove, guest, rival, identity(seat)),
            (refereeing.replace, seat.user_id if mighty.moderator else 0, mighty),
            (seating.set_auto_pass, guest, rng.random() < 0.5),
            (seating.join, guest),
            (seating.leave, guest),
            (None,),
        ],
        [6, 4, 2, 2, 3, 1, 1, 2, 1, 0.4],
    )[0]
    with suppress(Refusal):
        await (table.change(edit, *arguments) if edit else room.registry.forget(guest.id))


async def time_passes(room, table, rng, seconds):
    if rng.random() < 0.04:
        await room.restart(after=rng.choice([1, 40 * MINUTE]))
    else:
        await room.wait(seconds)
    return await room.again(table)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_no_player_alone_voids_a_game_or_takes_its_winners_points(room, game, seed):
    rng = Random(f"{game} {seed}")
    people = rng.sample([ANA, BEN, CLEO], rng.choice([2, 2, 3]))
    spoiler, *honest = rng.sample(people, len(people))
    people[people.index(spoiler)] = spoiler = User(spoiler.id, spoiler.name, moderator=True)
    table = await dealt(room, rng, game, people)
    while table.info.is_open and table.public.turns < len(people):
        assert [guest for guest in people if await move(table, guest, rng)]
    while table.info.is_open:
        if rng.random() < 0.3:
            await meddle(room, table, spoiler, rng)
        if any([await move(table, guest, rng) for guest in honest]):
            continue
        if rng.random() < 0.2:
            with suppress(Refusal):
                await table.change(votes.take_win, honest[0])
        if rng.random() < 0.3 or not await move(table, spoiler, rng, "random"):
            table = await time_passes(room, table, rng, 25)
    changes = {change.user_id: change for change in await room.store.rating_changes(table.id)}
    assert table.info.has_result
    assert changes.keys() >= {guest.id for guest in honest}
    assert not table.quitters() & {people.index(guest) for guest in honest}
    if (winner := people[table.winner]) in honest:
        assert points(changes[winner.id].after) > points(None) + 50


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_results_and_lists_of_people_are_true(room, game, seed):
    rng, people = Random(f"{game} {seed}"), [ANA, BEN, CLEO]
    table = await dealt(room, rng, game, people)
    sat, forgotten = {guest.id for guest in people}, set()
    for _ in range(150):
        guest = rng.choice([*people, DEV])
        if guest.id in forgotten or not table.info.is_open:
            continue
        if rng.random() < 0.15:
            knew, before = table.info.knows(guest.id), table.info
            await meddle(room, table, guest, rng)
            if knew and not table.info.knows(guest.id):
                forgotten.add(guest.id)
            if table.info.ending == "agreed":
                deciding = votes.voters(before, table.out)
                assert all(
                    before.seats[one].vote == "end" or before.seat_of(guest.id) == one for one in deciding
                )
        elif not await move(table, guest, rng):
            table = await time_passes(room, table, rng, rng.choice([2, 2, 2, 40]))
        info = table.info
        sat |= {seat.user_id for seat in info.seats if seat.user_id}
        listed = [seat.user_id for seat in info.seats] + [gone.user_id for gone in info.leavers]
        assert sorted(filter(None, listed)) == sorted(sat - forgotten)
        assert not info.is_open or info.host_id in [info.seats[seat].user_id for seat in info.humans]
    await room.wait(2 * DAY)
    table = await room.again(table)
    info, figures = table.info, {one: await room.store.standing(GUILD, game, one) for one in sat}
    assert not info.is_open
    for user_id, found in figures.items():
        seat = next((index for index, seat in enumerate(info.seats) if seat.user_id == user_id), None)
        if found is None:
            assert user_id in forgotten or (seat is not None and (not info.has_result or user_id == DEV.id))
            continue
        made, missed = (0, 0) if seat is None else info.tallies[seat]
        left = seat is None or (made < missed and not (info.is_walkover and info.winner == seat))
        assert found.games == 1
        assert found.left == left
        assert found.wins == (not left and seat == info.winner)
        assert not (left and points(found.rating) > points(None))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_done_for_a_player_proves_anything_about_their_hand(monkeypatch, game, seed):
    """No card in a hand is spared for certain, and an unasked pass does not depend on the hand."""
    rng = Random(seed)
    monkeypatch.setattr(playing, "_CHANCE", rng)
    seats = tuple(Seat("present", guest.name, guest.id) for guest in (ANA, BEN, CLEO))
    draft = Draft(TableInfo(1, GUILD, 1, standard_rules(game), "live", seats=seats), 0, None, None)
    draft.deal(seed)
    while not draft.public.result and len(draft.moves) < 30:
        seat = draft.state.awaited()[0]
        view = draft.view(seat)
        considered = choose(view, "normal", rng)
        by_stand_in = {playing.stand_in_move(view, considered).verb for _ in range(1500)}
        assert by_stand_in == {move.verb for move in view.legal}
        if len(view.legal) < 8 or view.phase == "turn":
            by_clock = {first_move(draft, playing.timeout_move) for _ in range(80 if view.legal[1:] else 1)}
            verbs = {text.split()[1] for text in by_clock}
            assert by_clock == {
                str(move) for move in view.legal if view.phase == "choice" or move.verb in verbs
            }
            assert view.phase != "window" or verbs == {"pass"}
        draft.apply(rng.choice([considered, *view.legal[:2]]), "player")
        if draft.public.phase == "window" and not draft.view(seat).awaited:
            redeal = draft.game.heuristics.imagine(draft.view(draft.state.awaited()[0]))
            others = draft.state.awaited()[1:]
            passes = {
                unasked_passes(draft, state, others) for state in (draft.state, redeal(rng), redeal(rng))
            }
            assert len(passes) == 1


def tried(draft, state, edit):
    trial = Draft(draft.info.copy(), 0, state, state.view(None))
    edit(trial)
    return [move.text for move in trial.moves]


def first_move(draft, edit):
    return tried(draft, draft.state, edit)[0]


def unasked_passes(draft, state, seats):
    made = tried(draft, state, playing.answer_automatically)
    return tuple(f"{seat} pass" in made for seat in seats)

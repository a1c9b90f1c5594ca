"""Opening a table, taking seats, and the deal."""

import asyncio

import pytest

from data.errors import Refusal
from data.store import ChannelTaken
from engine.rules.resolved import resolve
from engine.table.actions import lobby, seating, votes
from engine.table.info import User
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, DEV, GUILD, GUS, MODERATOR, PEOPLE, holders


def names(table):
    return [seat.name for seat in table.info.seats]


async def test_whoever_opens_a_table_is_seated_and_hosts_it(room):
    table = await room.lobby(ANA)
    assert names(table) == ["Ana"]
    assert table.info.host_id == ANA.id
    assert await room.status(table) == "lobby"


async def test_joining_twice_takes_one_seat(room):
    assert names(await room.lobby(ANA, BEN, BEN, ANA)) == ["Ana", "Ben"]


async def test_a_seventh_player_is_refused(room):
    table = await room.lobby(*PEOPLE[:6])
    with pytest.raises(Refusal, match="seat is taken"):
        await table.change(seating.join, GUS)
    with pytest.raises(Refusal, match="6 at most"):
        await table.change(lobby.add_computer, ANA)


async def test_a_computer_makes_room_for_a_person_in_a_full_lobby(room):
    table = await room.lobby(ANA, BEN, computers=5)
    assert holders(table).count("present") == 2
    assert holders(table).count("computer") == 4


async def test_a_reserved_seat_waits_for_its_friend_alone(room):
    table = await room.lobby(ANA, friends=PEOPLE[1:6])
    with pytest.raises(Refusal, match="reserved"):
        await table.change(seating.join, GUS)
    await table.change(seating.join, CLEO)
    await table.change(lobby.start, ANA)
    assert names(table) == ["Ana", "Cleo"]


async def test_a_friend_may_decline_a_reserved_seat(room):
    table = await room.lobby(ANA, friends=[BEN])
    await table.change(seating.leave, BEN)
    assert names(table) == ["Ana"]


async def test_it_takes_two_to_start(room):
    table = await room.lobby(ANA, friends=[BEN])
    with pytest.raises(Refusal, match="two"):
        await table.change(lobby.start, ANA)


@pytest.mark.parametrize("guest", [BEN, CLEO], ids=["a player", "a stranger"])
@pytest.mark.parametrize(
    "action",
    [
        (lobby.start,),
        (lobby.add_computer,),
        (lobby.set_pace, "slow"),
        (lobby.set_level, "easy"),
        (lobby.set_rules, resolve("cyclemental", {"qi_to_win": 4})),
        (seating.remove, 0, str(ANA.id)),
    ],
    ids=lambda action: action[0].__name__,
)
async def test_only_the_host_shapes_a_lobby(room, guest, action):
    table = await room.lobby(ANA, BEN)
    with pytest.raises(Refusal, match="Only the host"):
        await table.change(action[0], guest, *action[1:])


async def test_a_host_who_has_wandered_off_holds_nobody_up(room):
    table = await room.lobby(ANA, BEN)
    await room.wait(5 * MINUTE)
    await table.change(lobby.start, BEN)
    assert table.info.status == "playing"


async def test_each_deal_has_a_long_seed_of_its_own_and_a_random_first_player(room, monkeypatch):
    monkeypatch.undo()
    seeds, openers = set(), set()
    for _ in range(30):
        table = await room.lobby(ANA, BEN)
        await table.change(lobby.start, ANA)
        seeds.add(table.info.seed)
        openers.add(names(table)[0])
        await table.change(votes.ask_to_end, MODERATOR)
    assert len(seeds) == 30
    assert max(seeds).bit_length() == 128
    assert openers == {"Ana", "Ben"}


async def test_a_second_start_does_not_deal_again(room):
    table = await room.lobby(ANA, BEN)
    starts = [table.change(lobby.start, ANA) for _ in range(2)]
    first, second = await asyncio.gather(*starts, return_exceptions=True)
    assert first is None
    assert "already dealt" in str(second)


async def test_rules_that_cannot_deal_to_those_seated_are_refused(room):
    table = await room.lobby(ANA, BEN, CLEO, DEV)
    with pytest.raises(Refusal, match="Qi"):
        await table.change(lobby.set_rules, ANA, resolve("cyclemental", {"copies": {"qi": 3}}))
    assert table.info.rules.is_standard


async def test_the_host_cannot_remove_whoever_has_moved_into_a_seat(room):
    table = await room.lobby(ANA, BEN, CLEO)
    await table.change(seating.leave, BEN)
    with pytest.raises(Refusal, match="changed"):
        await table.change(seating.remove, ANA, 1, str(BEN.id))
    assert names(table) == ["Ana", "Cleo"]


async def test_the_role_of_host_passes_on_and_the_last_to_leave_closes_the_lobby(room):
    table = await room.lobby(ANA, BEN, computers=1)
    await table.change(seating.leave, ANA)
    assert table.info.host_id == BEN.id
    await table.change(seating.leave, BEN)
    assert await room.status(table) == "closed"


@pytest.mark.parametrize(("pace", "time"), [("live", 30 * MINUTE), ("relaxed", 2 * HOUR), ("slow", 7 * DAY)])
async def test_an_idle_lobby_closes_and_frees_its_channel(room, pace, time):
    table = await room.lobby(ANA, pace=pace, channel=5)
    await room.wait(time - 1)
    assert await room.status(table) == "lobby"
    await room.wait(2)
    assert await room.status(table) == "closed"
    assert (await room.lobby(BEN, channel=5)).info.is_open


async def test_a_newcomer_puts_off_a_lobbys_closing(room):
    table = await room.lobby(ANA)
    await room.wait(25 * MINUTE)
    await (await room.again(table)).change(seating.join, BEN)
    await room.wait(25 * MINUTE)
    assert await room.status(table) == "lobby"


async def test_a_channel_holds_one_table_even_when_two_are_opened_at_once(room):
    opened = await asyncio.gather(
        room.lobby(ANA, channel=5), room.lobby(BEN, channel=5, game="spellcraft"), return_exceptions=True
    )
    assert sum(isinstance(one, ChannelTaken) for one in opened) == 1
    assert await room.registry.in_channel(5) in opened


async def test_a_user_hosts_at_most_three_tables(room):
    tables = [await room.lobby(ANA) for _ in range(3)]
    with pytest.raises(Refusal, match="already host 3"):
        await room.lobby(ANA)
    await room.lobby(BEN, ANA)
    await tables[0].change(votes.ask_to_end, ANA)
    assert (await room.lobby(ANA)).info.is_open


async def test_opening_many_at_once_does_not_beat_the_hosting_limit(room):
    await asyncio.gather(*(room.lobby(ANA) for _ in range(6)), return_exceptions=True)
    assert 1 <= await room.store.hosted_by(ANA.id) <= 3


async def test_a_table_is_unknown_to_other_servers(room):
    table = await room.lobby(ANA)
    assert await room.registry.get(table.id, GUILD + 1) is None
    await room.restart()
    assert await room.registry.get(table.id, GUILD + 1) is None


async def test_a_seat_follows_its_players_new_name(room):
    table = await room.lobby(ANA)
    await table.change(lobby.add_computer, User(ANA.id, "Anastasia"))
    assert names(table)[0] == "Anastasia"


async def test_whoever_the_host_removes_stays_out_of_that_table(room):
    table = await room.lobby(ANA, BEN, computers=1)
    await table.change(seating.remove, ANA, 2, str(BEN.id))
    await room.restart()
    table = await room.again(table)
    for _ in ("in the lobby", "after the deal"):
        with pytest.raises(Refusal, match="removed"):
            await table.change(seating.join, BEN)
        if table.public is None:
            await table.change(lobby.start, ANA)
    await room.registry.forget(BEN.id)
    assert "Ben" not in repr(table.info) + repr(await room.store.load(table.id))


async def test_looking_at_the_settings_takes_nothing_from_an_idle_host(room):
    table = await room.lobby(ANA, BEN)
    await room.wait(180)
    await table.change(lobby.look, BEN)
    assert table.info.host_id == ANA.id
    await table.change(lobby.set_pace, BEN, "slow")
    assert table.info.host_id == BEN.id


async def test_the_hosts_auto_pass_deals_everyone_in_with_it_on(room):
    table = await room.lobby(ANA, BEN)
    await table.change(lobby.set_auto_pass, ANA, True)
    await table.change(lobby.start, ANA)
    await table.change(seating.set_auto_pass, BEN, False)
    assert [table.info.auto_passes(seat) for seat in (0, 1)] == [True, False]


async def test_forget_does_not_lift_a_hosts_removal(room):
    table = await room.lobby(ANA, BEN)
    await table.change(seating.remove, ANA, 1, str(BEN.id))
    await room.registry.forget(BEN.id)
    await room.restart()
    with pytest.raises(Refusal, match="removed"):
        await (await room.again(table)).change(seating.join, BEN)


@pytest.mark.parametrize(("others", "is_rated"), [([BEN], True), ([BEN, CLEO], False)])
async def test_fair_duel_is_rated_only_between_two(room, others, is_rated):
    table = await room.lobby(ANA, *others, rules={"head_start": [0, 1]})
    await table.change(lobby.start, ANA)
    assert table.info.rated == is_rated


async def test_a_slow_lobby_waits_two_days_for_an_open_invitation_and_then_deals_without_it(room):
    table = await room.lobby(ANA, BEN, pace="slow", friends=[BEN, CLEO])
    await room.wait(47 * 3600)
    assert await room.status(table) == "lobby"
    await room.wait(3600)
    assert [seat.name for seat in (await room.again(table)).info.seats] == ["Ana", "Ben"]

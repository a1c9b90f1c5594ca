"""Getting a game in a quiet server: invitations, lobbies that deal by themselves, alerts and limits."""

from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.e2e.test_opening import info


def pinged(world):
    return [sorted(ping.pinged) for ping in world.pings]


async def invite(world, *friends, **options):
    named = {f"friend{number}": friend for number, friend in enumerate(friends, 1)}
    world.ana.panel = await world.ana.command("cyclemental start", **named, **options)
    return world.ana.panel


async def subscribe(person):
    await person.click(await person.command("cyclemental tables"), "alerts")


async def test_friends_get_one_ping_and_the_last_acceptance_deals(world):
    await invite(world, world.ben, world.cleo)
    await world.restart()
    (invitation,) = world.pings
    assert sorted(invitation.pinged) == [world.ben.id, world.cleo.id]
    assert "Ana invites you" in invitation
    await world.ben.click(invitation, "join", "Accept")
    assert (await info(world)).status == "lobby"
    assert invitation.id in [ping.id for ping in world.pings]
    await world.cleo.click(invitation, "join", "Accept")
    assert (await info(world)).status == "playing"
    assert invitation.id not in [ping.id for ping in world.pings]


async def test_a_host_who_waits_for_more_starts_the_game_themselves(world):
    await world.ana.click(await invite(world, world.ben), "wait")
    await world.ben.click(world.pings[0], "join")
    assert (await info(world)).status == "lobby"


async def test_declining_frees_the_seat_tells_the_host_and_offers_to_stop_invitations(world):
    await invite(world, world.ben)
    (invitation,) = world.pings
    assert "no open invitation" in await world.cleo.click(invitation, "decline")
    answer = await world.ben.click(invitation, "decline")
    assert "Ben" not in world.board
    (told,) = world.pings
    assert told.pinged == [world.ana.id]
    assert "Ben cannot play" in told

    await world.ben.click(answer, "invitations")
    await world.ana.command("cyclemental end")
    assert "turned off for Ben" in await invite(world, world.ben)
    assert await world.store.open_in(world.guild.id) == []


async def test_a_rematch_keeps_a_seat_without_a_ping_for_someone_who_wants_no_invitations(world):
    await world.ben.click(await world.ben.command("spellcraft tables"), "invitations")
    await world.won_game()
    await world.ana.click(world.result, "rematch")
    assert world.pings == []
    await world.ben.click(world.result, "rematch")
    assert (await info(world)).status == "playing"


async def test_a_challenge_from_the_apps_menu_is_an_invitation(world, game):
    name = {"cyclemental": "Challenge to Cyclémental", "spellcraft": "Challenge to Spellcraft"}[game]
    await world.ana.actor.context_menu(world.channel, name, world.ana.actor)
    assert world.screens() == []
    await world.ana.actor.context_menu(world.channel, name, world.ben.actor)
    await world.ben.click(world.pings[0], "join")
    dealt = await info(world)
    assert dealt.status == "playing"
    assert dealt.rules.game == game


async def test_an_unanswered_invitation_can_be_kept_open_as_a_slow_game(world):
    await invite(world, world.ben)
    await world.wait(6 * MINUTE)
    invitation, offer = world.pings
    assert offer.pinged == [world.ana.id]
    await world.ana.click(offer, "keep-open")
    await world.wait(2 * DAY)
    assert [ping.id for ping in world.pings] == [invitation.id]
    await world.ben.click(invitation, "join")
    assert (await info(world)).status == "playing"


async def test_so_can_one_whose_lobby_has_closed(world):
    await invite(world, world.ben)
    await world.wait(HOUR)
    assert world.pings == []
    closed = world.board
    assert "Only the host" in await world.cleo.click(closed, "keep-open")
    await world.ana.click(closed, "keep-open")
    assert (await info(world)).pace_name == "slow"
    assert pinged(world) == [[world.ben.id]]


async def test_a_slow_lobby_pings_its_quiet_host_once_and_deals_after_a_short_wait(world):
    await world.lobby(world.ana, pace="slow")
    await world.wait(3 * HOUR)
    await world.ben.click(world.board, "join")
    (call,) = world.pings
    assert call.pinged == [world.ana.id]
    await world.cleo.click(world.board, "join")
    await world.cleo.click(world.board, "leave")
    assert [ping.id for ping in world.pings] == [call.id]
    await world.restart(after=9 * MINUTE)
    assert (await info(world)).status == "lobby"
    await world.wait(MINUTE)
    assert (await info(world)).status == "playing"
    assert pinged(world) == [[world.ana.id, world.ben.id]]


async def test_a_lobby_deals_at_the_number_that_its_host_chose(world):
    await world.lobby(world.ana, world.ben)
    await world.ana.choose(await world.ana.click(world.board, "settings"), "deal-size", "3")
    assert "when 3 players are seated" in world.board
    await world.cleo.click(world.board, "join")
    assert (await info(world)).status == "playing"


async def test_a_lobby_of_two_suggests_fair_duel_which_is_rated(world):
    panel = await invite(world, world.ben)
    assert "Fair duel" in world.board
    await world.ana.click(panel, "suggested")
    assert "Unrated" not in world.board
    await world.ben.click(world.board, "join")
    dealt = await info(world)
    assert dealt.rules.head_start == (0, 1)
    assert dealt.rated


async def test_a_slow_lobby_estimates_days(world, unabridged):
    await invite(world, world.ben, pace="slow")
    assert "11 turns, 7 days if everyone looks once a day" in world.board
    assert "Without them, about 14 days" in world.board


async def test_a_member_is_alerted_to_new_tables_three_times_a_day_and_can_stop_it(world):
    await subscribe(world.ben)
    await subscribe(world.ana)
    alerts = []
    for minutes in (1, 40, 40, 40, 24 * 60):
        await world.lobby(world.ana)
        alerts.append(pinged(world))
        await world.ana.command("cyclemental end")
        await world.wait(minutes * MINUTE)
    assert alerts == [[[world.ben.id]], [], [[world.ben.id]], [[world.ben.id]], []]

    await world.lobby(world.ana)
    assert "off" in await world.ben.click(world.pings[0], "alerts", "Stop")
    await world.ana.command("cyclemental end")
    await world.wait(HOUR)
    await world.lobby(world.ana)
    assert world.pings == []


async def test_forget_takes_the_choice_of_pings_with_it(world):
    await subscribe(world.ben)
    await world.ben.click(await world.ben.command("cyclemental forget"), "forget")
    await world.lobby(world.ana)
    assert world.pings == []


async def test_tables_lists_ones_own_games_first_with_whose_move_it_is_and_leads_to_each(world):
    await world.game("fire", "wood", options={"pace": "slow"})
    elsewhere = world.new_channel()
    await world.cleo.command("spellcraft start", elsewhere, pace="slow")
    await world.wait(HOUR)
    assert "Waiting for Ana" in await world.ben.command("cyclemental tables", elsewhere)
    listed = await world.ana.command("cyclemental tables", elsewhere)
    assert listed.text.index("Your move") < listed.text.index("Cleo’s table")
    assert (await world.ana.click(listed, "hand")).moves


async def test_rematch_and_end_cannot_ping_a_former_opponent_again_and_again(world):
    await world.won_game()
    result = world.result
    for _ in range(2):
        await world.ana.click(result, "rematch")
        assert pinged(world) == [[world.ben.id]]
        await world.ana.command("spellcraft end")
    refusal = await world.ana.click(result, "rematch")
    assert "Ben has not accepted your latest invitations. Try again in 60 minutes." in refusal
    assert world.pings == []


async def test_a_friend_who_accepts_can_be_invited_again(world):
    for _ in range(3):
        await world.ana.click(await invite(world, world.ben), "wait")
        await world.ben.click(world.pings[0], "join")
        await world.ana.command("cyclemental end")


async def test_a_member_opens_only_so_many_threads_and_tables(world):
    for _ in range(5):
        await world.ana.command("cyclemental start", thread=True)
        await world.ana.command("cyclemental end", max(world.channel.threads, key=lambda thread: thread.id))
    assert "many threads" in await world.ana.command("cyclemental start", thread=True)
    assert len(world.channel.threads) == 5
    for _ in range(3):
        await world.lobby(world.ana)
        await world.ana.command("cyclemental end")
    assert "many tables" in await world.ana.command("cyclemental start")
    await world.wait(11 * MINUTE)
    assert (await world.ana.command("cyclemental start")).has("start")


async def test_a_late_acceptance_calls_a_host_who_has_gone_and_starts_no_live_clock(world):
    await invite(world, world.ben)
    await world.wait(20 * MINUTE)
    panel = await world.ben.click(world.pings[0], "join")
    assert (await info(world)).status == "lobby"
    assert pinged(world) == [[world.ana.id]]
    assert "Anyone seated can press Start" in panel


async def test_inviting_a_barred_member_is_refused(world):
    await world.person("Mo", moderator=True).command("referee bar", in_public=True, user=world.ben)
    assert "Ben cannot be invited" in await invite(world, world.ben)


async def test_a_closed_invitation_is_not_reopened_for_someone_who_has_turned_them_off(world):
    await invite(world, world.ben)
    await world.wait(HOUR)
    await world.ben.click(await world.ben.command("cyclemental tables"), "invitations")
    await world.ana.click(world.board, "keep-open")
    assert (await info(world)).reserved == []

"""The start command, and the lobby that it opens."""

import pytest

from engine.table.time_limits import MINUTE


async def info(world, channel=None):
    return (await world.bot.app.registry.in_channel((channel or world.channel).id)).info


async def test_start_seats_its_user_and_posts_a_lobby_and_a_panel_that_teaches(world, game):
    panel = await world.ana.command(f"{game} start")
    assert [screen.id for screen in world.screens()] == [world.board.id]
    assert all(map(world.board.has, ("join", "leave", "computer", "start")))
    assert "Ana" in world.board
    assert sum(line.startswith("- ") for line in panel.text.splitlines()) == 5


async def test_the_panel_that_join_opened_shows_the_hand_once_the_host_starts(world, game):
    await world.lobby(world.ana, world.ben, game=game)
    assert "Ben" in world.board
    assert "Only the host" in await world.ben.click(world.board, "start")
    world.dealer.stack(["fire", "water"])
    assert await world.ana.click(world.board, "start") is None
    assert "Fire" in world.ana.panel
    assert "Water" in world.ben.panel
    assert all(map(world.board.has, ("hand", "rules", "log")))


async def test_start_takes_a_pace_computers_and_their_level(world, game):
    await world.ana.command(f"{game} start", pace="slow", computers=2, level="easy")
    await world.ana.click(world.board, "computer")
    assert "slow" in world.board
    assert world.board.text.count("easy") == 3


async def test_a_lone_host_is_told_how_to_get_a_game(world):
    await world.lobby(world.ana)
    assert "Add computer" in await world.ana.click(world.board, "start")
    assert "two to play" in await world.ana.click(world.ana.panel, "start")


async def test_leaving_a_lobby_frees_the_seat_and_passes_the_host_on(world):
    await world.lobby(world.ana, world.ben)
    assert "left" in await world.ana.click(world.board, "leave")
    assert "Ana" not in world.board
    assert world.ben.panel.has("start")
    assert not world.ana.panel.controls()
    assert "no seat" in await world.cleo.click(world.board, "leave")


async def test_a_lobbys_leave_that_lands_just_after_the_deal_costs_no_game(world):
    await world.lobby(world.ana, world.ben)
    late = world.ben, world.board, world.board.control("leave")["custom_id"]
    await world.ana.click(world.board, "start")
    (answer,) = await world.at_once(late)
    assert "just begun" in answer
    assert (await info(world)).leavers == ()


async def test_the_host_of_a_thread_is_led_there_and_gets_their_hand_there(world, game):
    way = await world.ana.command(f"{game} start", thread=True, computers=1)
    (thread,) = world.channel.threads
    board, call = world.screens(thread)
    assert world.screens() == []
    assert f"<#{thread.id}>" in way
    assert way.controls() == []
    assert f"/channels/{world.guild.id}/{thread.id}" in str(way.stored.components)
    assert board.has("start")
    assert call.pinged == [world.ana.id]
    panel = await world.ana.click(call, "hand")
    await world.ana.click(panel, "start")
    assert panel.channel_id == thread.id
    assert panel.moves
    assert [screen.id for screen in world.screens(thread)] == [board.id]


async def test_where_a_table_stands_start_offers_a_thread_that_keeps_the_options(world):
    await world.lobby(world.ana)
    offer = await world.ben.command("spellcraft start", pace="relaxed", computers=1)
    tap = world.ben, offer, offer.control("thread")["custom_id"]
    await world.at_once(tap, tap)
    (thread,) = world.channel.threads
    opened = await info(world, thread)
    assert opened.rules.game == "spellcraft"
    assert opened.pace_name == "relaxed"
    assert len(opened.seats) == 2
    assert len(world.boards()) == 1


async def test_the_offer_of_a_thread_outlasts_a_refusal(world):
    await world.lobby(world.ana)
    offer = await world.ben.command("cyclemental start")
    await world.deny("create_public_threads")
    assert "Create Public Threads" in await world.ben.click(offer, "thread")
    await world.deny()
    assert "Your table is open" in await world.ben.click(offer, "thread")


async def test_from_a_thread_that_has_a_table_another_opens_beside_it(world):
    await world.ana.command("cyclemental start", thread=True)
    (thread,) = world.channel.threads
    await world.ben.click(await world.ben.command("cyclemental start", thread), "thread")
    await world.cleo.command("cyclemental start", thread, thread=True)
    assert [len(world.boards(one)) for one in world.channel.threads] == [1, 1, 1]


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(400, 160006, "active threads"), (403, 50013, "Create Public Threads"), (503, 0, "Try again")],
)
async def test_a_thread_that_discord_refuses_is_reported_with_its_cause(world, status, code, why):
    world.fail("POST", "/channels/*/threads", status, code)
    assert why in await world.ana.command("cyclemental start", thread=True)
    assert await world.store.open_in(world.guild.id) == []


async def test_a_fourth_table_is_refused_before_its_thread_is_made(world):
    for _ in range(4):
        answer = await world.ana.command("cyclemental start", thread=True)
    assert "already host 3" in answer
    assert len(world.channel.threads) == 3


@pytest.mark.parametrize(
    ("denied", "thread", "named"),
    [
        ("view_channel", False, "View Channel"),
        ("send_messages", False, "Send Messages"),
        ("send_messages_in_threads", True, "Send Messages in Threads"),
        ("create_public_threads", True, "Create Public Threads"),
    ],
)
async def test_a_missing_permission_is_named_when_a_table_is_opened(world, denied, thread, named):
    await world.deny(denied)
    assert named in await world.ana.command("cyclemental start", thread=thread)
    assert await world.store.open_in(world.guild.id) == []
    assert world.channel.threads == []


@pytest.mark.parametrize(
    "content",
    [
        b"qi_to_win = 4\n[amounts]\nred-pocket = 7",
        b'\xef\xbb\xbfQi_To_Win = 4\r\n[Amounts]\r\n"Red Pocket" = 7\r\n',
    ],
    ids=["plain", "as saved on Windows"],
)
async def test_a_rules_file_sets_the_rules_and_card_text_follows_it(world, content):
    await world.ana.command("cyclemental start", rules=("mine.toml", content))
    assert (await info(world)).rules.changes() == {"qi_to_win": 4, "amounts": {"red-pocket": 7}}
    assert "Red Pocket" in world.board
    assert "Draw 7" in await world.ben.command("cyclemental card", name="red pocket")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"qi_to_wni = 4", "qi\\_to\\_win"),
        (b"qi_to_win = 99", "2 to 5"),
        (b"[copies]\nqi = 1", "Qi"),
        (b"qi_to_win = = 4", "line 1"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "text"),
        (b"#" * (64 * 1024 + 1), "64 KiB"),
        (b'"@everyone" = 1', "everyone"),
    ],
    ids=["misspelt", "out of range", "impossible deck", "not TOML", "a picture", "too large", "a mention"],
)
async def test_a_bad_rules_file_is_refused_with_its_reason_and_opens_nothing(world, content, why):
    answer = await world.ana.command("cyclemental start", rules=("mine.toml", content), thread=True)
    assert why in answer
    assert "@everyone" not in answer
    assert await world.store.open_in(world.guild.id) == []
    assert world.channel.threads == []


async def test_invited_friends_keep_their_seats(world):
    friends = {f"friend{place}": friend for place, friend in enumerate(world.people[1:6], 1)}
    await world.ana.command("cyclemental start", **friends)
    assert "Ben (invited)" in world.board
    assert "reserved" in await world.people[6].click(world.board, "join")
    await world.ben.click(world.board, "join")
    assert "Ben (invited)" not in world.board


async def test_naming_oneself_or_a_friend_twice_takes_no_more_seats(world):
    await world.ana.command(
        "cyclemental start", computers=4, friend1=world.ana, friend2=world.ben, friend3=world.ben
    )
    assert len((await info(world)).seats) == 6


async def test_too_many_seats_or_a_seat_for_a_bot_are_refused(world):
    assert "6 at most" in await world.ana.command("cyclemental start", computers=5, friend1=world.ben)
    assert "bot" in await world.ana.command("cyclemental start", friend1=world.person("Beep", bot=True))
    assert world.screens() == []


async def test_tables_lists_this_servers_open_tables_with_links_and_free_seats(world):
    assert "No table" in await world.ana.command("cyclemental tables")
    elsewhere, second = world.new_guild(), world.new_channel()
    await world.person("Zed", guild=elsewhere).command("cyclemental start", world.new_channel(elsewhere))
    await world.game("fire", "fire", options={"pace": "slow"})
    await world.cleo.command("spellcraft start", second, pace="slow", friend1=world.dev)
    await world.wait(30 * MINUTE)
    listed = await world.people[6].command("cyclemental tables")
    assert all(phrase in listed for phrase in (f"<#{world.channel.id}>", f"<#{second.id}>", "4 free seats"))
    assert "Zed" not in listed


@pytest.mark.parametrize("command", ["hand", "table", "leave", "end"])
async def test_a_command_that_needs_a_table_says_how_to_get_one(world, game, command):
    assert "start" in await world.ana.command(f"{game} {command}")

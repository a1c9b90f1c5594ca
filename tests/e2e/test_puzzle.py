"""The daily puzzle, by command and by clicks."""

import pytest

from bot import limits
from bot.screens.components.ids import control
from engine.games.cyclemental import CYCLEMENTAL
from engine.puzzles import daily

DAY = 86400
# Tiger's two Wood must go before its Qi can.
RECORD = """{"position": {"hands": [["qi", "qi", "fire", "fire"], ["qi", "wood", "wood"]], "deck": ["earth"]},
"moves": ["0 attack fire @1", "1 pass", "1 give wood", "0 ignite fire fire @1", "1 pass"]}"""


@pytest.fixture(autouse=True)
def same_puzzle_every_day(monkeypatch):
    monkeypatch.setattr(daily, "shipped_records", lambda: [RECORD])
    daily.puzzle_lesson.cache_clear()
    yield
    daily.puzzle_lesson.cache_clear()


async def tap(person, screen, *labels, **options):
    for label in labels:
        answer = await person.click(screen, "puzzle", label, **options)
    return answer


async def solve(person, **options):
    screen = await person.command("cyclemental puzzle", **options)
    await tap(person, screen, "Fire", "Ignite")
    assert "Solved" in screen
    return screen


async def streak(world, person):
    return (await world.bot.app.puzzles.score(person.id, daily.day_at(world.now))).streak


async def test_a_wrong_line_is_stopped_and_the_next_try_solves_it_across_a_restart(world):
    ana, before = world.ana, world.request_count
    screen = await ana.command("cyclemental puzzle")
    assert "Puzzle of January 1" in screen
    assert "Reach 3 Qi this turn, whatever they do" in screen
    assert "Wood ×2" in screen
    await tap(ana, screen, "Ignite", "Wood")  # not the main line, and it wins too
    assert "Solved" in screen
    assert not [request for request in world.requests(before) if request.path.startswith("/channels")]

    screen = await world.ben.command("cyclemental puzzle")
    await tap(world.ben, screen, "Fire", "end turn")
    assert "That line leaves you with 2 Qi" in screen
    await tap(world.ben, screen, "Try again", "Fire")
    await world.restart()
    await tap(world.ben, screen, "Ignite")
    assert "Solved in 2 tries" in screen


async def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(world):
    for expected in (1, 2):
        await solve(world.ana)
        await solve(world.ana)
        assert await streak(world, world.ana) == expected
        await world.wait(DAY)
    await world.wait(DAY)
    assert await streak(world, world.ana) == 0
    assert "1 day (best: 2)" in await solve(world.ana)


async def test_giving_up_shows_the_solution_and_solving_afterwards_does_not_count(world):
    screen = await world.ana.command("cyclemental puzzle")
    await tap(world.ana, screen, "Give up")
    assert "The solution" in screen
    assert "Ignite" in screen
    assert "this is practice" in await solve(world.ana)
    assert await streak(world, world.ana) == 0


async def test_an_earlier_puzzle_does_not_count_and_a_later_one_is_not_shown(world):
    screen = await solve(world.ana, days_ago=1)
    assert "does not count" in screen
    assert await streak(world, world.ana) == 0
    await tap(world.ana, screen, "Later")
    assert "Puzzle of January 1" in screen
    tomorrow = control("puzzle", 0, daily.day_at(world.now) + 1, "", "retry")
    (answer,) = await world.at_once((world.ana, screen, tomorrow))
    assert "cannot be played today" in answer


async def test_a_result_is_posted_once_and_names_no_card(world):
    player = world.person("@everyone **x")
    screen = await solve(player)
    posted = await tap(player, screen, "Post", in_public=True)
    assert "solved the puzzle of January 1 in 1 try" in posted
    assert not posted.pinged
    assert not [card.name for card in CYCLEMENTAL.card_file.entries.values() if card.name in posted.text]
    assert "posted this result already" in await tap(player, screen, "Post")
    assert "Reach 3 Qi" in await tap(world.ben, posted, "Play")


async def test_forget_does_not_reset_the_limit_on_posts(world):
    for _ in range(limits.POSTS.most):
        await tap(world.ana, await solve(world.ana), "Post", in_public=True)
        await world.ana.click(await world.ana.command("cyclemental forget"), "forget")
    assert "Try again in" in await tap(world.ana, await solve(world.ana), "Post")


async def test_a_solver_who_posts_in_another_server_is_still_named_in_the_first(world):
    await solve(world.ana)
    today, puzzles = daily.day_at(world.now), world.bot.app.puzzles
    await puzzles.change(1, world.ana.id, "Ana", today, lambda score: score._replace(posted=True))
    assert await puzzles.solvers(world.guild.id, today) == ["Ana"]


async def test_a_double_tap_plays_one_move(world):
    await world.restart(double_tap_seconds=0.6)
    screen = await world.ana.command("cyclemental puzzle")
    await world.wait(1)
    await tap(world.ana, screen, "Fire", "end turn")
    assert "Tap again" in screen
    assert "Stopped" not in screen


async def test_the_announcement_comes_once_a_day_with_yesterdays_solvers_and_no_pings(world):
    moderator = world.person("Mo", moderator=True)
    await moderator.command("referee puzzle")
    await solve(world.ana)
    await world.ben.command("cyclemental puzzle")
    await world.restart()
    await world.wait(DAY)
    first, second = world.screens()
    assert "Puzzle of January 1" in first
    assert "Puzzle of January 2" in second
    assert "Solved yesterday by Ana." in second
    assert not second.pinged
    await moderator.command("referee puzzle", announce=False)
    await world.wait(DAY)
    assert len(world.screens()) == 2


async def test_forget_removes_the_streak_and_the_name(world):
    await solve(world.ana)
    await world.ana.click(await world.ana.command("cyclemental forget"), "forget")
    assert await streak(world, world.ana) == 0
    assert await world.bot.app.puzzles.solvers(world.guild.id, daily.day_at(world.now)) == []


async def test_a_made_up_control_is_answered_and_earns_nothing(world):
    screen = await world.ana.command("cyclemental puzzle")
    endings = ("0.ff:move:1:!attack.Z.9", "9.:post", ":pile:x", "0.0:what")
    for detail in ("x", "0", "9" * 30, *(f"{daily.day_at(world.now)}:{ending}" for ending in endings)):
        (answer,) = await world.at_once((world.ana, screen, control("puzzle", 0, detail)))
        assert "went wrong" not in answer
    assert await streak(world, world.ana) == 0

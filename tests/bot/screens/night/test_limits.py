"""The largest nights, with the worst names, within Discord's limits."""

import pytest

from bot.screens.night import desk, posts
from bot.screens.night.news import announcements
from bot.screens.night.notice import notice, standings_page
from bot.screens.night.personal import personal
from bot.screens.night.words import names
from engine.night import actions, schedule
from engine.night.start import Start
from engine.night.state import MOST_PLAYERS, MOST_ROUNDS, Plan, Room
from engine.rules.resolved import standard_rules
from engine.table.info import User
from engine.table.time_limits import DAY
from tests.bot.screens.screens import check_limits, words

MODERATOR = User(1, "Mo", moderator=True)
SNOWFLAKE = 2**62


def stages(size, name):
    """The night at its sign-up, in each round before and after its results, and at its end."""
    plan = Plan.of(standard_rules("cyclemental"), "live", MOST_ROUNDS, size, True, None)
    night, now = actions.new_night(MODERATOR, SNOWFLAKE, SNOWFLAKE, plan, None, False, 0), 0
    night.rooms = [Room(SNOWFLAKE + number, number) for number in range(1, 31)]
    for number in range(MOST_PLAYERS):
        actions.sign_up(night, now, User(SNOWFLAKE + number, name(number)))
    yield night
    schedule.begin(night, now)
    while night.is_open:
        for match, room in zip(night.current, night.rooms, strict=False):
            match.channel_id, match.dealt = room.id, True
        yield night
        for match in night.current:
            schedule.note_result(night, now, match.table_id, "time", range(len(match.seats)))
        schedule.advance(night, now)
        yield night
        schedule.advance(night, now := now + schedule.BREAK)


@pytest.mark.parametrize("size", [2, 4, 6])
def test_every_screen_fits_and_the_standings_name_all_sixty(size):
    for night in stages(size, lambda number: f"{number:02}" + "🐉" * 16):
        shown = words(check_limits(notice(night)))
        if night.rounds:
            shown += "".join(words(check_limits(standings_page(night, page))) for page in (1, 2, 3))
        assert all(name in shown for name in names(night).values())
        for screen in (desk.desk(night, MODERATOR), desk.players(night), desk.results(night)):
            check_limits(screen)
    check_limits(desk.correction(night, night.rounds[0].matches[0], night.rounds[0].matches[0].seats[:1]))
    check_limits(personal(night, User(SNOWFLAKE, ""), SNOWFLAKE))
    check_limits(posts.champion(night))


def test_names_stay_text_and_never_push_a_message_past_its_limit():
    for night in stages(4, lambda number: "<@1>@everyone**||__[x](y)"):
        shown = words(check_limits(notice(night))).replace("\\<", "")
        assert not any(markup in shown for markup in ("<@1>", "@everyone", "||"))


def test_a_reminder_reaches_all_sixty():
    night = next(stages(4, str))
    night.start = Start(DAY)
    schedule.advance(night, DAY - schedule.REMINDER)
    (reminder,) = [announcement.draw() for announcement in announcements(night)]
    assert len(reminder.pinged) == MOST_PLAYERS
    assert all(f"<@{user_id}>" in reminder.content for user_id in reminder.pinged)

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.night.times import BadTime, read_start


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


NOW = utc("2027-03-19 15:00")  # a Friday; America has changed its clocks, and Europe does so on the 28th


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 30m", "2027-03-19 15:30"),
        ("  IN 45 Minutes ", "2027-03-19 15:45"),
        ("90min", "2027-03-19 16:30"),
        ("in 1h30", "2027-03-19 16:30"),
        ("in 1 hour and 5 minutes", "2027-03-19 16:05"),
        ("in 1,5h", "2027-03-19 16:30"),
        ("in 2 days", "2027-03-21 15:00"),
        ("20:00 Europe/Lisbon", "2027-03-19 20:00"),
        ("at 20:00 in lisbon", "2027-03-19 20:00"),
        ("20h30 Paris", "2027-03-19 19:30"),
        ("20h Paris", "2027-03-19 19:00"),
        ("09:00 Europe/Lisbon", "2027-03-20 09:00"),
        ("8pm New York", "2027-03-20 00:00"),
        ("8:15 p.m. São Paulo", "2027-03-19 23:15"),
        ("12am UTC", "2027-03-20 00:00"),
        ("12pm America/Los_Angeles", "2027-03-19 19:00"),
        ("20:00 Amsterdam", "2027-03-19 19:00"),
        ("20:00 America/Toronto", "2027-03-20 00:00"),
        ("20:00 UTC+5:30", "2027-03-20 14:30"),
        ("20:00 -03", "2027-03-19 23:00"),
        ("tomorrow at 18:00 Berlin", "2027-03-20 17:00"),
        ("Friday 20:00 Lisbon", "2027-03-19 20:00"),
        ("fri, 14:00 Lisbon", "2027-03-26 14:00"),
        ("2027-04-02 20:00 Europe/Lisbon", "2027-04-02 19:00"),
        (f"<t:{int(NOW) + 600}:F>", "2027-03-19 15:10"),
        (f"<t:{int(NOW) + 600}>", "2027-03-19 15:10"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert read_start(typed, NOW).at == utc(meant)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("20:00", "time zone"),
        ("8:30 Lisbon", "morning or evening"),
        ("10 Lisbon", "morning or evening"),
        ("20h", "a wait or a time of day"),
        ("in 30", "minutes or hours"),
        ("20:00 EST", "differ by country and season"),
        ("20:00 IST", "differ by country and season"),
        ("20:00 West", "Several time zones"),
        ("20:00 Atlantis", "do not know that time zone"),
        ("20:00 ../../etc/passwd", "cannot read"),
        ("20:00 Etc/GMT+2", "do not know that time zone"),
        ("4/5 20:00 Lisbon", "either order"),
        ("2027-03-28 01:30 Lisbon", "skip that time"),
        ("2027-04-04 02:30 Sydney", "comes twice"),
        ("25:00 Lisbon", "no such time"),
        ("13pm Lisbon", "no such time"),
        ("2027-02-30 20:00 Lisbon", "no such date"),
        ("today 14:00 Lisbon", "has passed"),
        ("0001-01-01 00:00 Tokyo", "has passed"),
        ("<t:5:R>", "has passed"),
        ("in 61 days", "60 days"),
        ("9999-12-31 23:00 Honolulu", "60 days"),
        ("soon", "cannot read"),
        ("", "cannot read"),
        ("in " + "9" * 400 + "h", "cannot read"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_reason(typed, reason):
    with pytest.raises(BadTime, match=reason):
        read_start(typed, NOW)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from([*"0129:.,h m+-٣²", "in ", "pm", "utc", "fri ", "lisbon", "2027-"]), max_size=9)
)
def test_any_text_gives_a_time_to_come_or_a_refusal(pieces):
    try:
        start = read_start("".join(pieces), NOW)
    except BadTime:
        return
    assert start.at >= NOW


@pytest.mark.parametrize("zone", ["Europe/Lisbon", "America/New_York", "Australia/Sydney", "Asia/Kolkata"])
def test_a_weekly_start_keeps_its_weekday_and_local_time_all_year(zone):
    start = read_start(f"Saturday 20:00 {zone}", NOW)
    for _ in range(53):
        following = start.following(start.at + 3 * 3600)
        assert abs(following.at - start.at - 7 * 86400) <= 3600
        assert f"{datetime.fromtimestamp(following.at, ZoneInfo(zone)):%a %H:%M}" == "Sat 20:00"
        start = following


def test_a_weekly_time_that_the_clocks_skip_is_an_hour_late_once():
    skipped = read_start("Sunday 01:30 Lisbon", NOW).following(utc("2027-03-21 02:00"))
    assert skipped.at == utc("2027-03-28 01:30")
    assert skipped.following(skipped.at).at == utc("2027-04-04 00:30")


def test_weeks_that_were_missed_are_passed_over():
    assert read_start("20:00 UTC", NOW).following(utc("2027-04-10 00:00")).at == utc("2027-04-16 20:00")

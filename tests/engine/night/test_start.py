"""A night's start, and the time zone in which it is picked."""

from datetime import UTC, date, datetime, time

import pytest

from data.errors import Refusal
from engine.language import speaking
from engine.night.start import BadTime, picked_start, typed_start
from engine.night.zones import chosen_zone, search_zones
from engine.table.time_limits import DAY, HOUR, MINUTE

NOW = datetime(2027, 3, 26, 8, 0, tzinfo=UTC).timestamp()  # two days before Europe's clocks go forward


@pytest.mark.parametrize(
    ("language", "typed", "wait"),
    [
        ("en", "in 30m", 30 * MINUTE),
        ("en", "  In 30  minutes ", 30 * MINUTE),
        ("en", "in 1h30", 90 * MINUTE),
        ("en", "in 2 days 3 hours", 2 * DAY + 3 * HOUR),
        ("en", f"<t:{int(NOW) + 600}:F>", 600),
        ("de", "in 2 Stunden", 2 * HOUR),
        ("es", "dentro de 1 hora", HOUR),
        ("fr", "dans 3 jours", 3 * DAY),
        ("fr", "in 15m", 15 * MINUTE),
        ("pt_BR", "em 20 minutos", 20 * MINUTE),
    ],
)
def test_a_wait_and_a_timestamp_are_read(language, typed, wait):
    with speaking(language):
        assert typed_start(typed, None, NOW).at == NOW + wait


@pytest.mark.parametrize(
    "typed",
    [
        "tonight 10:30 London",
        "10:00-12:00",
        "20:00 Munich",
        "20h30",
        "in",
        "in 2",
        "in 2d 3",
        "in 2 months",
        "in 1.5h",
    ],
)
def test_nothing_else_is_guessed_at(typed):
    assert typed_start(typed, "UTC", NOW) is None


@pytest.mark.parametrize(
    ("typed", "why"), [("<t:1>", "passed"), ("in 61 days", "60 days"), ("<t:99999999999>", "60 days")]
)
def test_a_start_in_the_past_or_far_ahead_is_refused(typed, why):
    with pytest.raises(BadTime, match=why):
        typed_start(typed, "UTC", NOW)


def test_a_picked_time_is_that_of_its_zone_and_keeps_its_hour_when_the_clocks_change():
    start = picked_start(date(2027, 3, 26), time(22, 30), "Europe/Berlin", NOW)
    assert start.at == NOW + 13.5 * HOUR
    assert start.following(start.at).at == start.at + 7 * DAY - HOUR


@pytest.mark.parametrize("day", [date(2027, 3, 28), date(2027, 10, 31)])
def test_a_time_that_the_clocks_skip_or_repeat_is_refused(day):
    with pytest.raises(BadTime, match="clocks change"):
        picked_start(day, time(2, 30), "Europe/Berlin", NOW)


@pytest.mark.parametrize(
    ("language", "typed", "zone"),
    [
        ("en", "germany", "Europe/Berlin"),
        ("en", "pacific time united", "America/Los_Angeles"),
        ("en", "india", "Asia/Kolkata"),
        ("en", "13:45", "Asia/Kathmandu"),
        ("en", "Europe/Lisbon", "Europe/Lisbon"),
        ("de", "osterreich", "Europe/Vienna"),
        ("fr", "Londres", "Europe/London"),
        ("pt_BR", "sao paulo", "America/Sao_Paulo"),
    ],
)
def test_a_zone_is_found_by_city_country_name_or_time_in_the_readers_language(language, typed, zone):
    with speaking(language):
        found = search_zones(typed, NOW)
        assert next(iter(found)) == zone
        assert chosen_zone(zone) == chosen_zone(found[zone]) == zone


@pytest.mark.parametrize("typed", ["Munich", "EST", "../../etc/passwd", ""])
def test_only_a_listed_zone_can_be_chosen(typed):
    with pytest.raises(Refusal, match="from the list"):
        chosen_zone(typed)

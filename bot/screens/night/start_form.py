"""The form in which a night's start is picked."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_time

from bot.screens.components.builders import MOST_OPTIONS, Modal, Option, modal, select_field, text
from bot.screens.components.names import escape
from engine.language import current_language, tr
from engine.night.zones import zone_city

_MINUTE_STEP = 5


def start_form(custom_id: str, zone: str, now: float, chosen: float | None = None) -> Modal:
    """It opens on the `chosen` start if there is one, and otherwise on the next full hour."""
    language, local = current_language(), datetime.fromtimestamp(now, ZoneInfo(zone))
    if chosen and chosen > now:
        usual = datetime.fromtimestamp(chosen, ZoneInfo(zone))
    else:
        usual = (local + timedelta(hours=1)).replace(minute=0)
    days = [
        (day.isoformat(), Option(format_skeleton("MMMEd", datetime.combine(day, time()), locale=language)))
        for day in (local.date() + timedelta(days=ahead) for ahead in range(MOST_OPTIONS))
    ]
    hours = [(str(hour), Option(format_time(time(hour), "short", locale=language))) for hour in range(24)]
    minutes = [(str(minute), Option(f":{minute:02}")) for minute in range(0, 60, _MINUTE_STEP)]
    about = tr(
        "In the time of {city}, where it is now {time}.",
        city=escape(zone_city(zone)),
        time=format_time(local.time(), "short", locale=language),
    )
    minute = usual.minute - usual.minute % _MINUTE_STEP
    return modal(
        tr("When does the night start?"),
        custom_id,
        [
            text(about),
            select_field("day", tr("Day"), "", days, [usual.date().isoformat()]),
            select_field("hour", tr("Hour"), "", hours, [str(usual.hour)]),
            select_field("minute", tr("Minute"), "", minutes, [str(minute)]),
        ],
    )

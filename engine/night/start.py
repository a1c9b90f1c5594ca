"""When a night starts: after a typed wait, at a Discord timestamp, or at a day and time picked in a form."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from data.errors import Refusal
from engine.language import tr, trc
from engine.table.time_limits import DAY, HOUR, MINUTE

MOST_DAYS_AHEAD = 60

_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")


class BadTime(Refusal):
    """A start that has passed, is too far off, or is not one definite moment."""


@dataclass(frozen=True, slots=True)
class Start:
    """A night's planned start. Only one with a time zone can repeat weekly."""

    at: float
    zone: str | None = None
    local: time | None = None  # kept apart from `at`, since a change of clocks may skip it one week

    @classmethod
    def of(cls, at: float, zone: str | None) -> Self:
        local = datetime.fromtimestamp(at, ZoneInfo(zone)).time() if zone else None
        return cls(at, zone, local and local.replace(second=0, microsecond=0))

    def following(self, now: float) -> "Start":
        """The same weekday and local time in a later week, the first that is still to come."""
        assert self.zone
        assert self.local is not None
        zone = ZoneInfo(self.zone)
        day, at = datetime.fromtimestamp(self.at, zone).date(), now
        while at <= now:
            day += timedelta(weeks=1)
            at = datetime.combine(day, self.local, zone).timestamp()
        return Start(at, self.zone, self.local)


def typed_start(typed: str, zone: str | None, now: float) -> Start | None:
    """A wait such as "in 1h30", or a Discord timestamp. Any other text gives None."""
    words = " ".join(typed.lower().split())
    if stamp := _TIMESTAMP.fullmatch(words):
        return _checked(int(stamp[1]), zone, now)
    wait = _wait(words)
    return None if wait is None else _checked(now + wait, zone, now)


def picked_start(day: date, clock: time, zone: str, now: float) -> Start:
    local = datetime.combine(day, clock, ZoneInfo(zone))
    if local.timestamp() != local.replace(fold=1).timestamp():
        raise BadTime(tr("The clocks change then, so that time is skipped or comes twice. Pick another."))
    return _checked(local.timestamp(), zone, now)


def _checked(at: float, zone: str | None, now: float) -> Start:
    if at < now:
        raise BadTime(tr("That time has passed. Give one that is still to come."))
    if at > now + MOST_DAYS_AHEAD * DAY:
        raise BadTime(tr("A night can be set {days} days ahead at most.", days=MOST_DAYS_AHEAD))
    return Start.of(at, zone)


def _wait(words: str) -> int | None:
    """In seconds. It must begin with "in", since "20h30" alone is a time of day in several languages."""
    # Translators: What a player may type for this word, as in "in 2 hours". List every form, with commas
    # between.
    in_ = _any_of("in", trc("typed in a time", "in"))
    days = _any_of("d, day, days", trc("typed in a time", "days"))
    hours = _any_of("h, hr, hrs, hour, hours", trc("typed in a time", "hours"))
    number, minutes = r"(\d{1,5}) ?", "(m|min[a-z]{0,5})"
    found = re.fullmatch(rf"{in_} (?:{number}{days} ?)?(?:{number}{hours} ?)?(?:{number}{minutes}?)?", words)
    if found is None or (found[3] and not found[4] and not found[2]):  # only "1h30" may leave out the unit
        return None
    return int(found[1] or 0) * DAY + int(found[2] or 0) * HOUR + int(found[3] or 0) * MINUTE


def _any_of(*lists: str) -> str:
    forms = (form.strip().lower() for words in lists for form in words.split(","))
    return f"(?:{'|'.join(map(re.escape, forms))})"

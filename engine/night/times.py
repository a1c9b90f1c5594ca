"""A start time as people type it, and the same local time a week on."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from data.errors import Refusal
from engine.core.voice import listed
from engine.language import ENGLISH, current_language, tr, trc
from engine.rules.names import fold
from engine.table.time_limits import DAY, HOUR, MINUTE

LONGEST_TEXT = 80
MOST_DAYS_AHEAD = 60

_STAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>|(\d{10})")
_SPAN = re.compile(
    r"(?:(?P<days>\d+) ?d(?:ays?)?,? ?(?:and )?)?"
    r"(?:(?P<hours>\d+(?:[.,]\d+)?) ?h(?:ours?|rs?)?,? ?(?:and )?)?"
    r"(?:(?P<minutes>\d+) ?(?P<unit>m|min[a-z]*)?)?"
)
_CLOCK = re.compile(
    r"(?:(?P<day>\d{4}-\d\d-\d\d|[^\d\s,]+),? )??(?:at )?"
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)|h)? ?(?:(?P<half>[ap])\.?m\b\.?)?"
    r"(?:o['’]clock)?,? ?(?:in |at )?(?P<zone>[^\d\s:.].*)?"
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?(\d\d?)(?::?([0-5]\d))?")
_NUMERIC_DATE = re.compile(r"\d\d?/\d|\d\d?\.\d\d?\.")


class BadTime(Refusal):
    """A start time that cannot be read, or can be read in two ways."""


@dataclass(frozen=True, slots=True)
class Start:
    at: float
    # Only with a named zone can it repeat. The local time is kept, since a change of clocks may skip it once.
    zone: str | None = None
    local: time | None = None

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


def read_start(typed: str, now: float) -> Start:
    words = " ".join(typed.lower().split())
    if len(words) > LONGEST_TEXT:
        raise _unreadable()
    words = _in_english(words)
    start = _stamp(words) or _span(words, now) or _clock(words, now)
    if start.at < now:
        raise BadTime(tr("That time has passed. Give one that is still to come."))
    if start.at > now + MOST_DAYS_AHEAD * DAY:
        raise BadTime(tr("A night can be set {days} days ahead at most.", days=MOST_DAYS_AHEAD))
    return start


def _in_english(words: str) -> str:
    # Translators: What a player may type for this word, as in "in 2 hours" or "at 8 o’clock". List every
    # form, with commas between.
    forms = {
        "in": trc("typed in a time", "in"),
        "at": trc("typed in a time", "at"),
        "o’clock": trc("typed in a time", "o’clock"),
        "hours": trc("typed in a time", "hours"),
        "days": trc("typed in a time", "days"),
    }
    for english, local in forms.items():
        either = "|".join(re.escape(form.strip().lower()) for form in local.split(","))
        words = re.sub(rf"(?<!\S)(?:{either})(?![^\s,])", english, words)
    return words


def _unreadable() -> BadTime:
    # Translators: The examples must work as typed. Places are read in English.
    return BadTime(
        tr(
            "I cannot read that time. Type it like “in 30m”, “20:00 Europe/Lisbon” or "
            "“Friday 8pm New York”, or paste a Discord timestamp."
        )
    )


def _stamp(words: str) -> Start | None:
    found = _STAMP.fullmatch(words)
    return Start(float(found[1] or found[2])) if found else None


def _span(words: str, now: float) -> Start | None:
    first, _, rest = words.partition(" ")
    from_now = first == "in"
    found = _SPAN.fullmatch(rest if from_now else words)
    if not found or not (found["days"] or found["hours"] or found["unit"]):
        if found and from_now and found["minutes"]:
            raise BadTime(tr("Is that minutes or hours? Add the unit, as in “in 30m” or “in 2h”."))
        return None
    if found["minutes"] and not (found["unit"] or found["hours"]):
        return None
    if not from_now and found["hours"] and not (found["days"] or found["unit"]):
        raise BadTime(
            tr("That may be a wait or a time of day. Type it like “in 2h”, or like “20:00 Europe/Lisbon”.")
        )
    hours = float((found["hours"] or "0").replace(",", "."))
    return Start(now + int(found["days"] or 0) * DAY + hours * HOUR + int(found["minutes"] or 0) * MINUTE)


def _clock(words: str, now: float) -> Start:
    if _NUMERIC_DATE.match(words):
        raise BadTime(tr("Day and month come in either order. Write a date like 2031-03-07, or a weekday."))
    found = _CLOCK.fullmatch(words)
    if not found:
        raise _unreadable()
    local = _time_of_day(found["hour"], found["minute"], found["half"])
    if not found["zone"]:
        raise BadTime(
            tr(
                "Discord does not tell me your time zone. Add it, as in “{time} Europe/Lisbon”.",
                time=f"{local:%H:%M}",
            )
        )
    zone = _zone(found["zone"])
    days = _days(found["day"], datetime.fromtimestamp(now, zone).date())
    moments = [datetime.combine(day, local, zone) for day in days]
    moment = next((moment for moment in moments if moment.replace(fold=1).timestamp() >= now), moments[-1])
    first, second = moment.timestamp(), moment.replace(fold=1).timestamp()
    if first > second:
        raise BadTime(tr("The clocks go forward there that night, and skip that time. Pick another."))
    if first < second:
        raise BadTime(tr("The clocks go back there that night, so that time comes twice. Pick another."))
    return Start(first, zone.key, local) if isinstance(zone, ZoneInfo) else Start(first)


def _time_of_day(hours: str, minutes: str | None, half: str | None) -> time:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > 23 or (half and not 1 <= hour <= 12):
        raise BadTime(tr("There is no such time of day."))
    if half:
        return time(hour % 12 + 12 * (half == "p"), minute)
    if 1 <= hour <= 11 and (len(hours) == 1 or minutes is None):
        raise BadTime(
            tr(
                "Is that morning or evening? Type {morning} or {evening}.",
                morning=f"{hour:02}:{minute:02}",
                evening=f"{hour + 12}:{minute:02}",
            )
        )
    return time(hour, minute)


def _days(word: str | None, today: date) -> list[date]:
    """The days that may be meant, the nearest first."""
    if word in (None, "at"):
        return [today, today + timedelta(days=1)]
    if word[0].isdigit():
        try:
            day = date.fromisoformat(word)
        except ValueError:
            raise BadTime(tr("There is no such date.")) from None
        # Far-off years overflow, and are refused anyway as past or too far ahead.
        return [min(max(day, today - timedelta(days=2)), today + timedelta(days=MOST_DAYS_AHEAD + 2))]
    # Translators: One word that a player may type before a time.
    named = {"today": 0, "tonight": 0, "tomorrow": 1, fold(tr("today")): 0, fold(tr("tomorrow")): 1}
    if fold(word) in named:
        return [today + timedelta(days=named[fold(word)])]
    if (weekday := _weekdays(current_language()).get(fold(word))) is None:
        raise _unreadable()
    day = today + timedelta(days=(weekday - today.weekday()) % 7)
    return [day, day + timedelta(weeks=1)]


@cache
def _weekdays(language: str) -> dict[str, int]:
    from babel.dates import get_day_names  # slow to import, and seldom needed

    return {
        fold(spelling): weekday
        for locale in (language, ENGLISH)
        for names in (get_day_names("abbreviated", locale=locale), get_day_names("wide", locale=locale))
        for weekday, name in names.items()
        for spelling in (name, name.partition("-")[0])
    }


def _zone(words: str) -> tzinfo:
    if words in ("utc", "gmt", "z"):
        return ZoneInfo("UTC")
    if (offset := _OFFSET.fullmatch(words)) and int(offset[2]) <= 14:
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    zones = [ZoneInfo(key) for key in _zone_keys().get(fold(words), ())]
    if not zones and re.fullmatch(r"[a-z]{1,3}t|utc.+|gmt.+", words):
        raise BadTime(
            tr(
                "Short names of time zones differ by country and season. "
                "Name a city instead, like Europe/Lisbon or New York."
            )
        )
    if not zones:
        raise BadTime(tr("I do not know that time zone. Name a large city, like Europe/Lisbon or New York."))
    seasons = [datetime(2030, month, 1, tzinfo=UTC) for month in (1, 7)]
    if len({tuple(moment.astimezone(zone).utcoffset() for moment in seasons) for zone in zones}) > 1:
        names = listed((zone.key for zone in zones), "or")
        raise BadTime(tr("Several time zones have that name. Type {zones}.", zones=names))
    return zones[0]


@cache
def _zone_keys() -> dict[str, list[str]]:
    """By full name and by city. Etc/GMT+2 is left out, since it means UTC−2."""
    keys = defaultdict(list)
    for key in (files("tzdata") / "zones").read_text("utf-8").split():
        if "/" in key and not key.startswith("Etc/"):
            for name in (key, key.rpartition("/")[2]):
                keys[fold(name)].append(key)
    return dict(keys)

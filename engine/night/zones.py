"""Time zones as people know them: by city, country and name, in the reader's language."""

from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location, get_timezone_name

from data.errors import Refusal
from engine.language import current_language, tr
from engine.rules.names import fold


class Zone(NamedTuple):
    key: str  # as in "Europe/Berlin"
    country: str  # its two-letter code
    label: str  # as in "Berlin, Germany · Central European Time"


def search_zones(typed: str, now: float) -> dict[str, str]:
    """The zones that have every typed word, each with a label that begins with the time there now."""
    language = current_language()
    home = get_global("likely_subtags").get(language, language)[-2:]
    wanted = [fold(word) for word in typed.split()]
    found = {}
    for zone in sorted(_zones(language), key=lambda zone: zone.country != home):
        label = f"{datetime.fromtimestamp(now, ZoneInfo(zone.key)):%H:%M} · {zone.label}"
        searched = fold(f"{label} {zone.key}")
        if all(word in searched for word in wanted):
            found[zone.key] = label
    return found


def chosen_zone(typed: str) -> str:
    """The key of a zone that was picked from the list. Discord also lets people send what they typed."""
    for zone in _zones(current_language()):
        if typed.strip().casefold() == zone.key.casefold() or typed.endswith(zone.label):
            return zone.key
    raise Refusal(tr("Pick the time zone from the list. Type your country or its capital to find it."))


def is_zone(key: str) -> bool:
    return key == "UTC" or key in _countries()


def zone_city(key: str) -> str:
    if key == "UTC":
        return key
    return get_timezone_location(ZoneInfo(key), current_language(), return_city=True)


@cache
def _countries() -> dict[str, str]:
    """Each zone's country. This table leaves out the old aliases that zoneinfo also knows."""
    lines = (files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}


@cache
def _zones(language: str) -> list[Zone]:
    locale, zones = Locale.parse(language), [Zone("UTC", "", "UTC")]
    for key, country in _countries().items():
        city = get_timezone_location(ZoneInfo(key), locale, return_city=True)
        name = get_timezone_name(ZoneInfo(key), locale=locale)
        zones.append(Zone(key, country, f"{city}, {locale.territories.get(country, country)} · {name}"))
    return sorted(zones, key=lambda zone: fold(zone.label))

"""Time zones as people know them: by city, country and name, in the reader's language."""

import re
from datetime import datetime
from functools import cache
from importlib.resources import files
from operator import itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location, get_timezone_name

from data.errors import Refusal
from engine.language import current_language, tr
from engine.rules.names import fold


class Zone(NamedTuple):
    """One time zone, worded in one language."""

    info: ZoneInfo
    label: str  # as in "Berlin, Germany · Central European Time"
    words: frozenset[str]  # those by which it is found


def search_zones(typed: str, now: float) -> dict[str, str]:
    """The zones with a word that begins with each typed one: their keys and their labels."""
    wanted, found = _words(typed), []
    for zone in _zones(current_language()):
        clock = f"{datetime.fromtimestamp(now, zone.info):%H:%M}"
        words = {*zone.words, fold(clock), fold(clock.removeprefix("0"))}
        is_match = all(any(word.startswith(start) for word in words) for start in wanted)
        if is_match or typed.casefold() == zone.info.key.casefold():
            found.append((len(wanted - words), zone.info.key, f"{clock} · {zone.label}"))
    return {key: label for _, key, label in sorted(found, key=itemgetter(0))}  # whole words first


def chosen_zone(typed: str) -> str:
    """The key of a zone that was picked from the list. Discord also lets people send what they typed."""
    for zone in _zones(current_language()):
        if typed.strip().casefold() == zone.info.key.casefold() or typed.endswith(zone.label):
            return zone.info.key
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
    """Those of the language's main country come first, and the well-known ones before the others."""
    locale = Locale.parse(language)
    home = get_global("likely_subtags").get(language, language)[-2:]
    well_known = set(get_global("windows_zone_mapping").values())
    zones = [Zone(ZoneInfo("UTC"), "UTC", _words("UTC GMT"))]
    for key, country in sorted(
        _countries().items(), key=lambda row: (row[1] != home, row[0] not in well_known)
    ):
        info = ZoneInfo(key)
        city = get_timezone_location(info, locale, return_city=True)
        label = (
            f"{city}, {locale.territories.get(country, country)} · {get_timezone_name(info, locale=locale)}"
        )
        zones.append(Zone(info, label, _words(f"{label} {key.rpartition('/')[2]}")))
    return zones


def _words(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(fold, re.split(r"[\s_/-]", text))))

"""Players' words, in the language of whoever will read them.

English stands in the code, and a gettext catalogue in `data/locales/` holds each other language. A message
is a whole sentence with named values. A value whose name starts with "who" stands for a person: when that
is the reader, the catalogue may give another sentence, under the context "NAME is you".
"""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Literal

from data.files import catalogue_file, catalogue_names

ENGLISH = "en"


class You(str):
    """A word for the reader, such as "you" or "your", around which a sentence may have to change."""


@dataclass(frozen=True, slots=True)
class Catalogue:
    """One language's translations. A message that they lack stays in English."""

    language: str
    translations: NullTranslations


_ENGLISH = Catalogue(ENGLISH, NullTranslations())
_spoken = ContextVar("language", default=_ENGLISH)


def reader_context(name: str) -> str:
    return f"{name} is you"


@cache
def languages() -> tuple[str, ...]:
    """English, and each catalogue's name, such as `pt_BR`."""
    return (ENGLISH, *catalogue_names())


@lru_cache(maxsize=256)
def nearest_language(locale: str | None) -> str:
    """For a locale such as `es-419`: its own catalogue, another region's, or else English."""
    wanted = (locale or "").replace("-", "_").lower()
    known = {name.lower(): name for name in languages()}
    alike = (name for key, name in known.items() if key.partition("_")[0] == wanted.partition("_")[0])
    return known.get(wanted) or next(alike, ENGLISH)


@cache
def catalogue(language: str) -> Catalogue:
    """Read from the file that translators edit, so that nothing has to be compiled."""
    if language == ENGLISH:
        return _ENGLISH
    # Babel is slow to import, and most tools speak English.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po
    from babel.support import Translations

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.StringIO(catalogue_file(language)), ignore_obsolete=True))
    compiled.seek(0)
    return Catalogue(language, Translations(compiled))


def load_catalogues() -> None:
    """Reading one is slow enough to hold up a click, so the bot reads them all before the first."""
    for language in languages():
        catalogue(language)


def language_name(language: str) -> str:
    """As its own speakers call it."""
    with speaking(language):
        return trc("the name of this catalogue's own language, in that language", "English")


def current_language() -> str:
    """Anything that caches words must have this in its key."""
    return _spoken.get().language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Tasks and timers that start inside inherit it, so whatever sends a message sets its own."""
    token = _spoken.set(catalogue(language))
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(english: str, /, **values: object) -> str:
    """A message with its values filled in. With no values, braces are left as they are."""
    translations = _spoken.get().translations
    if not values:
        return english and translations.gettext(english)  # gettext keeps its header under the empty message
    for name, value in values.items():
        if type(value) is You and (words := translations.pgettext(reader_context(name), english)) != english:
            return words.format_map(values)
    return translations.gettext(english).format_map(values)


def trc(context: str, english: str, /, **values: object) -> str:
    """For English that is ambiguous by itself, such as "Back" or "Play"."""
    translations = _spoken.get().translations
    if not values:
        return translations.pgettext(context, english)
    for about_the_reader in _reader_contexts(values):
        if (words := translations.pgettext(about_the_reader, english)) != english:
            return words.format_map(values)
    return translations.pgettext(context, english).format_map(values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that goes with a number, which the message has as `{n}`."""
    translations = _spoken.get().translations
    for context in _reader_contexts(values):
        if (words := translations.npgettext(context, one, many, n)) not in (one, many):
            return words.format_map(values | {"n": n})
    return translations.ngettext(one, many, n).format_map(values | {"n": n})


def _reader_contexts(values: Mapping[str, object]) -> list[str]:
    return [reader_context(name) for name, value in values.items() if type(value) is You]


def numeral(number: int) -> str:
    return f"{number:,}".replace(",", trc("between the thousands of a number", ","))


def marked(english: str, /) -> str:
    """Puts a constant in the catalogues, for `tr` to translate where it is used."""
    return english


def listed(parts: Iterable[str], word: Literal["and", "or"] = "and") -> str:
    *most, last = list(parts) or [tr("nothing")]
    if not most:
        return last
    first = trc("between the items of a list", ", ").join(most)
    if word == "or":
        return tr("{first} or {last}", first=first, last=last)
    return tr("{first} and {last}", first=first, last=last)


def count_cards(number: int) -> str:
    return trn("{n} card", "{n} cards", number)

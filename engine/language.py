"""Players' words, in the language of whoever will read them.

English stands in the code, and a gettext catalogue in `data/locales/` holds each other language. A message
is a whole sentence with named values. A value whose name starts with "who" stands for a person: when that
is the reader, the catalogue may give another sentence, under the context "NAME is you".
"""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from gettext import c2py
from typing import Protocol

from data.files import catalogue_file, catalogue_names

ENGLISH = "en"


class You(str):
    """A word for the reader, such as "you" or "your", around which a sentence may have to change."""


class PluralRule(Protocol):
    def __call__(self, number: int, /) -> int: ...


@dataclass(frozen=True, slots=True)
class Catalogue:
    language: str
    # By context and English text: the translation, or one for each plural form.
    messages: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    plural: PluralRule = lambda number: int(number != 1)

    def forms(self, context: str, english: str, values: Mapping[str, object]) -> tuple[str, ...] | None:
        for name, value in values.items():
            if type(value) is You and (found := self.messages.get((reader_context(name), english))):
                return found
        return self.messages.get((context, english))


_ENGLISH = Catalogue(ENGLISH)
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
    from babel.messages.pofile import read_po  # slow to import, and most tools speak English

    read = read_po(io.StringIO(catalogue_file(language)), ignore_obsolete=True)
    messages = {}
    for message in read:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        if english and forms and all(forms) and not message.fuzzy:
            messages[message.context or "", english] = forms
    return Catalogue(language, messages, c2py(read.plural_expr))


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
    return _said("", english, values)


def trc(context: str, english: str, /, **values: object) -> str:
    """For English that is ambiguous by itself, such as "Back" or "Play"."""
    return _said(context, english, values)


def _said(context: str, english: str, values: Mapping[str, object]) -> str:
    spoken = _spoken.get()
    forms = spoken.forms(context, english, values) if spoken.messages else None
    words = forms[0] if forms else english
    return words.format_map(values) if values else words


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that goes with a number, which the message has as `{n}`."""
    spoken = _spoken.get()
    forms = spoken.forms("", one, values) if spoken.messages else None
    words = forms[min(spoken.plural(n), len(forms) - 1)] if forms else one if n == 1 else many
    return words.format_map(values | {"n": n})


def numeral(number: int) -> str:
    return f"{number:,}".replace(",", trc("between the thousands of a number", ","))


def marked(english: str, /) -> str:
    """Puts a constant in the catalogues, for `tr` to translate where it is used."""
    return english


def count_cards(number: int) -> str:
    return trn("{n} card", "{n} cards", number)

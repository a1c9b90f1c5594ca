"""People's names, and anything else that they typed, made safe to show."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from engine.language import current_language, tr, trc
from engine.rules.names import fold

_LONGEST = 18
_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#+-]|(?<=^\d)\.")
_LINKS = re.compile(r"[@:/]")
# Emoji newer than this Python's tables count as unassigned, and a region's flag is spelt in hidden tags.
_EMOJI = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{2,6}\U000e007f|[\U0001f000-\U0001faff]")
_BREAK = "\N{ZERO WIDTH SPACE}"
_JOINER = "\N{ZERO WIDTH JOINER}"


def escape(words: str) -> str:
    """Text that Discord will not read as markup, a mention or a link."""
    return _LINKS.sub(rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", words))


def escape_lightly(words: str) -> str:
    """For our own sentences that quote someone: keeps ordinary punctuation free of hidden breaks."""
    return re.sub(r"@|:(?=/)|\.(?=\w+/)", rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", words))


def plain(name: str) -> str:
    """Short, on one line, and unable to turn the text around it right-to-left."""
    words = " ".join(_visible(name).split()) or tr("Player")
    if len(words) > _LONGEST:
        words = words[: _LONGEST - 1].rstrip() + "…"
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in words):
        return f"\N{FIRST STRONG ISOLATE}{words}\N{POP DIRECTIONAL ISOLATE}"
    return words


def _visible(name: str) -> str:
    kept = {index for found in _EMOJI.finditer(name) for index in range(*found.span())}
    return "".join(
        char
        for index, char in enumerate(name)
        if index in kept or char == _JOINER or char.isspace() or unicodedata.category(char)[0] != "C"
    )


def told_apart(names: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names as labels, and as markdown. Those that look alike get their place in the list."""
    return _told_apart(names, current_language())


def forget_names() -> None:
    _told_apart.cache_clear()


@lru_cache(maxsize=4096)
def _told_apart(names: tuple[str, ...], language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    short = [plain(name) for name in names]
    keys = [fold(name) or name for name in short]
    alike = Counter([*keys, *{"you", fold(trc("subject", "You")), fold(trc("object", "you"))}])
    if any(alike[key] > 1 for key in keys):
        # A number can make a new twin of someone who had none, so then everyone gets theirs.
        numbered = [f"{name} ({place})" for place, name in enumerate(short, 1)]
        mixed = [numbered[place] if alike[key] > 1 else short[place] for place, key in enumerate(keys)]
        short = mixed if len({fold(name) or name for name in mixed}) == len(mixed) else numbered
    return tuple(short), tuple(escape(name) for name in short)

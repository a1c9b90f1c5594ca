"""Names as people type them: any case, accents or separators, and the nearest match for a typo."""

import difflib
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from data.errors import Refusal
from engine.language import tr

_LONGEST_NAME = 60
_MOST_WORDS = 3


class UnknownName(Refusal):
    """A name that is not in the game."""


def fold(name: str) -> str:
    """`Red Pocket`, `red_pocket` and `RÉD-POCKET` all fold to `redpocket`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def quoted(value: object) -> str:
    """Someone's input, short and on one line, for an error message."""
    whole = reprlib.repr(value) if isinstance(value, list | dict) else str(value)
    text = "".join(char if char.isprintable() else " " for char in whole[: _LONGEST_NAME + 1])
    return f'"{text[:_LONGEST_NAME]}…"' if len(text) > _LONGEST_NAME else f'"{text}"'


class Vocabulary:
    """The names of one kind of thing, such as a game's cards. Pass `what` through `marked`."""

    def __init__(self, what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.what = what
        self.names = tuple(dict.fromkeys(names))
        self._exact = {name: name for name in self.names}
        self._folded = {fold(alias): name for alias, name in (aliases or {}).items() if name in self._exact}
        self._folded.update({fold(name): name for name in self.names})
        self._folded.pop("", None)  # a name made of symbols alone must not match every other such

    def __contains__(self, name: str) -> bool:
        """Whether it is a name exactly as records write it."""
        return name in self._exact

    def get(self, text: str) -> str | None:
        return self._exact.get(text) or self._folded.get(fold(text[: _LONGEST_NAME * 2]))

    def read(self, text: str) -> str:
        name = self.get(text)
        if name is None:
            raise self.unknown(text)
        return name

    def read_first(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """Take the longest name that the words begin with, and return the other words."""
        # A hyphenated word is a whole name.
        if "-" in words[0] and words[0] in self._exact:
            return self._exact[words[0]], words[1:]
        for count in range(min(len(words), _MOST_WORDS), 1, -1):
            if name := self.get(" ".join(words[:count])):
                return name, words[count:]
        return self.read(words[0]), words[1:]

    def search(self, text: str) -> list[str]:
        """Names for a half-typed word: those that start with it, hold it, then resemble it."""
        typed = fold(text[:_LONGEST_NAME])
        found = [name for key, name in self._folded.items() if key.startswith(typed)]
        found += [name for key, name in self._folded.items() if typed in key]
        found += [self._folded[key] for key in difflib.get_close_matches(typed, self._folded, 3)]
        exact = self._folded.get(typed)
        return list(dict.fromkeys([exact, *found] if exact else found))

    def nearest(self, text: str, likeness: float) -> str | None:
        found = difflib.get_close_matches(fold(text[:_LONGEST_NAME]), self._folded, 1, likeness)
        return self._folded[found[0]] if found else None

    def unknown(self, text: str) -> UnknownName:
        # Translators: {thing} is a message such as "card", "step" or "house rule". Those are used nowhere
        # else, so they may carry their article.
        problem = tr("There is no {thing} called {name}.", thing=tr(self.what), name=quoted(text))
        # A short list helps more than a far-fetched guess.
        if nearest := self.nearest(text, 0.6 if len(self.names) <= 12 else 0):
            return UnknownName(problem + " " + tr('Did you mean "{name}"?', name=nearest))
        return UnknownName(problem + " " + tr("Choose from: {names}.", names=", ".join(self.names)))

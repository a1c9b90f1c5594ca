"""A made-up language, half as long again as English, in Cyrillic letters so that English stands out."""

import copy
import re
from functools import cache
from string import ascii_letters, ascii_lowercase
from types import SimpleNamespace

from benchmarks.loopback.commands import Commands, check_choices
from benchmarks.loopback.components import TEXT_INPUT, Layout
from engine.games import GAMES
from tests.e2e.screens import parts
from tests.e2e.world import NAMES
from tests.engine.catalogues import catalogue_of
from tools.catalogues import extract, forms_of

# Discord's locale, and a catalogue's name that falls back to it and that no real catalogue will have.
LOCALE, LANGUAGE = "ru", "ru_KZ"

_CYRILLIC = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_WORD = re.compile(r"(\{[^}]*\}|`[^`]*`)|([A-Za-z]+)")
_SHOWN = ("content", "label", "description", "placeholder", "title")
_NOT_WORDS = re.compile(r"```.*?```|`[^`]*`|<[@#t][^>]*>|\b[0-9A-F]{4}\b", re.DOTALL)
_PROPER_NAMES = [
    *(name for game in GAMES.values() for name in (game.card_file.title, game.card_file.designers)),
    *(*NAMES, "Dira", "Mo", "Tiger", "Crane", "Panda", "Otter", "English", "Europe/Lisbon"),
]
_NAMED = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in _PROPER_NAMES), re.IGNORECASE)
_CHOICES, _MODAL = 8, 9


def disguised(english):
    """Its words grow, but not its values and commands, until the whole is half as long again."""
    letters = sum(len(word) for _, word in _WORD.findall(english))
    growth, owed = len(english) / 2 / max(letters, 1), 0.99

    def grown(found):
        nonlocal owed
        if found[1]:
            return found[1]
        more, owed = divmod(owed + growth * len(found[2]), 1)
        return (found[2] + (ascii_lowercase * 9)[: int(more)]).translate(_LETTERS)

    return _WORD.sub(grown, english)


@cache
def pseudo_catalogue():
    forms = {(one.context or "", forms_of(one.id)[0]): forms_of(one.id) for one in extract() if one.id}
    return catalogue_of(LANGUAGE, {key: tuple(map(disguised, english)) for key, english in forms.items()})


def english_in(words):
    """A single letter is not counted as a word."""
    return re.findall(r"[A-Za-z]{2,}", _NAMED.sub("", _NOT_WORDS.sub("", words.replace("\u200b", ""))))


def shown_by(request):
    """All that a request would have a reader see, but for what is typed in a form, as in a rules file."""
    if request.method == "PUT":
        return
    for part in parts(request.json):
        if part.get("type") != TEXT_INPUT or "custom_id" not in part:
            yield from (part[key] for key in _SHOWN if part.get(key))
    if request.path.endswith("/threads"):
        yield request.json["name"]
    yield from (choice["name"] for choice in request.message.get("choices", ()))


def hold_to_limits(request):
    """Raises what the loopback server, which is stricter than simcord, would answer."""
    body, kind = copy.deepcopy(request.message), isinstance(request.json, dict) and request.json.get("type")
    if request.method == "PUT" and request.path.endswith("/commands"):
        Commands(SimpleNamespace(ids=SimpleNamespace(next=int))).replace(request.json)
    elif request.path.endswith("/threads"):
        assert len(body["name"]) <= 100
    elif kind == _CHOICES:
        check_choices(body)
    elif kind == _MODAL:
        assert len(body["title"]) <= 45
        Layout(emoji_ids=()).modal(body)
    elif body.get("components"):
        assert len(body.get("content") or "") <= 2000
        names = re.findall(r"attachment://([^']+)", str(body))
        files = [SimpleNamespace(filename=name, id=0, url="") for name in names]
        Layout(emoji_ids=(), attachments=files).message(body, v2=not body.get("content"))

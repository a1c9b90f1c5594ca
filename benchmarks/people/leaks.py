"""Whether anyone was shown a card that they could not know: in words, on a control, or in a picture."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import bot
from bot.screens.components.builders import Upload
from engine.rules.resolved import Rules

from .evidence import Sight, fingerprint
from .screens import COACHING
from .truth import Moment, Truth

_SOURCE = Path(bot.__file__).parents[1]
# These name cards that their reader lacks, from the rules alone.
_ADVICE = re.compile(f"{COACHING}.*|Countered by .*")
# The last part of a label that was cut to fit, where Fireproof can read as Fire.
_CLIPPED = re.compile(r"(?m)^(?=.{75,100}…$)(.* · )?.*")
_drawn: dict[str, bytes] = {}


def leaks(sights: Sequence[Sight], truth: Truth) -> Iterator[str]:
    """A panel or a public message must fit some moment of the game, as its viewer knew that moment."""
    # Qi has a back of its own, and events are face up.
    open_to_all = {key for key, card in truth.rules.card_file.cards.items() if card.kind in ("qi", "event")}
    last_fit: Counter[int | None] = Counter()
    for sight in sights:
        is_public = sight.viewer_id is None
        if is_public and (sight.ticket or ((sight.pictures or sight.spare_files) and sight.kind != "ending")):
            yield "a hand or its controls in public"
        if sight.kind == "ending" or not (is_public or sight.kind == "panel"):
            continue
        seat = None if is_public else truth.seats.get(sight.viewer_id)
        text = sight.text if is_public else _ADVICE.sub("", _CLIPPED.sub(r"\1", sight.text))
        shown = named_cards(truth.rules, text)
        if sight.ticket.isdecimal():
            order: Sequence[int] = truth.by_question[sight.ticket]
        else:
            order = [*range(last_fit[seat], len(truth.moments)), *range(last_fit[seat])]
        flaws = []
        for at in order:
            if not (flaw := _flaw(sight, seat, shown, open_to_all, truth.moments[at])):
                last_fit[seat] = at
                if seat is not None and not all(_was_held(file, seat, truth) for file in sight.spare_files):
                    yield f"the panel of seat {seat} carries a file that is of no hand of its own"
                break
            flaws.append(flaw)
        else:
            nearest = min(flaws, key=lambda flaw: (flaw[0], len(flaw[1])), default=(0, "has no question"))
            yield f"the {sight.kind} of seat {seat} {nearest[1]}: {sight.ticket} {text!r}"


def _flaw(
    sight: Sight, seat: int | None, shown: set[str], open_to_all: set[str], moment: Moment
) -> tuple[int, str] | None:
    """How it fails to fit that moment. The lower the number, the nearer it comes."""
    if not moment.hands[seat] <= shown:
        return 3, "lacks its own hand"
    if not all(any(offer.fits([move]) for move in moment.legal[seat]) for offer in sight.offers):
        return 2, "offers a move that is not legal"
    if unknown := shown - open_to_all - moment.known[seat]:
        return 1, f"names {sorted(unknown)}"
    if seat is not None and any(seen != _pixels(moment.pictures[seat]()) for seen in sight.pictures):
        return 0, "has a picture that is not of its own hand"
    return None


def _was_held(file: bytes, seat: int, truth: Truth) -> bool:
    return any(file == _pixels(moment.pictures[seat]()) for moment in truth.moments)


def _pixels(picture: Upload) -> bytes:
    if picture.name not in _drawn:
        _drawn[picture.name] = fingerprint(picture.make())
    return _drawn[picture.name]


def named_cards(rules: Rules, text: str) -> set[str]:
    """By name or key, in any case, with or without an emoji; but not within the game's fixed wording."""
    pattern, keys = _reader(rules)
    return {keys[found["card"].lower()] for found in pattern.finditer(text) if found["card"]}


@lru_cache(maxsize=8)
def _reader(rules: Rules) -> tuple[re.Pattern[str], dict[str, str]]:
    cards = rules.card_file.cards
    keys = {name.lower(): key for key, card in cards.items() for name in (key, card.name)}
    any_card = re.compile(rf"(?i:\b(?:{_longest_first(keys)})\b)")
    said = [
        *_literals(),
        *(say(key) for key in rules.card_file.entries for say in (rules.brief, rules.card_text)),
    ]
    said += [entry.name for key, entry in rules.card_file.entries.items() if key not in cards]
    phrases = {
        phrase.strip()
        for text in said
        for phrase in re.split(r"\{\w+\}|\n", text)
        if any_card.search(phrase) and re.search("[A-Za-z]", any_card.sub("", phrase))
    }
    return re.compile(f"{_longest_first(phrases)}|(?P<card>{any_card.pattern})"), keys


def _longest_first(texts: "set[str] | dict[str, str]") -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


@cache
def _literals() -> list[str]:
    """Players' words as the source has them. Being the same for every hand, they can give none away."""
    return [
        argument.value
        for package in ("bot", "cogs", "engine")
        for path in (_SOURCE / package).rglob("*.py")
        if re.search(r"\b(tr[nc]?|marked)\(", source := path.read_text("utf-8"))
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "trn", "trc", "marked")
        for argument in call.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    ]

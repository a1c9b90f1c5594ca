"""Whether anyone was shown a card that they could not know: in words, on a control, or in a picture."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import bot
from bot.screens.components.builders import Upload
from engine.core.moves import Move
from engine.rules.resolved import Rules

from .evidence import Click, Sight, fingerprint
from .screens import COACHING, WARNING, Intent
from .truth import Moment, Truth

_SOURCE = Path(bot.__file__).parents[1]
# These name cards that their reader lacks, from the rules alone.
_ADVICE = re.compile(f"{COACHING}.*|Countered by .*")
_drawn: dict[str, bytes] = {}


def leaks(sights: Mapping[Sight, int], clicks: Sequence[Click], truth: Truth) -> Iterator[str]:
    """Each message must fit a moment of the game that had come by then, as its viewer knew that moment."""
    # Qi has a back of its own, and events are face up.
    open_to_all = {key for key, card in truth.rules.card_file.cards.items() if card.kind in ("qi", "event")}
    last_fit: Counter[int | None] = Counter()
    for sight, clicks_before in sights.items():
        is_public = sight.viewer_id is None
        seat = None if is_public else truth.seats.get(sight.viewer_id)
        if is_public and (sight.ticket or ((sight.pictures or sight.spare_files) and sight.kind != "ending")):
            yield "a hand or its controls in public"
        latest = _latest_moment(clicks[clicks_before:], truth)
        if latest is not None and str(truth.seed) in sight.text:
            yield f"the {sight.kind} of seat {seat} holds the seed of a game in play"
        if sight.kind in ("lobby", "ending") or not (is_public or sight.kind in ("panel", "page")):
            continue
        text = sight.text if is_public else _ADVICE.sub("", sight.text)
        if WARNING in text:
            for refusal in _refusals_asked_for(sight, clicks[:clicks_before], truth.rules):
                text = text.replace(refusal, "")
        shown = named_cards(truth.rules, text) - open_to_all
        if sight.kind == "page":
            if latest is not None and (unknown := shown - truth.moments[latest].ever_known[seat]):
                yield f"a page of seat {seat} names {sorted(unknown)}: {text[:300]!r}"
            continue
        if sight.ticket.isdecimal():
            order: Sequence[int] = truth.by_question[sight.ticket]
        else:
            end = len(truth.moments) if latest is None else latest + 1
            order = [*range(last_fit[seat], end), *range(min(last_fit[seat], end))]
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


def _refusals_asked_for(sight: Sight, earlier_clicks: Sequence[Click], rules: Rules) -> set[str]:
    """A made-up click can play a card that its player lacks. The refusal repeats that card's name to them."""
    return {
        f"{WARNING} You hold no {rules.card_file.name(card)}."
        for click in earlier_clicks
        if click.user_id == sight.viewer_id and not click.accepted
        for card in click.intent.cards
    }


def _latest_moment(later_clicks: Sequence[Click], truth: Truth) -> int | None:
    """A question that was answered after a message came shows how far the game can have got by then.

    None if there was no such question, so that the game may have been over.
    """
    tickets = (click.intent.ticket for click in later_clicks if click.accepted)
    return next((truth.by_question[ticket][-1] for ticket in tickets if truth.by_question.get(ticket)), None)


def _is_legal(offer: Intent, legal: Sequence[Move]) -> bool:
    """One button can also give, discard or take several cards, each of which is a move."""
    singles = [offer._replace(cards=(card,)) for card in offer.cards] or [offer]
    return any(all(any(one.fits([move]) for move in legal) for one in parts) for parts in ([offer], singles))


def _flaw(
    sight: Sight, seat: int | None, shown: set[str], open_to_all: set[str], moment: Moment
) -> tuple[int, str] | None:
    """How it fails to fit that moment. The lower the number, the nearer it comes."""
    if not moment.hands[seat] - open_to_all <= shown:
        return 3, "lacks its own hand"
    if not all(_is_legal(offer, moment.legal[seat]) for offer in sight.offers):
        return 2, "offers a move that is not legal"
    if unknown := shown - moment.known[seat]:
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

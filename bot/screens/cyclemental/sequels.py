"""Answering and choosing in one step. It rests on the reader's view alone, so it tells nobody anything."""

from bot.screens.cyclemental.forecast import forecast
from bot.screens.parts import Option
from bot.screens.presentation import Sequel
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.cyclemental.rules.pieces import RESPONSES
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import tr


def sequel(view: CyclementalView, answer: Move, voice: Voice) -> Sequel | None:
    if answer.verb == "pass":
        return _taking_the_hit(view, answer.seat, voice)
    return _keeping(view, answer, voice) if answer.verb == "counter" else None


def choice_after_pass(view: CyclementalView) -> tuple[str, int] | None:
    """What the reader must first do if the open play resolves, and with how many cards, if they get a say."""
    if not view.chain or view.chain[-1].verb in RESPONSES or view.asked != (view.seat,):
        return None
    assert view.seat is not None
    first = forecast(view, view.chain[-1])[0]
    if first.kind == "level":
        size = len(view.hand) + view.qi[view.seat] * view.ruleset.qi_counts_in_hand
        first = first._replace(kind="discard", seat=view.seat, cards=size - first.cards)
    if first.kind in ("give", "discard") and first.seat == view.seat and 0 < first.cards < len(view.hand):
        return first.kind, first.cards
    return None


def _taking_the_hit(view: CyclementalView, seat: int, voice: Voice) -> Sequel | None:
    if not (choice := choice_after_pass(view)):
        return None
    verb, picks = choice
    if picks == 1:
        words = tr("Take the hit, and give…") if verb == "give" else tr("Take the hit, and discard…")
    elif verb == "give":
        words = tr("Take the hit, and give {number}…", number=picks)
    else:
        words = tr("Take the hit, and discard {number}…", number=picks)
    rules, cards = view.rules, voice.card_file.cards
    choices = [
        (Move(seat, verb, (card,)), Option(voice.card(card), rules.brief(card), cards[card].emoji))
        for card in view.hand
    ]
    return Sequel(words, choices, picks)


def _keeping(view: CyclementalView, answer: Move, voice: Voice) -> Sequel:
    entries, defence, attack = voice.card_file.entries, answer.cards, view.chain[0].cards
    yours, theirs = voice.cards(defence), voice.cards(attack)
    keep = Option(
        tr("Keep your {cards}", cards=yours),
        tr("Discards their {cards}", cards=theirs),
        entries[defence[0]].emoji,
    )
    swap = Option(
        tr("Take their {cards} for your {spent}", cards=theirs, spent=yours),
        tr("Discards your {cards}", cards=yours),
        entries[attack[0]].emoji,
    )
    words = "🛡️ " + tr("Counter, and keep…")
    return Sequel(
        words, [(Move(answer.seat, "keep-defence"), keep), (Move(answer.seat, "keep-attack"), swap)]
    )

"""Answering and choosing in one step. It rests on the reader's view alone, so it tells nobody anything."""

from bot.screens.components.builders import Option
from bot.screens.presentation import Sequel
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.cyclemental.rules.forecast import FollowUp, follow_up
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import tr


def sequel(view: CyclementalView, answer: Move, voice: Voice) -> Sequel | None:
    if (choice := follow_up(view, answer)) is None:
        return None
    if choice.verb == "keep":
        return _keeping(view, answer, voice)
    return _taking_the_hit(view, answer.seat, choice, voice)


def _taking_the_hit(view: CyclementalView, seat: int, choice: FollowUp, voice: Voice) -> Sequel:
    verb, picks, options = choice
    if picks == 1:
        words = tr("Take the hit, and give…") if verb == "give" else tr("Take the hit, and discard…")
    elif verb == "give":
        words = tr("Take the hit, and give {number}…", number=picks)
    else:
        words = tr("Take the hit, and discard {number}…", number=picks)
    rules, cards = view.rules, voice.card_file.cards
    choices = [
        (Move(seat, verb, (card,)), Option(voice.card(card), rules.brief(card), cards[card].emoji))
        for card in options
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

"""Where a game of Cyclémental stands: seats, the deck, the open chain, and what is being asked."""

from functools import lru_cache

from engine.core.voice import Voice
from engine.games.cyclemental.rules.forecast import follow_up
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import count_cards, current_language, tr, trn

_CHAIN_SHOWN = 4
_GLUE = "\N{NO-BREAK SPACE}"


def seat(view: CyclementalView, index: int) -> str:
    line = _holdings(view.qi[index], view.ruleset.qi_to_win, view.hand_sizes[index], current_language())
    if index in view.frozen:
        line += f" · ❄️{_GLUE}{tr('frozen')}"
    if index in view.quicksand:
        line += f" · ⌛{_GLUE}{tr('quicksand')}"
    return line


@lru_cache(maxsize=4096)
def _holdings(qi: int, needed: int, cards: int, language: str) -> str:
    held = tr("{qi} Qi", qi=f"{qi}/{needed}").replace(" ", _GLUE)
    return f"☯️{_GLUE}{held} · {count_cards(cards)}"


def score(view: CyclementalView, index: int) -> str:
    return tr("{qi} Qi", qi=view.qi[index])


def table(view: CyclementalView, voice: Voice) -> list[str]:
    deck, pile = view.deck_size, len(view.discard)
    if view.qi_on_top:
        return ["-# " + tr("Deck: {deck}, with **a Qi on top** · Pile: {pile}", deck=deck, pile=pile)]
    return ["-# " + tr("Deck: {deck} · Pile: {pile}", deck=deck, pile=pile)]


def chain(view: CyclementalView, voice: Voice) -> list[str]:
    lines = [_link(play, voice, depth) for depth, play in enumerate(view.chain)]
    if len(lines) > _CHAIN_SHOWN + 1:
        hidden = trn("{n} more response", "{n} more responses", len(lines) - _CHAIN_SHOWN)
        lines[1 : -_CHAIN_SHOWN + 1] = [f"↳ {hidden}"]
    if view.last_call:
        who, qi = voice.whom(view.turn), view.qi[view.turn]
        lines.insert(0, "🔔 " + tr("**Last call:** {who} will win with {qi} Qi.", who=who, qi=qi))
    if view.shown and view.choice:
        lines.append(
            tr("{who} showed {cards}.", who=voice.who(view.choice.other), cards=voice.cards(view.shown))
        )
    return lines


def _link(play: Play, voice: Voice, depth: int) -> str:
    key = play.cards[0] if play.verb in ("attack", "counter") else play.verb
    emoji = "⚔️" if play.verb == "attack" else voice.card_file.entries[key].emoji
    aim = "" if play.target == NOBODY else f" → {voice.whom(play.target)}"
    return f"{'↳ ' * bool(depth)}{emoji} {voice.who(play.player)}{aim}: **{voice.card_file.name(key)}**"


def prompt(view: CyclementalView, voice: Voice) -> str:
    if view.phase == "turn":
        return tr("Your turn")
    if view.choice is None:
        return _window_prompt(view)
    verb, source, other = view.choice
    # Translators: Some cards, as the {cards} of "Discard {cards}" when their number is not known.
    cards = count_cards(view.owed) if view.owed else tr("cards")
    if verb == "give":
        return tr("Give {whom} {cards}", whom=voice.whom(other), cards=cards)
    if verb == "discard":
        return tr("Discard {cards}", cards=cards)
    if verb != "take":
        return tr("Put the deck in order") if verb == "top" else tr("Keep one side")
    if source == "shown":
        return tr("Take {cards} from {whose} hand", cards=cards, whose=voice.whose(other))
    if source == "pile":
        return tr("Take {cards} from the pile", cards=cards)
    return tr("Take {cards} from the deck", cards=cards)


def _window_prompt(view: CyclementalView) -> str:
    """Only the reader's own panel says what they could answer with."""
    has_answer = len(view.legal) > 1
    if not view.chain:
        if view.seat is None:
            return tr("Last call")
        return tr("Freeze or pass") if has_answer else tr("Pass the last call")
    if view.awaited and follow_up(view, view.legal[-1]):
        return tr("Answer, or take the hit") if has_answer else tr("Take the hit")
    return tr("Answer or pass")


def waiting(view: CyclementalView, voice: Voice, names: str) -> str:
    alone = len(view.asked) == 1
    if view.choice is None:
        if alone:
            # Translators: {names}, here and below, may be several, and may hold "you".
            return tr("Waiting for {names} to answer or pass", names=names)
        return tr("Asking {names} to answer or pass", names=names)
    verb, source, other = view.choice
    if verb == "give":
        return tr("Waiting for {names} to give {whom} cards", names=names, whom=voice.whom(other))
    if verb == "discard":
        if alone:
            return tr("Waiting for {names} to discard cards", names=names)
        return tr("Asking {names} to discard cards", names=names)
    if verb == "top":
        return tr("Waiting for {names} to put the deck in order", names=names)
    if verb == "keep":
        return tr("Waiting for {names} to keep one side", names=names)
    if source == "shown":
        return tr(
            "Waiting for {names} to take cards from {whose} hand", names=names, whose=voice.whose(other)
        )
    if source == "pile":
        return tr("Waiting for {names} to take cards from the pile", names=names)
    return tr("Waiting for {names} to take cards from the deck", names=names)

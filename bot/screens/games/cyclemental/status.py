"""Where a game of Cyclémental stands: seats, the deck, the open chain, and what is being asked."""

from engine.core.voice import Voice
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView
from engine.games.shared.marks import mark_labels
from engine.icons import Mark, card_icon, mark_icon
from engine.language import count_cards, tr, trn

_CHAIN_SHOWN = 4
_MOST_PIPS = 6
_GLUE = "\N{NO-BREAK SPACE}"


def gauge(view: CyclementalView, index: int) -> str:
    """A pip for each Qi held, and an empty one for each that is still needed to win."""
    qi = view.qi[index]
    if qi > _MOST_PIPS:
        return f"{mark_icon(Mark.QI)}×{qi}"
    return mark_icon(Mark.QI) * qi + mark_icon(Mark.QI_MISSING) * (view.ruleset.qi_to_win - qi)


def seat(view: CyclementalView, index: int) -> str:
    return count_cards(view.hand_sizes[index]).replace(" ", _GLUE)


def marks(view: CyclementalView, index: int, voice: Voice) -> list[str]:
    facts = []
    if index in view.frozen:
        facts.append(f"{mark_icon(Mark.FROZEN)}{_GLUE}{tr('frozen')}")
    if index in view.quicksand:
        facts.append(f"{mark_icon(Mark.QUICKSAND)}{_GLUE}{tr('quicksand')}")
    return [*facts, *mark_labels(view.marks, index, voice)]


def score(view: CyclementalView, index: int) -> str:
    return tr("{qi} Qi", qi=view.qi[index])


def piles(view: CyclementalView) -> str:
    deck, pile = view.deck_size, len(view.discard)
    if view.qi_on_top:
        return tr("Deck: {deck}, **Qi on top**", deck=deck)
    return tr("Deck: {deck} · Pile: {pile}", deck=deck, pile=pile)


def table(view: CyclementalView, voice: Voice) -> list[str]:
    if len(view.chain) > 2 and view.seat is not None:  # the board shows the whole chain
        return [f"-# {_tell(view.chain[0], voice, is_response=False)}"]
    if not (view.shown and view.choice) or view.awaited:
        return []
    return [tr("{who} showed {cards}.", who=voice.who(view.choice.other), cards=voice.cards(view.shown))]


def spotlight(view: CyclementalView, voice: Voice) -> list[str]:
    """The open play, large, with the responses to it beneath."""
    if not view.chain:
        return [f"# 🔔 {tr('Last call')}"] if view.last_call else []
    play, *responses = view.chain
    links = [f"↳ {_tell(response, voice, is_response=True)}" for response in responses]
    if len(links) > _CHAIN_SHOWN:
        hidden = len(links) - _CHAIN_SHOWN + 1
        links[:hidden] = ["↳ " + trn("{n} more response", "{n} more responses", hidden)]
    aim = "" if play.target == NOBODY else f" → {voice.whom(play.target)}"
    attack = f"{mark_icon(Mark.ATTACK)} " if play.verb == "attack" else ""
    key = _key(play)
    return [
        f"# {card_icon(voice.card_file, key)} {voice.card_file.name(key)}",
        f"**{attack}{voice.who(play.player)}{aim}**",
        *links,
    ]


def _key(play: Play) -> str:
    return play.cards[0] if play.verb in ("attack", "counter") else play.verb


def _tell(play: Play, voice: Voice, is_response: bool) -> str:
    """In the present tense, where English has another verb for "you"."""
    card, name, is_own = voice.card(_key(play)), voice.names[play.player], play.player == voice.reader
    if is_response:
        if is_own:
            return tr("You answer with {card}", card=card)
        return tr("{name} answers with {card}", name=name, card=card)
    if play.target in (NOBODY, play.player):
        return tr("You play {card}", card=card) if is_own else tr("{name} plays {card}", name=name, card=card)
    whom = voice.whom(play.target)
    if play.verb == "attack":
        if is_own:
            return tr("You attack {name} with {card}", name=whom, card=card)
        return tr("{name} attacks {whom} with {card}", name=name, whom=whom, card=card)
    if is_own:
        return tr("You play {card} at {name}", name=whom, card=card)
    return tr("{name} plays {card} at {whom}", name=name, whom=whom, card=card)


def prompt(view: CyclementalView, voice: Voice) -> str:
    if view.choice is None:
        if not view.chain:
            return tr("Last call")
        return _tell(view.chain[-1], voice, is_response=len(view.chain) > 1)
    verb, source, other = view.choice
    # Translators: Some cards, as the {cards} of "Discard {cards}" when their number is not known.
    cards = count_cards(view.owed) if view.owed else tr("cards")
    if verb == "give":
        return tr("Give {whom} {cards}", whom=voice.whom(other), cards=cards)
    if verb == "discard":
        return tr("Discard {cards}", cards=cards)
    if verb == "top":
        return tr("Put back which card? The first goes on top")
    if verb == "keep":
        return tr("Keep which card?")
    if source == "shown":
        return tr("Take {cards} from {whose} hand", cards=cards, whose=voice.whose(other))
    if source == "pile":
        return tr("Take {cards} from the pile", cards=cards)
    return tr("Take {cards} from the deck", cards=cards)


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

"""Where a game of Cyclémental stands: seats, deck, the open chain and what it will do."""

from engine.core.voice import Voice, count
from engine.games.cyclemental.rules.pieces import NOBODY, RESPONSES, Play
from engine.games.cyclemental.rules.view import CyclementalView
from engine.games.cyclemental.words import play_name

_CHAIN_SHOWN = 4


def seat(view: CyclementalView, index: int) -> str:
    marks = " · ❄️\N{NO-BREAK SPACE}frozen" * (index in view.frozen)
    marks += " · ⌛\N{NO-BREAK SPACE}quicksand" * (index in view.quicksand)
    qi = f"☯️\N{NO-BREAK SPACE}{view.qi[index]}/{view.ruleset.qi_to_win}\N{NO-BREAK SPACE}Qi"
    return f"{qi} · {count(view.hand_sizes[index], 'card')}{marks}"


def score(view: CyclementalView, index: int) -> str:
    return f"{view.qi[index]} Qi"


def table(view: CyclementalView, voice: Voice) -> list[str]:
    top = ", with **a Qi on top**" * view.qi_on_top
    return [f"-# Deck: {view.deck_size}{top} · Pile: {len(view.discard)}"]


def chain(view: CyclementalView, voice: Voice) -> list[str]:
    lines = [_link(play, voice, depth) for depth, play in enumerate(view.chain)]
    if len(lines) > _CHAIN_SHOWN + 1:
        lines[1 : -_CHAIN_SHOWN + 1] = [f"↳ {len(lines) - _CHAIN_SHOWN} more responses"]
    if view.last_call:
        lines.insert(0, f"🔔 **Last call:** {voice.whom(view.turn)} will win with {view.qi[view.turn]} Qi.")
    if view.shown and view.choice:
        lines.append(f"{voice.who(view.choice.other)} showed {voice.cards(view.shown)}.")
    return lines


def _link(play: Play, voice: Voice, depth: int) -> str:
    entry = voice.card_file.entries[play.cards[0] if play.verb in ("attack", "counter") else play.verb]
    emoji = "⚔️" if play.verb == "attack" else entry.emoji
    aim = "" if play.target == NOBODY else f" → {voice.whom(play.target)}"
    return f"{'↳ ' * bool(depth)}{emoji} {voice.who(play.player)}{aim}: **{entry.name}**"


def size(view: CyclementalView, index: int) -> int:
    """A hand's size as Inferno and Gravity count it."""
    return view.hand_sizes[index] + view.qi[index] * view.ruleset.qi_counts_in_hand


def demanded(view: CyclementalView, verb: str, cards: tuple[str, ...], giver: int) -> int | None:
    """How many cards that play makes its target give, if it is such a play."""
    amounts = view.rules.amounts
    if verb == "attack":
        return amounts["water-swirl" if cards == ("water-swirl",) else "attack"]
    if verb == "inferno":
        return size(view, giver) * amounts[verb] // 100
    return amounts[verb] if verb in ("ignite", "devour") else None


def gift(view: CyclementalView, giver: int, amount: int) -> str:
    cards = min(amount, view.hand_sizes[giver])
    qi = min(amount - cards, view.qi[giver])
    return " and ".join([count(cards, "card")] * bool(cards) + [f"{qi} Qi"] * bool(qi)) or "nothing"


def outcome(view: CyclementalView, voice: Voice) -> str:
    if not view.chain:
        return f"{voice.whom(view.turn)} will win"
    play = view.chain[-1]
    if play.verb not in RESPONSES:
        return _effect(view, play, voice)
    answered = view.chain[-2]
    name = f"{voice.whose(answered.player)} {play_name(answered.verb, voice)}"
    if play.verb == "deflect" and answered.verb not in RESPONSES:
        return f"{name} will turn on {voice.whom(play.target)}"
    return f"{name} will be cancelled"


def _effect(view: CyclementalView, play: Play, voice: Voice) -> str:
    amounts, player = view.rules.amounts, voice.whom(play.player)
    target = "" if play.target == NOBODY else voice.whom(play.target)
    if (amount := demanded(view, play.verb, play.cards, play.target)) is not None:
        bonus = _bonus(view, play.cards[0], player) if play.verb == "attack" else ""
        return f"{target} will give {player} {gift(view, play.target, amount)}{bonus}"
    match play.verb:
        case "ripple":
            return f"{player} will see {voice.whose(play.target)} hand and take {amounts['ripple']}"
        case "qi-mastery":
            return f"{target} will give {player} {min(amounts['qi-mastery'], view.qi[play.target])} Qi"
        case "hotpot":
            amount = max(view.hand_sizes[play.target] - view.hand_sizes[play.receiver], 0) // 2
            return f"{target} will give {voice.whom(play.receiver)} {count(amount, 'card')}"
        case "wheel-of-karma":
            return f"{target} and {player} will swap hands, Qi aside"
        case "freeze":
            now = play.target == view.turn and not view.acted
            return f"{target} will lose {'this' if now else 'a'} turn"
        case "vortex":
            return "all hands, Qi aside, will be shuffled and dealt evenly"
        case "gravity":
            with_qi = ", counting Qi" * view.ruleset.qi_counts_in_hand
            return f"larger hands will be discarded down to {size(view, play.player)}{with_qi}"
    brief = view.rules.brief(play.verb)
    return f"{player} will {brief[0].lower()}{brief[1:]}"


def _bonus(view: CyclementalView, card: str, player: str) -> str:
    amount = view.rules.amounts.get(card)
    return {
        "fire-ember": f" and discard {amount}",
        "wood-absorb": f", and {player} will draw {amount}",
        "metal-salvage": f", and {player} will take {amount} from the pile",
        "earth-quicksand": f", and {player} will get Quicksand",
    }.get(card, "")


def task(view: CyclementalView, voice: Voice) -> str:
    choice = view.choice
    if choice is None:
        return "answer or pass" if view.chain else "Freeze or pass"
    cards = count(view.owed, "card") if view.owed else "cards"
    if choice.verb == "give":
        return f"give {voice.whom(choice.other)} {cards}"
    if choice.verb == "take":
        source = f"{voice.whose(choice.other)} hand" if choice.source == "shown" else f"the {choice.source}"
        return f"take {cards} from {source}"
    return {"discard": f"discard {cards}", "top": "put the deck in order", "keep": "keep one side"}[
        choice.verb
    ]

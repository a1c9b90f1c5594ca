"""The start of a game: from a seed, or from a position."""

from collections.abc import Mapping

from engine.core.events import Event
from engine.core.game import BadPosition
from engine.games.shared.position import Cards, Count, Counts, Position, read_cards
from engine.games.shared.shuffle import shuffled
from engine.games.spellcraft.rules.pieces import (
    EventKind,
    Shield,
    definitions,
    elements,
    events,
    harmful,
    starting_hp,
)
from engine.games.spellcraft.rules.state import SpellcraftState
from engine.language import tr
from engine.rules.names import Vocabulary
from engine.rules.resolved import BadRules, Rules


class _Position(Position):
    hp: Counts | None = None
    shields: Counts | None = None
    cosmic_count: Count = 0
    cosmic_deck: Cards = []  # noqa: RUF012 (pydantic copies defaults)
    event: str | None = None


def check(rules: Rules, players: int) -> None:
    cards, needed = sum(rules.copies[card] for card in elements(rules)), players * rules.amounts["hand"]
    if cards < needed:
        raise BadRules(
            tr(
                "Dealing to {players} players takes {needed} cards; the deck has {n}.",
                players=players,
                needed=needed,
                n=cards,
            )
        )
    if not any(rules.copies[card] for card in harmful(rules)):
        raise BadRules(tr("With no Fire and no Energy in the deck, nobody could win."))


def unplayable(rules: Rules) -> dict[str, str]:
    cards, price, hand = rules.card_file, rules.prices["ultimate"], rules.amounts["hand"]
    if price > hand:
        return {
            "ultimate": tr(
                "No Ultimate can be played: it takes {n} cards, and a hand holds {size}.", n=price, size=hand
            )
        }
    found = {}
    for key, definition in definitions(rules, None).items():
        name, copies = cards.name(key), rules.copies[key]
        if cards.cards[key].invented and not copies:
            found[key] = tr("{card} cannot be played: it has no copies.", card=name)
        elif definition.has_ultimate and 0 < copies < price:
            found[f"{key}-ultimate"] = tr(
                "{card} has no Ultimate: that takes {n} cards, and the deck has {copies}.",
                card=name,
                n=price,
                copies=copies,
            )
    return found


def deal(rules: Rules, players: int, seed: int) -> tuple[SpellcraftState, list[Event[EventKind]]]:
    check(rules, players)
    size = rules.amounts["hand"]
    cards = shuffled([card for card in elements(rules) for _ in range(rules.copies[card])], seed, 0)
    hands = [sorted(cards[seat * size : (seat + 1) * size]) for seat in range(players)]
    hp, deck = [starting_hp(rules, seat) for seat in range(players)], cards[players * size :]
    state = SpellcraftState(
        rules,
        seed,
        players,
        hands=hands,
        deck=deck,
        discard=[],
        hp=hp,
        raised=[()] * players,
        cracks=[0] * players,
        cosmic_deck=[],
    )
    return state, [Event("turn", 0, amount=1)]


def set_up(rules: Rules, given: Mapping[str, object], seed: int) -> SpellcraftState:
    aliases = rules.card_file.aliases
    position = _Position.read(given, Vocabulary("element card", elements(rules), aliases))
    event_names = Vocabulary("event", events(rules), aliases)
    players = len(position.hands)
    full = [starting_hp(rules, seat) for seat in range(players)]
    check(rules, players)
    hp = _one_a_seat("hp", position.hp, full)
    living = tuple(seat for seat in range(players) if hp[seat])
    event = None if position.event is None else read_cards("event", [position.event], event_names)[0]
    if event and position.cosmic_count:
        raise BadPosition("position.cosmic_count: the count stays at 0 while an event is on.")
    for seat, most in enumerate(full):
        if rules.house["heal_cap"] and hp[seat] > most:
            raise BadPosition(f"position.hp: with heal_cap, seat {seat} has no more than {most}.")
    if len(living) < 2:
        raise BadPosition("position.hp: with fewer than two seats alive, the game would be over.")
    if position.turn not in living:
        raise BadPosition(f"position.turn: seat {position.turn} is out, so it cannot be on turn.")
    return SpellcraftState(
        rules,
        seed,
        players,
        hands=[sorted(hand) for hand in position.hands],
        deck=position.deck[::-1],
        discard=sorted(position.discard),
        hp=hp,
        raised=[(Shield("earth"),) * n for n in _one_a_seat("shields", position.shields, [0] * players)],
        cracks=[0] * players,
        cosmic_deck=read_cards("cosmic_deck", position.cosmic_deck, event_names)[::-1],
        out=tuple(seat for seat in range(players) if not hp[seat]),
        cosmic_count=position.cosmic_count,
        event=event,
        event_seats=living if event else (),
        turn=position.turn,
    )


def _one_a_seat(field: str, given: list[int] | None, default: list[int]) -> list[int]:
    if given is None:
        return default
    if len(given) != len(default):
        raise BadPosition(f"position.{field}: give one number for each of the {len(default)} seats.")
    return given

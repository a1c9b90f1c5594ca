"""The start of a game: from a seed, or from a position."""

from collections.abc import Mapping

from engine.core.events import Event
from engine.core.game import BadPosition
from engine.games.cyclemental.rules.pieces import QI, EventKind
from engine.games.cyclemental.rules.ruleset import ruleset
from engine.games.cyclemental.rules.state import CyclementalState
from engine.games.cyclemental.rules.verbs import ask, shuffle
from engine.games.shared.position import Counts, Position
from engine.games.shared.shuffle import shuffled
from engine.language import tr
from engine.rules.resolved import BadRules, Rules


class _Position(Position):
    frozen: Counts = []  # noqa: RUF012 (pydantic copies defaults)
    quicksand: Counts = []  # noqa: RUF012


def check(rules: Rules, players: int) -> None:
    qi = ruleset(rules).qi_in_play(players)
    cards, needed = sum(rules.copies.values()) - rules.copies[QI], players * rules.house["hand_size"]
    needed += sum(rules.head_start[:players])
    if cards < needed:
        raise BadRules(
            tr(
                "Dealing to {players} players takes {needed} cards beside Qi; the deck has {n}.",
                players=players,
                needed=needed,
                n=cards,
            )
        )
    if not any(rules.copies[card] for card in ruleset(rules).element):
        raise BadRules(tr("The deck needs at least one creature."))
    if qi < players:
        raise BadRules(
            tr("Each of {players} players starts with a Qi, but only {n} are in play.", players=players, n=qi)
        )
    if qi < rules.house["qi_to_win"]:
        raise BadRules(
            tr(
                "It takes {needed} Qi to win, but only {n} are in play.",
                needed=rules.house["qi_to_win"],
                n=qi,
            )
        )


def deal(rules: Rules, players: int, seed: int) -> tuple[CyclementalState, list[Event[EventKind]]]:
    check(rules, players)
    size, compiled = rules.house["hand_size"], ruleset(rules)
    cards = shuffled(compiled.deck, seed, 0)
    hands, rest = [cards[seat * size : (seat + 1) * size] for seat in range(players)], cards[players * size :]
    for seat, hand in enumerate(hands):
        for _ in range(rules.start_bonus(seat)):
            hand.append(rest.pop())
        hand.sort()
    state = CyclementalState(compiled, seed, players, hands, [1] * players, [], [], [0] * players)
    state.deck = shuffle(state, rest + [QI] * (compiled.qi_in_play(players) - players))
    ask(state, "turn", (0,))
    return state, [Event("turn", 0, amount=1)]


def set_up(rules: Rules, given: Mapping[str, object], seed: int) -> CyclementalState:
    position = _Position.read(given, rules.card_file.card_names)
    position.check_seats("frozen", position.frozen)
    position.check_seats("quicksand", position.quicksand)
    if QI in position.discard:
        raise BadPosition("position.discard: Qi is never discarded.")
    players = len(position.hands)
    check(rules, players)
    state = CyclementalState(
        ruleset(rules),
        seed,
        players,
        hands=[sorted(card for card in hand if card != QI) for hand in position.hands],
        qi=[hand.count(QI) for hand in position.hands],
        deck=position.deck[::-1],
        discard=sorted(position.discard),
        freezes_cast=[0] * players,
        frozen=frozenset(position.frozen),
        quicksand=frozenset(position.quicksand),
        turn=position.turn,
    )
    ask(state, "turn", (state.turn,))
    return state

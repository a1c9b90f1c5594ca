"""Whole games of Cyclémental that fit what one seat has seen."""

from collections.abc import Callable
from random import Random

from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.ai.memory import Sighting, recall
from engine.games.cyclemental.ai.tells import unlikely_cards
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.state import CyclementalState
from engine.games.cyclemental.rules.steps import larger_hands
from engine.games.cyclemental.rules.view import CyclementalView
from engine.games.shared.unseen import unseen

_REDRAWS = 6


def imagine(view: CyclementalView) -> Callable[[Random], CyclementalState]:
    assert view.seat is not None
    me, ruleset, sizes = view.seat, view.ruleset, view.hand_sizes
    memory = recall(view)
    looking = view.choice is not None and view.choice.source == "deck"
    placed = memory.placed if looking else 0
    top = memory.top or (list(view.options) if looking else [QI] * view.qi_on_top)

    known: list[list[str]] = [[] for _ in sizes]
    known[me] += view.hand
    doubtful = []
    for sighting in memory.sightings:
        if len(sighting.holders) == 1:
            known[min(sighting.holders)].append(sighting.card)
        else:
            doubtful.append(sighting)

    seen = [*view.hand, *view.discard, *top, *(card for play in view.chain for card in play.cards)]
    seen += [sighting.card for sighting in memory.sightings]
    buried = view.deck_size - len(top)
    qi = _buried_qi(view, top)
    needed = sum(sizes) - sum(map(len, known)) + buried - qi - len(doubtful)
    pool = unseen({**ruleset.copies, QI: 0}, seen, needed)
    unlikely = unlikely_cards(view)
    template = _template(view, known, looking, placed)

    def deal(rng: Random) -> CyclementalState:
        state = template.clone()
        state.seed = rng.getrandbits(64)
        _place(doubtful, state.hands, sizes, rng)
        cards = sorted(pool, key=lambda _: rng.random())
        for hand, size, lacks in zip(state.hands, sizes, unlikely, strict=True):
            for lacked in lacks[: size - len(hand)]:
                hand.append(_likely(cards, lacked, rng))
            hand.sort()
        state.deck = deck = cards[: buried - qi]
        for _ in range(qi):
            deck.insert(rng.randrange(len(deck) + bool(top)), QI)
        deck += reversed(top)
        if len(view.asked) > 1 and view.phase == "choice":
            _share_gravity(state)
        return state

    return deal


def _likely(cards: list[str], lacked: frozenset[str], rng: Random) -> str:
    """Take one of the cards at random, drawing a few times more to avoid those thought lacking."""
    for _ in range(_REDRAWS):
        index = rng.randrange(len(cards))
        if cards[index] not in lacked:
            break
    return cards.pop(index)


def _buried_qi(view: CyclementalView, top: list[str]) -> int:
    """How many Qi lie beneath the known top of the deck."""
    buried = view.deck_size - len(top)
    qi = view.ruleset.qi_in_play(view.players) - sum(view.qi) - top.count(QI)
    if qi <= 0 or not buried:
        return 0
    located = sum(view.hand_sizes) + len(view.discard) + sum(len(play.cards) for play in view.chain)
    others = max(card_worth(view.ruleset).total - located - len(top) + top.count(QI), 0)
    # In a dealt game the share is all of them; a record's position may leave most of the deck out.
    share = min(qi, round(qi * buried / (qi + others)))
    # A Qi on top would show.
    return share if top else min(share, buried - 1)


def _template(view: CyclementalView, hands: list[list[str]], looking: bool, placed: int) -> CyclementalState:
    """Everything but the hidden cards. Who has passed is secret, so it assumes that nobody has."""
    assert view.seat is not None
    return CyclementalState(
        view.ruleset,
        seed=0,
        players=view.players,
        hands=hands,
        qi=list(view.qi),
        deck=[],
        discard=list(view.discard),
        freezes_cast=[view.freezes_cast * (seat == view.seat) for seat in range(view.players)],
        frozen=view.frozen,
        quicksand=view.quicksand,
        turn=view.turn,
        turns=view.turns,
        attacks=view.attacks,
        combo_made=view.combo_made,
        casts=view.casts,
        acted=view.acted,
        last_call=view.last_call,
        chain=view.chain,
        pending=view.pending,
        marks=view.marks,
        phase=view.phase,
        question=view.question,
        asked=view.asked,
        waiting=view.asked,
        choice=view.choice,
        owed={view.seat: view.owed} if view.owed else {},
        looking=len(view.options) if looking else 0,
        placed=placed,
    )


def _place(sightings: list[Sighting], hands: list[list[str]], sizes: tuple[int, ...], rng: Random) -> None:
    """Put each card in one of the hands that may hold it, moving earlier ones where that makes room."""
    assigned: list[list[Sighting]] = [[] for _ in hands]

    def assign(sighting: Sighting, tried: set[int]) -> bool:
        seats = sorted(sighting.holders - tried)
        if room := [
            seat for seat in seats for _ in range(sizes[seat] - len(hands[seat]) - len(assigned[seat]))
        ]:
            assigned[rng.choice(room)].append(sighting)
            return True
        tried.update(seats)
        for seat in seats:
            for index, earlier in enumerate(assigned[seat]):
                if assign(earlier, tried):
                    assigned[seat][index] = sighting
                    return True
        return False

    for sighting in sightings:
        assign(sighting, set())
    for hand, found in zip(hands, assigned, strict=True):
        hand += [sighting.card for sighting in found]


def _share_gravity(state: CyclementalState) -> None:
    """What the others still owe to a Gravity follows from the sizes of their hands."""
    extra = larger_hands(state, state.chain[-1].player)
    state.owed = {seat: extra[seat] for seat in state.asked if seat in extra and state.hands[seat]}
    state.waiting = tuple(state.owed)

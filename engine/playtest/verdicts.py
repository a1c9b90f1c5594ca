"""The verdict on an invented card: too strong, too weak, or within the range of the printed cards.

The lab first finds the best way to play the card. Then, on fresh deals, it pairs the card with one printed
card after another, until it has met one that is as strong and one that is as weak.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from engine.games import GAMES
from engine.playtest.contests import Contest, Outcome
from engine.playtest.pairs import Pair, Pairing, Side, Way
from engine.playtest.pool import Workers
from engine.playtest.variants import Variant
from engine.records import write_record
from engine.rules.resolved import Rules

Call = Literal["too strong", "too weak", "within range", "needs more games", "cannot be judged"]

_WAYS: tuple[Way, ...] = ("usual", "at-once", "saved")
_ROUND, _BATCH = 100, 10  # deals
_DEALS_FOR_A_WAY = 300
# A way that plays a combo for fewer of the seats that start with its price is no way of playing it.
_LEAST_PLAY_RATE = 0.05
# So many of the strongest printed cards are also tried in the way that suits the new one.
_TRIED_ALIKE = 2


@dataclass(frozen=True)
class Score:
    """The result of one contest. `ours` and `theirs` are a seat's win rates, or for an event, turns."""

    way: Way
    against: str  # a printed card's name; empty where a combo was compared with not playing it
    their_way: Way
    ours: float
    theirs: float
    margin: float  # of the gap between them
    games: int
    plays_it: bool  # False for a way that almost never plays a combo, which is then not judged by it


@dataclass(frozen=True)
class Example:
    """A game that the card changed. The same deal without it went the other way, or took another length."""

    record: dict[str, Any]
    against: str
    seat: int | None  # that played it; None for an event
    turn: int  # on which it was played; for an event, the game's last
    won: bool


@dataclass(frozen=True)
class Verdict:
    card: str
    name: str
    kind: str
    call: Call
    way: Way = "usual"  # the best, by which it was judged
    ways: list[Score] = field(default_factory=list)
    evidence: list[Score] = field(default_factory=list)  # the contests that settled the call
    games: int = 0
    games_option: int = 0  # if it needs more games: the --games that would settle it
    more_games: int = 0  # and about how many more games that is
    example: Example | None = None


class _Limit(NamedTuple):
    """How a card stands to one end of the printed range, and the contest that shows it best."""

    outcome: Outcome
    contest: Contest


@dataclass
class Judge:
    """Gives the verdicts on the invented cards of one set of rules. `Plan` makes one for each set."""

    rules: Rules
    variant: Variant  # the figures of ordinary games, which suggest the order in which to try printed cards
    seed: int
    workers: Workers
    progress: Callable[[int], object]
    _contests: list[Contest] = field(default_factory=list)  # of the card being judged

    def verdict(self, card: str) -> Verdict:
        entry = self.rules.card_file.entries[card]
        verdict = partial(Verdict, card, entry.name, entry.kind)
        printed = self._printed_like(entry.kind)
        if not printed or not self._is_in_play(card):
            return verdict("cannot be judged")
        self._contests = []
        ways = [] if entry.kind == "event" else self._try_ways(card, printed[len(printed) // 2])
        ours = Side(card, _best_way(ways))
        call, limits = self._place(ours, printed)
        unclear = [
            limit.contest for limit in limits if call == "needs more games" and limit.outcome == "unclear"
        ]
        needed = max((_rounded_up(contest.deals_needed) for contest in unclear), default=0)
        return verdict(
            call,
            ours.way,
            [self._score(contest) for contest in ways],
            [self._score(limit.contest) for limit in limits],
            games=2 * sum(len(contest.pairs) for contest in self._contests),
            games_option=needed,
            more_games=sum(_rounded_up(2 * (needed - len(contest.pairs))) for contest in unclear),
            example=self._example(helped=call != "too weak"),
        )

    def _is_in_play(self, key: str) -> bool:
        return bool(self.rules.copies.get(key, 1)) and key not in GAMES[self.rules.game].unplayable(
            self.rules
        )

    def _printed_like(self, kind: str) -> list[str]:
        """The printed combos, events or dealt cards, with those that look strongest first."""

        def family(kind: str) -> str:
            return kind if kind in ("combo", "event", "qi") else "card"

        def promise(key: str) -> float:
            card = self.variant.cards.get(key)
            figure = card and (card.by["computer"].played if kind == "combo" else card.win_rate_when_dealt)
            return figure.value if figure else 0

        entries = self.rules.card_file.entries
        alike = (
            key for key, each in entries.items() if not each.invented and family(each.kind) == family(kind)
        )
        return sorted(filter(self._is_in_play, alike), key=promise, reverse=True)

    def _try_ways(self, card: str, ordinary_card: str) -> list[Contest]:
        is_combo = card in self.rules.card_file.combos
        theirs = Side(card, "never") if is_combo else Side(ordinary_card)
        contests = [self._contest(Side(card, way), theirs) for way in _WAYS]
        for contest in contests:
            # These deals have negative numbers, so that the luck which favours a way is not used again.
            self._play(contest, range(-min(self.variant.games, _DEALS_FOR_A_WAY), 0))
        return contests

    def _place(self, ours: Side, printed: list[str]) -> tuple[Call, list[_Limit]]:
        entries = self.rules.card_file.entries
        kind = entries[ours.card].kind
        stronger = [Side(key) for key in printed]
        if ours.way != "usual":
            stronger += [Side(key, ours.way) for key in printed[:_TRIED_ALIKE]]
        top = self._limit(ours, stronger, 1)
        if top.outcome == "beyond":
            return "too strong", [top]
        if kind == "combo":
            # Nobody has to play a combo, so it cannot do worse than a printed one that is rarely played.
            weaker = [Side(ours.card, "never")]
        else:
            # A Double, Blocker or Striker is its element's plain creature with something more.
            plain = [key for key in printed if entries[key].element not in set(printed) - {key}]
            weaker = [Side(key) for key in reversed(plain)]
        bottom = self._limit(ours, weaker, -1)
        if bottom.outcome == "beyond":
            # An event is too strong if it changes the game's length too much in either direction.
            return "too strong" if kind == "event" else "too weak", [bottom]
        is_clear = top.outcome == bottom.outcome == "within"
        return "within range" if is_clear else "needs more games", [top, bottom]

    def _limit(self, ours: Side, others: Iterable[Side], sign: int) -> _Limit:
        """Whether the card lies beyond every one of the others: above for a `sign` of 1, below for -1."""
        limits = []
        for theirs in others:
            contest = self._contest(ours, theirs)
            for first in range(0, self.variant.games, _ROUND):
                self._play(contest, range(first, min(first + _ROUND, self.variant.games)))
                if contest.outcome(sign) != "unclear":
                    break
            limits.append(_Limit(contest.outcome(sign), contest))
            if limits[-1].outcome == "within":
                return limits[-1]
            if limits[-1].outcome == "unclear" and sign * contest.gap <= 0:
                # Too few games are allowed. The other cards would be no clearer.
                return limits[-1]
        return min(limits, key=lambda limit: (limit.outcome == "beyond", sign * limit.contest.gap))

    def _contest(self, ours: Side, theirs: Side) -> Contest:
        deals_price = theirs.way == "never"
        contest = Contest(Pairing(self.rules, self.variant.players, self.seed, ours, theirs, deals_price))
        self._contests.append(contest)
        return contest

    def _play(self, contest: Contest, deals: range) -> None:
        batches = (deals[first : first + _BATCH] for first in range(0, len(deals), _BATCH))
        for pairs in self.workers.run(partial(_play_pairs, contest.pairing), batches):
            contest.pairs += pairs
            self.progress(2 * len(pairs))
        contest.pairs.sort()

    def _against(self, pairing: Pairing) -> str:
        return "" if pairing.deals_price else self.rules.card_file.entries[pairing.theirs.card].name

    def _score(self, contest: Contest) -> Score:
        pairing = contest.pairing
        sides = pairing.ours.way, self._against(pairing), pairing.theirs.way
        return Score(
            *sides, contest.ours, contest.theirs, contest.margin, 2 * len(contest.pairs), _plays_it(contest)
        )

    def _example(self, helped: bool) -> Example | None:
        """For choice, a game of the best way in which the card helped its player, or else hurt them."""
        found = [(contest.pairing, pair) for contest in reversed(self._contests) for pair in contest.pairs]
        if found[0][0].kind == "event":
            pairing, pair = max(found, key=lambda each: abs(each[1].ours - each[1].theirs))
        else:
            turned = [each for each in found if each[1].turned_for is not None]
            if not turned:
                return None
            pairing, pair = max(
                turned, key=lambda each: (each[1].ours - each[1].theirs) * (1 if helped else -1)
            )
        seat = pair.turned_for
        game = pairing.play(pair.deal, (seat or 0) % 2)
        turn = game.turns if seat is None else game.first_plays[seat]
        record = json.loads(write_record(game.record))
        return Example(record, self._against(pairing), seat, turn, seat is not None and game.winner == seat)


def _play_pairs(pairing: Pairing, deals: Sequence[int]) -> list[Pair]:
    return [pairing.pair(deal) for deal in deals]


def _plays_it(contest: Contest) -> bool:
    return not contest.pairing.deals_price or contest.play_rate >= _LEAST_PLAY_RATE


def _best_way(contests: Sequence[Contest]) -> Way:
    real = list(filter(_plays_it, contests))
    return max(real, key=lambda contest: contest.gap).pairing.ours.way if real else "usual"


def _rounded_up(number: int) -> int:
    return max(_ROUND, -(-number // _ROUND) * _ROUND)

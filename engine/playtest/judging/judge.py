"""Judges an invented card: too strong, too weak, or within the range of the printed cards.

Every card is measured by its lead over one ordinary card, in paired games. The lab first finds the best way
to play the new card. Then, on fresh deals, it sets that lead against one printed card's after another,
until it has met one that is as strong and one that is as weak.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from engine.games import GAMES
from engine.playtest.figures.variants import Variant
from engine.playtest.judging.contests import Contest, Outcome, PairedGames, Series
from engine.playtest.judging.pairs import Pairing, Side, Way
from engine.playtest.judging.verdicts import Call, Evidence, Example, Lead, Verdict
from engine.records import write_record
from engine.rules.resolved import Rules, resolve
from engine.rules_files import player_counts

_WAYS: tuple[Way, ...] = ("usual", "at-once", "saved")
_FIRST_ROUND = 50  # deals. Each later round adds half as many as there have been
_DEALS_FOR_A_WAY = 250
# For each of the playtest's ordinary games, so many deals may go to one series, and to a whole verdict.
_SERIES_DEALS, _VERDICT_DEALS = 2, 10
# A way that plays a combo for fewer of the seats that start with its price is no way of playing it.
_LEAST_PLAY_RATE = 0.05
# So many of the strongest printed cards are also tried in the way that suits the new one.
_TRIED_ALIKE = 2


class _Limit(NamedTuple):
    """How a card stands to one end of the printed range, and the contest that shows it best."""

    contest: Contest
    sign: int  # 1 for the top of the range, -1 for the bottom

    @property
    def outcome(self) -> Outcome:
        return self.contest.outcome(self.sign)


class Judge:
    """Gives the verdict on one invented card. `Plan` makes one for each.

    The figures of the rules' ordinary games, in `variant`, suggest the order in which to try printed cards.
    """

    def __init__(self, rules: Rules, card: str, variant: Variant, seed: int, games: PairedGames) -> None:
        self._rules, self._card, self._variant, self._seed, self._games = rules, card, variant, seed, games
        self._entry = rules.card_file.entries[card]
        self._deals: dict[Pairing, int] = {}  # how many each series of this verdict has needed
        self._printed_rules = _without_new_cards(rules, variant.players)
        self._printed = sorted(_printed_like(rules, self._entry.kind), key=self._promise, reverse=True)

    def verdict(self) -> Verdict:
        verdict = Verdict(self._card, self._entry.name, self._entry.kind, "cannot be judged")
        if not self._printed or not _is_in_play(self._rules, self._card):
            return verdict
        ways = self._try_ways()
        way = ways[0].pairing.ours.way if ways else "usual"
        new = self._pairing(Side(self._card, way))
        call, limits = self._place(new)
        # The second end of the range may have added deals. Both ends are judged on all of them.
        while len({len(limit.contest.new.pairs) for limit in limits if limit.contest.new.pairing == new}) > 1:
            call, limits = self._place(new)
        unclear = [limit for limit in limits if limit.outcome == "unclear"]
        at_least = 2 * _SERIES_DEALS * self._variant.games  # twice what this run allowed
        needed = max((max(at_least, limit.contest.deals_needed(limit.sign)) for limit in unclear), default=0)
        played = {each.pairing: len(each.pairs) for limit in unclear for each in limit.contest.series}
        return replace(
            verdict,
            call=call,
            ordinary="" if self._entry.kind == "combo" else self._name(self._ordinary),
            way=way,
            ways=[self._lead(series) for series in ways],
            evidence=[self._evidence(limit.contest) for limit in limits],
            games_option=_rounded_up(needed / _SERIES_DEALS),
            more_games=_rounded_up(2 * sum(max(0, needed - deals) for deals in played.values())),
            example=_example([*(limit.contest.new for limit in limits), *ways], helped=call != "too weak"),
        )

    def _promise(self, key: str) -> float:
        card = self._variant.cards.get(key)
        is_combo = self._entry.kind == "combo"
        figure = card and (card.by["computer"].played if is_combo else card.win_rate_when_dealt)
        return figure.value if figure else 0

    @property
    def _ordinary(self) -> str:
        """The printed card of its family with most copies: plain Fire, in both standard decks."""
        return max(_printed_like(self._rules, self._entry.kind), key=self._rules.copies.__getitem__)

    def _pairing(self, side: Side) -> Pairing:
        rules = self._rules if side.card == self._card else self._printed_rules
        opposite = Side(side.card, "never") if self._entry.kind == "combo" else Side(self._ordinary)
        return Pairing(rules, self._variant.players, str(self._seed), side, opposite)

    def _try_ways(self) -> list[Series]:
        """The ways that really play the card, best first."""
        if self._entry.kind == "event":
            return []
        is_combo, deals, tried = self._entry.kind == "combo", min(self._variant.games, _DEALS_FOR_A_WAY), []
        for way in _WAYS:
            # On deals of their own, so that the luck which favours a way is not counted again in its verdict.
            pairing = replace(self._pairing(Side(self._card, way)), seed=f"{self._seed} ways")
            series = self._games.series(replace(pairing, deals_price=is_combo), deals)
            if not is_combo or series.play_rate >= _LEAST_PLAY_RATE:
                tried.append(series)
        return sorted(tried, key=lambda series: series.lead, reverse=True)

    def _place(self, new: Pairing) -> tuple[Call, list[_Limit]]:
        strongest_first = [Side(key) for key in self._printed]
        if new.ours.way != "usual":
            strongest_first += [Side(key, new.ours.way) for key in self._printed[:_TRIED_ALIKE]]
        top = self._limit(new, strongest_first, 1)
        if top.outcome == "beyond":
            return "too strong", [top]
        if self._entry.kind == "combo":
            # Nobody has to play a combo, so it never does worse than a printed one that is rarely played.
            # It is too weak if even those who can afford it had better not.
            bottom = self._limit(replace(new, deals_price=True), [None], -1)
        else:
            bottom = self._limit(
                new, [Side(key) for key in reversed(self._printed) if self._is_plain(key)], -1
            )
        if bottom.outcome == "beyond":
            # An event is too strong if it changes the game's length too much in either direction.
            return "too strong" if self._entry.kind == "event" else "too weak", [bottom]
        is_clear = top.outcome == bottom.outcome == "within"
        return "within range" if is_clear else "needs more games", [top, bottom]

    def _is_plain(self, key: str) -> bool:
        """A Double, Blocker or Striker is its element's plain creature and more, so it is not the weakest."""
        element = self._rules.card_file.entries[key].element
        return element == key or element not in self._printed

    def _limit(self, new: Pairing, printed: Iterable[Side | None], sign: int) -> _Limit:
        """Whether the card lies beyond every one of those: above for a `sign` of 1, below for -1."""
        limits = []
        for side in printed:
            contest = self._contest(new, side and self._pairing(side), sign)
            limits.append(limit := _Limit(contest, sign))
            # If it is unclear although the new card is not even ahead, the other cards would be no clearer.
            if limit.outcome == "within" or (limit.outcome == "unclear" and sign * contest.gap <= 0):
                return limit
        return min(limits, key=lambda limit: (limit.outcome == "beyond", sign * limit.contest.gap))

    def _contest(self, new: Pairing, printed: Pairing | None, sign: int) -> Contest:
        """Played in rounds, until it is clear or has had all the deals that --games allows."""
        most = _SERIES_DEALS * self._variant.games
        deals = min(_FIRST_ROUND, most)
        while True:
            contest = Contest(self._series(new, deals), self._series(printed, deals) if printed else None)
            is_spent = sum(self._deals.values()) >= _VERDICT_DEALS * self._variant.games
            if is_spent or deals == most or contest.outcome(sign) != "unclear":
                return contest
            deals = min(deals * 3 // 2, most)

    def _series(self, pairing: Pairing, deals: int) -> Series:
        self._deals[pairing] = max(deals, self._deals.get(pairing, 0))
        return self._games.series(pairing, deals)

    def _name(self, key: str) -> str:
        return self._rules.card_file.entries[key].name

    def _lead(self, series: Series) -> Lead:
        card, way = series.pairing.ours
        return Lead(self._name(card), way, series.lead, len(series.pairs))

    def _evidence(self, contest: Contest) -> Evidence:
        printed = self._lead(contest.printed) if contest.printed else None
        return Evidence(self._lead(contest.new), printed, contest.margin)


def _is_in_play(rules: Rules, key: str) -> bool:
    return bool(rules.copies.get(key, 1)) and key not in GAMES[rules.game].unplayable(rules)


def _printed_like(rules: Rules, kind: str) -> list[str]:
    """The printed combos, the printed events, or the printed cards that can be dealt."""

    def family(kind: str) -> str:
        return kind if kind in ("combo", "event", "qi") else "card"

    return [
        key
        for key, entry in rules.card_file.entries.items()
        if not entry.invented and family(entry.kind) == family(kind) and _is_in_play(rules, key)
    ]


def _without_new_cards(rules: Rules, players: int) -> Rules:
    """The rules under which printed cards are measured, unless the deck cannot do without its new ones."""
    printed = resolve(rules.game, {name: value for name, value in rules.changes().items() if name != "new"})
    return printed if players in player_counts(printed) else rules


def _example(series: Sequence[Series], helped: bool) -> Example | None:
    """A game in which the card helped its player or, if it is weak, hurt them."""
    found = [(each.pairing, pair) for each in series for pair in each.pairs]
    if found[0][0].kind == "event":
        pairing, pair = max(found, key=lambda each: abs(each[1].ours - each[1].theirs))
    elif turned := [each for each in found if each[1].turned_for is not None]:
        pairing, pair = (max if helped else min)(turned, key=lambda each: each[1].ours - each[1].theirs)
    else:
        return None
    seat = pair.turned_for
    game = pairing.play(pair.deal, (seat or 0) % 2)
    turn = game.turns if seat is None else game.first_plays[seat]
    return Example(
        json.loads(write_record(game.record)), seat, turn, seat is not None and game.winner == seat
    )


def _rounded_up(number: float) -> int:
    return ceil(number / 100) * 100

"""Runs a playtest on computer games or on real ones, and gathers its report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import cycle, islice
from typing import Any

from data.errors import Refusal
from engine.core.game import Game
from engine.core.tally import Tally
from engine.language import listed
from engine.playtest.changes import sweep_verdicts, sweep_win_rates, what_a_sweep_changes, what_changed
from engine.playtest.counting.matches import Match, Strength, play_matches
from engine.playtest.counting.pool import start_workers
from engine.playtest.counting.real_games import HOLDERS, Grouping, RealGames
from engine.playtest.figures.comparisons import Comparison, compare
from engine.playtest.figures.english import counted
from engine.playtest.figures.estimates import Estimate
from engine.playtest.figures.findings import Finding, findings
from engine.playtest.figures.rule_changes import differences, new_cards
from engine.playtest.figures.variants import Card, Rate, Variant, even_share, judged, summarise
from engine.playtest.judging.contests import PairedGames
from engine.playtest.judging.judge import Judge
from engine.playtest.judging.verdicts import Verdict, verdict_finding
from engine.playtest.sweeps import Sweep
from engine.rules.resolved import BadRules, Rules
from engine.rules_files import Preset, named_rules

SIDE_GAMES = 300

_FEW_GAMES = 100  # so many quick games are over before a second process has started
_SIDE_LEVEL: Strength = "normal"
_SIDE_RIVALS: tuple[Strength, ...] = ("easy", "random")


@dataclass(frozen=True)
class Report:
    """The outcome of a playtest. The terminal's summary, the web page and the JSON are all made from it."""

    game: Game
    variants: list[Variant]
    rules: list[Rules]  # each variant's
    verdicts: list[list[Verdict]]  # on each variant's invented cards
    comparisons: list[Comparison]
    lineup: tuple[str, ...] = ()  # the computers' levels; none for real games
    seed: int | None = None
    skipped: Mapping[str, int] = field(default_factory=dict)
    sweep: Sweep | None = None  # if the variants are its values

    @property
    def total_games(self) -> int:
        return sum(variant.games for variant in self.variants)

    def findings(self, variant: Variant) -> list[Finding]:
        return findings(self.game, variant)

    def rule_changes(self, comparison: Comparison) -> list[str]:
        return list(differences(self.rules[comparison.baseline], self.rules[comparison.variant]))

    def what_differs(self) -> list[Finding]:
        """How each compared set of rules differs from its baseline, before any game is played."""
        return [
            Finding(
                "rules",
                f"{self.variants[each.variant].name} differs from {self.variants[each.baseline].name}:",
                "",
                tuple(lines),
            )
            for each in self.comparisons
            if (lines := self.rule_changes(each))
        ]

    def judged_cards(self) -> list[tuple[Verdict, Finding]]:
        """Every verdict with its sentences, which name the rules if more than one set has a verdict."""
        is_several = sum(map(bool, self.verdicts)) > 1
        return [
            (verdict, verdict_finding(verdict, variant.name * is_several))
            for variant, verdicts in zip(self.variants, self.verdicts, strict=True)
            for verdict in verdicts
        ]

    def changes(self) -> list[Finding]:
        return [what_changed(comparison, self.variants) for comparison in self.comparisons]

    def swept_verdicts(self) -> list[Verdict]:
        """One for each value, if the sweep is of an invented card's number."""
        return [verdict for verdicts in self.verdicts for verdict in verdicts] if self.sweep else []

    def sweep_findings(self) -> list[Finding]:
        if not self.sweep:
            return []
        found = list(what_a_sweep_changes(self.variants, self.comparisons))
        card, worths = self.swept_card()
        if verdicts := self.swept_verdicts():
            return [sweep_verdicts(self.sweep, verdicts), *found]
        return [sweep_win_rates(self.sweep, card, worths), *found] if card else found

    def swept_card(self) -> tuple[Card | None, list[Estimate | None]]:
        """The card whose number was swept, if any game had it, and its win rate at each value."""
        cards = [each.cards.get((self.sweep and self.sweep.card) or "") for each in self.variants]
        rated = [card for card in cards if card and card.worth]
        best = max(rated, key=lambda card: bool(card.win_rate_when_dealt), default=None)
        return best, [card.worth_like(best) if card and best else None for card in cards]

    def as_json(self) -> dict[str, Any]:
        variants = [
            _headline(variant)
            | asdict(variant)
            | {"findings": list(map(asdict, self.findings(variant)))}
            | {"verdicts": [asdict(each) | {"finding": asdict(verdict_finding(each))} for each in verdicts]}
            for variant, verdicts in zip(self.variants, self.verdicts, strict=True)
        ]
        return {
            "game": self.game.name,
            "source": "computers" if self.lineup else "records",
            "lineup": self.lineup,
            "seed": self.seed,
            **_headline(self.variants[0]),
            "total_games": self.total_games,
            "skipped": dict(self.skipped),
            "sweep": self.sweep
            and asdict(self.sweep) | {"findings": list(map(asdict, self.sweep_findings()))},
            "variants": variants,
            "comparisons": [
                asdict(comparison)
                | {"rule_changes": self.rule_changes(comparison), "finding": asdict(finding)}
                for comparison, finding in zip(self.comparisons, self.changes(), strict=True)
            ],
        }


def _headline(variant: Variant) -> dict[str, Any]:
    return {
        "players": variant.players,
        "games": variant.games,
        "median_turns": variant.spreads["turns"].median.value,
        "seat_win_rate": [rate.value for rate in variant.seats],
        "level_win_rate": {level: rate.value for level, rate in variant.levels.items()},
    }


class Plan:
    """The computer games of one playtest, checked before any is played.

    Each set of rules gets a match, and a verdict on each card that it invents. With only one level at the
    table, side matches against weaker computers measure how much skill counts.
    """

    def __init__(
        self,
        game: Game,
        presets: Sequence[Preset],
        players: int,
        levels: Sequence[Strength],
        games: int,
        seed: int,
        sweep: Sweep | None = None,
    ) -> None:
        if len(levels) > players:
            raise Refusal(f"There are {len(levels)} levels for {players} seats. Give at most one a seat.")
        for preset in presets:
            try:
                game.check(preset.rules, players)
            except BadRules as refusal:
                raise BadRules(f"{preset.name}: {refusal}") from None
        self._game, self._presets, self._players, self._seed = game, presets, players, seed
        self._sweep = sweep
        self._lineup = tuple(islice(cycle(levels), players))
        self._rivals = _SIDE_RIVALS if len(set(levels)) == 1 else ()
        self._matches = []
        for preset in presets:
            self._matches.append(Match(preset.rules, self._lineup, games, seed))
            self._matches += [
                Match(preset.rules, (_SIDE_LEVEL, *[rival] * (players - 1)), min(games, SIDE_GAMES), seed)
                for rival in self._rivals
            ]

    @property
    def games(self) -> int:
        """Without those for verdicts, whose number depends on how close the cards are."""
        return sum(match.games for match in self._matches)

    def play(self, jobs: int, progress: Callable[[int], object] = lambda games: None) -> Report:
        rule_sets = [preset.rules for preset in self._presets]
        is_slow = any(match.thinks for match in self._matches) or any(map(self._cards_to_judge, rule_sets))
        with start_workers(jobs if is_slow or self.games > _FEW_GAMES else 1) as workers:
            variants = self._summarise(play_matches(self._matches, workers, progress))
            paired = PairedGames(workers, progress)
            verdicts = [
                [
                    Judge(rules, card, variant, self._seed, paired).verdict()
                    for card in self._cards_to_judge(rules)
                ]
                for rules, variant in zip(rule_sets, variants, strict=True)
            ]
        comparisons = compare(variants)
        return Report(
            self._game,
            variants,
            rule_sets,
            verdicts,
            comparisons,
            self._lineup,
            self._seed,
            sweep=self._sweep,
        )

    def _cards_to_judge(self, rules: Rules) -> list[str]:
        """Every invented card or, in a sweep, only the one whose number is swept."""
        return [card for card in new_cards(rules) if not self._sweep or card == self._sweep.card]

    def _summarise(self, tallies: Sequence[Tally]) -> list[Variant]:
        """The tallies are in the order of the matches: each set's own, then its side matches."""
        in_turn, variants = iter(tallies), []
        for name, preset in zip(_told_apart([p.name for p in self._presets]), self._presets, strict=True):
            tally = next(in_turn)
            sides = judged({str(rival): self._side_match(rival, next(in_turn)) for rival in self._rivals})
            variants.append(
                summarise(self._game, name, preset.rules, self._players, tally, self._lineup, sides)
            )
        return variants

    def _side_match(self, rival: str, tally: Tally) -> Rate:
        label = f"{_SIDE_LEVEL} against {rival}"
        return Rate(label, tally.sums(("level", _SIDE_LEVEL)), even_share(tally, self._players))


def report_on(real_games: RealGames, presets: Sequence[Preset] = ()) -> Report:
    """The group with most games comes first, unless `presets` give the order, and the names, of rules."""
    if not real_games.groups:
        reasons = f" Left out: {left_out(real_games.skipped)}." if real_games.skipped else ""
        raise Refusal(
            f"There is no finished game of {real_games.game.card_file.title} to report on.{reasons}"
        )
    given = {preset.rules.unnamed: preset.name for preset in presets}
    groups = real_games.groups

    def place(key: Grouping) -> tuple[int, int, int, str, str]:
        first = list(given).index(key.rules.unnamed) if given else 0
        return first, -groups[key].tally.games, key.players, key.company, key.rules.text

    # Versions of one name are numbered as they were first played, which later games do not change.
    rule_sets = list(dict.fromkeys(key.rules for key in groups))
    plain = [rules.name or given.get(rules) or named_rules(rules).name for rules in rule_sets]
    names = dict(zip(rule_sets, _told_apart(plain), strict=True))
    mixed = len({key.players for key in groups}) > 1
    variants, in_order = [], sorted(groups, key=place)
    for key in in_order:
        name = ", ".join(filter(None, (names[key.rules], f"{key.players} players" * mixed, key.company)))
        variant = summarise(real_games.game, name, key.rules, key.players, groups[key].tally, HOLDERS, {})
        variants.append(replace(variant, company=key.company, feedback=groups[key].opinions))
    rules, skipped = [key.rules for key in in_order], dict(sorted(real_games.skipped.items()))
    return Report(
        real_games.game, variants, rules, [[] for _ in variants], compare(variants), skipped=skipped
    )


def left_out(skipped: Mapping[str, int]) -> str:
    return listed(f"{counted(games, 'record')} {reason}" for reason, games in skipped.items())


def _told_apart(names: Sequence[str]) -> list[str]:
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]

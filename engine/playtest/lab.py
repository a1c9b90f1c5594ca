"""Whole playtests: from computer games or from real ones, to one report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import cycle, islice
from typing import Any

from data.errors import Refusal
from engine.core.game import Game
from engine.core.tally import Tally
from engine.core.voice import listed
from engine.playtest.changes import what_a_sweep_shows, what_changed
from engine.playtest.comparisons import Comparison, compare
from engine.playtest.english import counted
from engine.playtest.estimates import Estimate
from engine.playtest.findings import Finding, findings
from engine.playtest.matches import Match, Strength, play_matches
from engine.playtest.real_games import HOLDERS, Grouping, RealGames
from engine.playtest.sweeps import Sweep
from engine.playtest.variants import Card, Rate, Variant, even_share, judged, summarise
from engine.rules.resolved import BadRules
from engine.rules_files import Preset, named_rules

SIDE_GAMES = 300

_SIDE_LEVEL: Strength = "normal"
_SIDE_RIVALS: tuple[Strength, ...] = ("easy", "random")


@dataclass(frozen=True)
class Report:
    game: Game
    variants: list[Variant]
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

    def changes(self) -> list[Finding]:
        return [what_changed(comparison, self.variants) for comparison in self.comparisons]

    def sweep_findings(self) -> list[Finding]:
        return what_a_sweep_shows(self.sweep, self.variants) if self.sweep else []

    def swept_card(self) -> tuple[Card | None, list[Estimate | None]]:
        """The card whose number was swept, if any game had it, and its win rate at each value."""
        cards = [each.cards.get((self.sweep and self.sweep.card) or "") for each in self.variants]
        rated = [card for card in cards if card and card.worth]
        best = max(rated, key=lambda card: bool(card.win_rate_when_dealt), default=None)
        return best, [card.worth_like(best) if card and best else None for card in cards]

    def as_json(self) -> dict[str, Any]:
        variants = [
            _headline(variant) | asdict(variant) | {"findings": list(map(asdict, self.findings(variant)))}
            for variant in self.variants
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
                asdict(comparison) | {"finding": asdict(finding)}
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
    """The computer games to play. With one level at the table, side matches measure skill."""

    def __init__(
        self,
        game: Game,
        presets: Sequence[Preset],
        players: int,
        levels: Sequence[Strength],
        games: int,
        seed: int,
    ) -> None:
        if len(levels) > players:
            raise Refusal(f"There are {len(levels)} levels for {players} seats. Give at most one a seat.")
        for preset in presets:
            try:
                game.check(preset.rules, players)
            except BadRules as refusal:
                raise BadRules(f"{preset.name}: {refusal}") from None
        self._game, self._presets, self._players, self._seed = game, presets, players, seed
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
        return sum(match.games for match in self._matches)

    def play(self, jobs: int, progress: Callable[[int], object] = lambda games: None) -> Report:
        tallies = iter(play_matches(self._matches, jobs, progress))
        variants = []
        for name, preset in zip(_told_apart([p.name for p in self._presets]), self._presets, strict=True):
            tally = next(tallies)
            sides = judged({str(rival): self._side_match(rival, next(tallies)) for rival in self._rivals})
            variants.append(
                summarise(self._game, name, preset.rules, self._players, tally, self._lineup, sides)
            )
        return Report(self._game, variants, compare(variants), self._lineup, self._seed)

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
    variants = []
    for key in sorted(groups, key=place):
        name = ", ".join(filter(None, (names[key.rules], f"{key.players} players" * mixed, key.company)))
        variant = summarise(real_games.game, name, key.rules, key.players, groups[key].tally, HOLDERS, {})
        variants.append(replace(variant, company=key.company, feedback=groups[key].opinions))
    return Report(
        real_games.game, variants, compare(variants), skipped=dict(sorted(real_games.skipped.items()))
    )


def left_out(skipped: Mapping[str, int]) -> str:
    return listed(f"{counted(games, 'record')} {reason}" for reason, games in skipped.items())


def _told_apart(names: Sequence[str]) -> list[str]:
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]

"""What `if`, `unless` and `who` mean on a step, in any game."""

from collections.abc import Iterable, Mapping

from engine.rules.entry import Step

# For "qi", "hand" or "hp", the number that each player who is still in has.
Counts = Mapping[str, Mapping[int, int]]

_CONDITIONS = {
    "fewest-qi": ("qi", min),
    "most-qi": ("qi", max),
    "smallest-hand": ("hand", min),
    "largest-hand": ("hand", max),
    "lowest-hp": ("hp", min),
    "highest-hp": ("hp", max),
}


def happens(step: Step, player: int, counts: Counts) -> bool:
    """Whether the step's conditions let it happen for the player of its card."""
    if step.when and not _holds(step.when, player, counts):
        return False
    return not (step.unless and _holds(step.unless, player, counts))


def _holds(condition: str, player: int, counts: Counts) -> bool:
    counted, extreme = _CONDITIONS[condition]
    return counts[counted][player] == extreme(counts[counted].values())


def group(step: Step, player: int, seats: Iterable[int]) -> list[int]:
    """The seats that a step with `who` applies to, in seat order."""
    return [seat for seat in seats if step.who == "everyone" or seat != player]

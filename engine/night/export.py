"""A night's results as CSV."""

import csv
import io
import re
import unicodedata

from engine.night import scoring
from engine.night.state import Match, Night
from engine.table.info import FORGOTTEN

_FOR_EACH_ROUND = ("table", "seat", "place", "points", "outcome")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[=+\-@'].*|[\d\s.,:/%$€£()e+-]*\d[\d\s.,:/%)]*|true|false", re.DOTALL | re.IGNORECASE
)


def results_csv(night: Night) -> bytes:
    """A row for each player, in the order of the standings."""
    titles = ["final" if each.is_final else f"round_{n}" for n, each in enumerate(night.rounds, 1)]
    file = io.StringIO()
    # Names are quoted whatever they hold, as some spreadsheets split on semicolons.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["rank", "name", "points", "wins", "opponents_average"]
        + [f"{title}_{column}" for title in titles for column in _FOR_EACH_ROUND]
        + ["dropped"]
    )
    for rank, score in enumerate(scoring.standings(night), 1):
        name = _as_text(night.players[score.player].name or FORGOTTEN)
        row: list[object] = [rank, name, _short(score.points), score.wins, _short(score.opposition)]
        for round_ in night.rounds:
            row += _game_of(score.player, round_.matches, round_.is_final)
        writer.writerow([*row, "yes" if night.was_dropped(score.player) else ""])
    return file.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read it as UTF-8


def _game_of(player: int, matches: list[Match], is_final: bool) -> list[object]:
    for table, match in enumerate(matches, 1):
        if player in match.seats and match.outcome:
            seat = match.seats.index(player)
            place, points = match.places[seat], "" if is_final else _short(scoring.points(match.places, seat))
            if place is None:
                return [table, seat + 1, "", points, "absent"]
            return [table, seat + 1, place + 1, points, match.outcome]
    return [""] * len(_FOR_EACH_ROUND)


def _short(number: float) -> float:
    return int(number) if number == int(number) else round(number, 2)


def _as_text(name: str) -> str:
    seen = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c)[0] != "C")
    return f"'{name}" if _NOT_TEXT.fullmatch(seen.strip()) else name

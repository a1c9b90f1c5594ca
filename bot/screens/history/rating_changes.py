"""The part of a game's result that says what it did to ratings."""

from bot.screens.components.names import escape, plain
from bot.screens.scene import Scene
from data.store.rankings import GameRatings
from engine.language import listed, marked, tr
from engine.table.info import TableInfo
from engine.table.results.outcome import is_absent
from engine.table.results.ratings import is_provisional, is_unearned, points, why_unrated

_UNRATED = {
    "rules": marked("Unrated: it was not played with the standard rules."),
    "computers": marked("Unrated: it began with a computer at the table."),
}


def rating_lines(scene: Scene, ratings: GameRatings) -> list[str]:
    info, changes = scene.info, ratings.changes
    if ratings.voided:
        return ["⚖️ " + tr("**Voided:** a moderator has taken this game out of the ratings.")]
    if info.night_id is not None and not changes:
        return [f"-# {tr('Unrated: it counts for the night’s points instead.')}"]
    if why := why_unrated(info):
        return [f"-# {tr(_UNRATED[why])}"]
    names = {
        seat.user_id: tr("{name} (left)", name=name) if is_absent(info, index) else name
        for index, (seat, name) in enumerate(zip(info.seats, scene.voice.names, strict=True))
    }
    names |= {gone.user_id: tr("{name} (left)", name=escape(plain(gone.name))) for gone in info.leavers}
    rated = []
    for change in sorted(changes, key=lambda change: points(change.before) - points(change.after)):
        if change.user_id in names:
            gain = points(change.after) - points(change.before)
            rated.append(
                f"{names[change.user_id]}: {points(change.after)} ({'+' if gain >= 0 else '−'}{abs(gain)})"
            )
    notes = []
    if new := [names[one.user_id] for one in changes if one.user_id in names and is_provisional(one.after)]:
        notes.append(tr("Provisional, after only a few rated games: {names}.", names=listed(new)))
    if is_unearned(info):
        notes.append(tr("Nobody gains points from a game that the others quit at the very start."))
    elif _is_unrated_walkover(info, ratings):
        notes.append(
            tr("The winner gains nothing: a further win by walkover counts only after two full games.")
        )
    if any(is_absent(info, seat) for seat in range(len(info.seats))):
        notes.append(tr("Whoever made under half of their moves counts as having left."))
    return [*([f"**{tr('Ratings')}**", *rated] if rated else ()), *(f"-# {note}" for note in notes)]


def _is_unrated_walkover(info: TableInfo, ratings: GameRatings) -> bool:
    if info.winner is None or info.winner in info.left_seats:
        return False
    user_id = info.seats[info.winner].user_id
    return user_id is not None and all(change.user_id != user_id for change in ratings.changes)

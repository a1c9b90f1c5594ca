"""What a night does as time passes and tables finish: start, draw rounds, warn, and end."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from random import Random

from engine.night import scoring
from engine.night.draw import Seating, draw, table_sizes
from engine.night.state import FEWEST_PLAYERS, Match, News, Night, Outcome, Round, new_id
from engine.rules_files import player_counts
from engine.table.time_limits import DAY, GRACE_PERIOD, HOUR, MINUTE, PACES

BREAK = MINUTE  # between rounds, to read the standings and to drop out
LATEST_START = 30 * MINUTE  # past its time, for want of players or because the bot was down
MOST_UNPLAYED_WEEKS = 4
REMINDER = 15 * MINUTE  # before the start
MOVE_NOTICE = 20  # seconds, so that several presses of Add time make one announcement


def advance(night: Night, now: float) -> None:
    """Take every step that is due and needs nothing from a table."""
    if night.status == "sign-up" and not night.ending:
        _await_start(night, now)
    if night.status == "playing" and not night.ending:
        _keep_time(night, now)
    if night.is_open and night.ending and not any(match.is_playing for match in night.current):
        _finish(night, now)


def due(night: Night) -> float | None:
    """When the night next has something to do by itself."""
    if not night.is_open or night.ending:
        return None
    if night.status == "sign-up":
        ready = night.starts_at and len(night.present) >= FEWEST_PLAYERS
        moments = (night.starts_at if ready else closes_at(night), night.move_due_at, _reminder_at(night))
        return min(moment for moment in moments if moment is not None)
    if night.paused_at is not None:
        return closes_at(night)
    if night.next_round_at is not None:
        return night.next_round_at
    round_ = night.rounds[-1]
    return round_.ends_at - (0 if round_.warned else warning_time(night))


def closes_at(night: Night) -> float:
    """When a night that has not begun, or is paused, is given up."""
    closing = PACES[night.plan.pace].closing
    if night.paused_at is not None:
        return night.paused_at + max(closing, 2 * HOUR)
    return night.starts_at + LATEST_START if night.starts_at else night.touched_at + max(closing, DAY)


def warning_time(night: Night) -> float:
    return night.plan.round_time / 6


def is_time_up(night: Night, now: float) -> bool:
    """Whether the tables that are still playing must stop. It never is without a warning."""
    round_ = night.rounds[-1]
    return bool(night.ending) or (night.paused_at is None and round_.warned and now >= round_.ends_at)


def grace(night: Night, now: float) -> None:
    """After a restart or an outage, players get a moment before time is called."""
    if night.paused_at is None and not all(match.outcome for match in night.current):
        night.rounds[-1].ends_at = max(night.rounds[-1].ends_at, now + GRACE_PERIOD)


def plan_reminder(night: Night, now: float) -> None:
    """A start that is set only just ahead needs no reminder."""
    night.reminded = night.starts_at is not None and night.starts_at < now + REMINDER + 5 * MINUTE


def note_moved(night: Night, now: float) -> None:
    night.move_due_at = now + MOVE_NOTICE
    plan_reminder(night, now)


def _reminder_at(night: Night) -> float | None:
    return None if night.reminded or night.starts_at is None else night.starts_at - REMINDER


def begin(night: Night, now: float) -> None:
    night.status = "playing"
    _next_round(night, now)


def note_dealt(night: Night, now: float, table_id: int) -> None:
    """A table that had to wait gets its whole time, so the round's limit moves with it."""
    match, round_ = night.match(table_id), night.rounds[-1]
    assert match
    match.dealt = True
    for room in night.rooms:
        room.used |= room.id == match.channel_id
    since = now if night.paused_at is None else night.paused_at
    if round_.ends_at < since + night.plan.round_time - MINUTE:
        round_.ends_at, round_.warned = since + night.plan.round_time, False
    if not any(other.is_waiting for other in round_.matches):
        night.hitch = None


def note_result(
    night: Night,
    now: float,
    table_id: int,
    outcome: Outcome,
    places: Sequence[int | None],
    absent: Collection[int] = (),
) -> None:
    """`absent` holds the seats whose players are left out of later rounds until they come back."""
    match = night.match(table_id)
    assert match
    match.outcome, match.places, match.stalled = outcome, list(places), False
    for seat in absent:
        player = night.players[match.seats[seat]]
        if player.presence == "in":
            player.presence = "absent"


def note_gone(night: Night, now: float, channel_id: int) -> None:
    night.rooms = [room for room in night.rooms if room.id != channel_id]
    if channel_id == night.channel_id and night.is_open:
        night.ending = "gone"


def next_week(night: Night, now: float) -> Night | None:
    """The night that follows one that has just ended."""
    if night.next_week_at is None or night.start is None:
        return None
    return Night(
        new_id(),
        night.guild_id,
        night.channel_id,
        night.plan,
        deepcopy(night.director),
        now,
        night.start.following(now),
        weekly=True,
        unplayed_weeks=_unplayed_weeks(night),
        version=1,
        rooms=deepcopy(night.rooms),
    )


def final_size(night: Night) -> int:
    """At most half of those present, or the rounds would have decided nothing."""
    most = min(night.plan.table_size, len(night.present) // 2)
    allowed = player_counts(night.plan.rules)
    return max((size for size in allowed if size <= most), default=min(allowed))


def _await_start(night: Night, now: float) -> None:
    enough = len(night.present) >= FEWEST_PLAYERS
    if now >= closes_at(night):
        night.ending = "idle" if night.start is None else "missed" if enough else "few"
    elif night.starts_at and now >= night.starts_at and enough:
        begin(night, now)
    elif night.move_due_at and now >= night.move_due_at:
        night.move_due_at = None
        night.news.append(News("moved"))
    elif (reminder_at := _reminder_at(night)) and now >= reminder_at:
        night.reminded = True
        night.news.append(News("reminder"))


def _keep_time(night: Night, now: float) -> None:
    round_ = night.rounds[-1]
    if round_.is_over and night.is_last_round:
        _finish(night, now)
    elif night.paused_at is not None:
        night.ending = "paused" if now >= closes_at(night) else None
    elif round_.is_over:
        if night.next_round_at is None:
            night.next_round_at, night.hitch = now + BREAK, None
        elif now >= night.next_round_at:
            _next_round(night, now)
    elif not round_.warned and now >= round_.ends_at - warning_time(night):
        round_.warned, round_.warnings = True, round_.warnings + 1
        round_.ends_at = max(round_.ends_at, now + warning_time(night))
    elif now >= round_.ends_at and not any(match.is_playing for match in round_.matches):
        night.ending = "no-room"


def _next_round(night: Night, now: float) -> None:
    is_final = len(night.rounds) == night.plan.rounds
    tables = _finalists(night) if is_final else _drawn(night)
    night.next_round_at = None
    if not any(len(seats) > 1 for seats in tables):
        night.ending = "few"
        return
    matches = [Match(new_id(), seats) for seats in tables]
    for match in matches:
        if len(match.seats) == 1:
            match.outcome, match.places = "bye", [0]
    night.rounds.append(Round(matches, now + night.plan.round_time, is_final))


def _drawn(night: Night) -> Seating:
    sizes = table_sizes(len(night.present), night.plan.table_size, player_counts(night.plan.rules))
    earlier = [match.seats for match in night.matches()]
    points = {score.player: score.points for score in scoring.standings(night)}
    players = {number: points[number] for number in night.present}
    return draw(players, sizes, earlier, Random(f"{night.id} {len(night.rounds)}"))


def _finalists(night: Night) -> Seating:
    """The leader has earned the first seat."""
    size, present = final_size(night), night.present
    best = [score.player for score in scoring.standings(night) if score.player in present][:size]
    return [best] if len(best) == size else []


def _finish(night: Night, now: float) -> None:
    for match in night.current:
        if match.is_waiting:  # through no fault of its players
            match.outcome, match.places = "bye", [0] * len(match.seats)
    if night.rounds and not any(match.dealt for match in night.current):
        night.rounds.pop()
    night.status = "finished" if scoring.has_results(night) else "cancelled"
    night.paused_at = night.next_round_at = None
    if night.status == "cancelled":
        night.ending = night.ending or "few"
    if night.ending:
        night.news.append(News("ended"))
    night.ended_at = now
    for player in night.players.values():
        player.digest = ""  # there is nothing left to keep them out of
    if (
        night.weekly
        and night.start
        and night.ending != "gone"
        and _unplayed_weeks(night) < MOST_UNPLAYED_WEEKS
    ):
        night.next_week_at = night.start.following(now).at


def _unplayed_weeks(night: Night) -> int:
    """A week that a moderator calls off is no sign that the players have gone."""
    return 0 if night.status == "finished" else night.unplayed_weeks + (night.ending != "director")

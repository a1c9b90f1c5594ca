"""What people may do to a night. Each function changes a draft of it, or refuses."""

from collections.abc import Collection, Sequence

from engine.games import GAMES
from engine.language import tr
from engine.night import schedule
from engine.night.state import FEWEST_PLAYERS, MOST_PLAYERS, Match, Night, NightRefusal, Plan, Player, new_id
from engine.night.times import Start
from engine.table.info import User
from engine.table.time_limits import MINUTE


def new_night(
    director: User, guild_id: int, channel_id: int, plan: Plan, start: Start | None, weekly: bool, now: float
) -> Night:
    GAMES[plan.game].check(plan.rules, plan.table_size)
    night = Night(new_id(), guild_id, channel_id, plan, Player(director.id, director.name), now, start)
    if weekly:
        set_weekly(night, now, director, True)
    return night


def sign_up(night: Night, now: float, user: User) -> None:
    """Also for a latecomer, and for someone who comes back."""
    _require_open(night)
    number = night.number_of(user.id)
    presence = None if number is None else night.players[number].presence
    if presence == "removed":
        raise NightRefusal(tr("The director has dropped you from this night, and only they can undo that."))
    if presence != "in" and night.is_last_round:
        raise NightRefusal(tr("The last round has begun, so there is none left to join."))
    if number is None:
        if night.plan.final and len(night.rounds) == night.plan.rounds:
            raise NightRefusal(tr("Only the final is left, so there is no round to join."))
        _require_room(night)
        number = night.sign_ups = night.sign_ups + 1
    night.players[number], night.touched_at = Player(user.id, user.name), now


def drop_out(night: Night, now: float, user: User) -> None:
    """From the rounds to come. A game under way is theirs to finish or to leave."""
    _require_open(night)
    number = night.number_of(user.id)
    if number is None or night.players[number].presence == "removed":
        raise NightRefusal(tr("You are not signed up."))
    _let_go(night, number)


def forget(night: Night, now: float, user_id: int) -> None:
    if night.director.user_id == user_id:
        night.director = Player()
    if (number := night.number_of(user_id)) is not None:
        night.players[number] = Player()
        _let_go(night, number)


def keep_out(night: Night, now: float, user_ids: Collection[int]) -> None:
    """Those whom a moderator has barred from the server's tables since they signed up."""
    for number in night.present:
        if night.players[number].user_id in user_ids:
            _let_go(night, number)


def may_direct(night: Night, user: User) -> bool:
    return user.moderator or user.id == night.director.user_id


def require_director(night: Night, user: User) -> None:
    if not may_direct(night, user):
        raise NightRefusal(tr("Only the night’s director or a moderator can do that."))


def start(night: Night, now: float, user: User) -> None:
    require_director(night, user)
    _require_open(night)
    if night.status != "sign-up":
        raise NightRefusal(tr("The night has already begun."))
    if len(night.present) < FEWEST_PLAYERS:
        raise NightRefusal(
            tr(
                "A night takes at least {fewest} players. Signed up so far: {count}.",
                fewest=FEWEST_PLAYERS,
                count=len(night.present),
            )
        )
    schedule.begin(night, now)


def skip_break(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.next_round_at is None:
        raise NightRefusal(tr("This round is still being played."))
    resume(night, now, user)
    night.next_round_at = now


def pause(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.paused_at is None:
        night.paused_at, night.stopped_by = now, night.number_of(user.id)


def resume(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.paused_at is None:
        return
    lost, night.paused_at = now - night.paused_at, None
    if night.next_round_at is None:
        night.rounds[-1].ends_at += lost
    else:
        night.next_round_at += lost


def add_time(night: Night, now: float, user: User) -> None:
    """To the round, the break or the wait for the start, whichever is running."""
    require_director(night, user)
    _require_open(night)
    extra = extra_time(night.plan)
    if night.next_round_at is not None:
        night.next_round_at += extra
    elif night.rounds:
        night.rounds[-1].ends_at += extra
        night.rounds[-1].warned = False
    elif night.starts_at:
        night.postponed += max(now - night.starts_at, 0) + extra


def extra_time(plan: Plan) -> int:
    return max(round(plan.round_time / 6 / (5 * MINUTE)), 1) * 5 * MINUTE


def set_removed(night: Night, now: float, user: User, number: int, removed: bool) -> None:
    require_director(night, user)
    _require_open(night)
    player = night.players.get(number)
    if player is None or player.user_id is None:
        raise NightRefusal(tr("That player has already left the night."))
    if removed:
        player.presence = "removed"
    elif player.presence == "removed":
        _let_go(night, number)  # it is for them to sign up again


def correct(night: Night, now: float, user: User, table_id: int, order: Sequence[int]) -> None:
    """`order` lists a table's players from first to last. Any left out score nothing."""
    require_director(night, user)
    match = correctable(night, table_id, order)
    if not order:
        raise NightRefusal(tr("Pick at least the winner."))
    match.places = [order.index(player) if player in order else None for player in match.seats]
    match.outcome = "corrected"


def correctable(night: Night, table_id: int, order: Sequence[int]) -> Match:
    match = night.match(table_id)
    if night.status == "cancelled" or match is None or match.outcome in (None, "bye"):
        raise NightRefusal(tr("That table has no result to correct."))
    if len(set(order)) != len(order) or not set(order) <= set(match.seats):
        raise NightRefusal(tr("A result lists players of that table, each once."))
    return match


def set_weekly(night: Night, now: float, user: User, weekly: bool) -> None:
    if not user.moderator:
        raise NightRefusal(tr("Only a moderator can make a night weekly, or stop that."))
    _require_open(night)
    if weekly and not (night.start and night.start.zone):
        raise NightRefusal(
            tr(
                "A weekly night needs a start with a place, like “Friday 20:00 Europe/Lisbon”, "
                "so that it keeps its time when the clocks change."
            )
        )
    night.weekly = weekly


def end(night: Night, now: float, user: User) -> None:
    require_director(night, user)
    _require_open(night)
    night.ending, night.stopped_by = "director", night.number_of(user.id)


def _let_go(night: Night, number: int) -> None:
    if night.was_drawn(number):
        night.players[number].presence = "out"
    else:
        del night.players[number]


def _require_room(night: Night) -> None:
    counted = (player.presence == "in" or night.was_drawn(n) for n, player in night.players.items())
    if sum(counted) >= MOST_PLAYERS:
        raise NightRefusal(tr("This night is full: it takes {most} players.", most=MOST_PLAYERS))


def _require_open(night: Night) -> None:
    if not night.is_open or night.ending:
        raise NightRefusal(tr("This night is over."))


def _require_playing(night: Night, user: User) -> None:
    require_director(night, user)
    _require_open(night)
    if night.status != "playing":
        raise NightRefusal(tr("The night has not begun."))

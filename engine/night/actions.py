"""What people may do to a night. Each function changes a draft of it, or refuses."""

from collections.abc import Collection, Sequence

from data.store.referee import Member, Ruling, RulingKind, digest
from engine.games import GAMES
from engine.language import tr
from engine.night import schedule
from engine.night.start import Start
from engine.night.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Match,
    News,
    NewsKind,
    Night,
    NightRefusal,
    Plan,
    Player,
    new_id,
)
from engine.table.info import User
from engine.table.time_limits import MINUTE

_LONG_PAUSE = 2 * MINUTE  # after one that long, players have looked away and are pinged back


def new_night(
    director: User, guild_id: int, channel_id: int, plan: Plan, start: Start | None, weekly: bool, now: float
) -> Night:
    GAMES[plan.game].check(plan.rules, plan.table_size)
    night = Night(new_id(), guild_id, channel_id, plan, Player(director.id, director.name), now, start)
    schedule.plan_reminder(night, now)
    if weekly:
        set_weekly(night, now, director, True)
    return night


def sign_up(night: Night, now: float, user: User) -> None:
    """Also for a latecomer, and for someone who comes back."""
    _require_open(night)
    number = night.number_of(user.id)
    presence = None if number is None else night.players[number].presence
    if is_dropped(night, user.id):
        raise NightRefusal(
            tr("You have been dropped from this night. Only its director or a moderator can undo that.")
        )
    if presence != "in" and night.is_last_round:
        raise NightRefusal(tr("The last round has begun, so there is none left to join."))
    if number is None:
        if night.plan.final and len(night.rounds) == night.plan.rounds:
            raise NightRefusal(tr("Only the final is left, so there is no round to join."))
        _require_room(night)
        number = night.sign_ups = night.sign_ups + 1
    night.players[number], night.touched_at = Player(user.id, user.name), now


def is_dropped(night: Night, user_id: int) -> bool:
    return digest(night.id, user_id) in (player.digest for player in night.players.values())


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
        player = night.players[number]
        player.user_id, player.name = None, ""
        if player.presence != "removed":
            _let_go(night, number)


def keep_out(night: Night, now: float, user_ids: Collection[int]) -> None:
    """Remove those whom a moderator has barred from the server's tables, the director included."""
    if night.director.user_id in user_ids:
        night.director = Player()
    for number, player in list(night.players.items()):
        if player.user_id not in user_ids or player.presence == "removed":
            continue
        if night.was_drawn(number):
            _remove(night, player)
        else:
            del night.players[number]


def may_direct(night: Night, user: User) -> bool:
    return user.moderator or _is_director(night, user)


def require_director(night: Night, user: User) -> None:
    if not may_direct(night, user):
        raise NightRefusal(tr("Only the night’s director or a moderator can do that."))


def require_sign_up(night: Night, user: User) -> None:
    require_director(night, user)
    _require_open(night)
    if night.status != "sign-up":
        raise NightRefusal(tr("The night has already begun."))


def start(night: Night, now: float, user: User) -> None:
    require_sign_up(night, user)
    if len(night.present) < FEWEST_PLAYERS:
        raise NightRefusal(
            tr(
                "A night takes at least {fewest} players. Signed up so far: {count}.",
                fewest=FEWEST_PLAYERS,
                count=len(night.present),
            )
        )
    schedule.begin(night, now)


def move_start(night: Night, now: float, user: User, to: Start) -> None:
    """A weekly night moves for this week only."""
    require_sign_up(night, user)
    if to.at == night.starts_at:
        return
    if night.weekly and night.start:
        night.postponed = to.at - night.start.at
    else:
        night.start, night.postponed = to, 0
    schedule.note_moved(night, now)


def skip_break(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.next_round_at is None:
        raise NightRefusal(tr("This round is still being played."))
    resume(night, now, user)
    night.next_round_at = now


def pause(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.paused_at is None:
        night.paused_at = now


def resume(night: Night, now: float, user: User) -> None:
    _require_playing(night, user)
    if night.paused_at is None:
        return
    lost, night.paused_at = now - night.paused_at, None
    if night.next_round_at is None:
        night.rounds[-1].ends_at += lost
    else:
        night.next_round_at += lost
    if lost >= _LONG_PAUSE:
        night.news.append(News("resumed"))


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
        schedule.note_moved(night, now)


def extra_time(plan: Plan) -> int:
    return max(round(plan.round_time / 6 / (5 * MINUTE)), 1) * 5 * MINUTE


def drop(night: Night, now: float, user: User, number: int) -> Ruling | None:
    """The runner then gives their seat to a computer. They stay out until they are let back in."""
    player = _listed(night, user, number)
    if player.presence == "removed":
        return None
    if player.user_id is None:
        raise NightRefusal(tr("That player has already left the night."))
    _require_right_to_undo(user, _news_of(night, "readmitted", number))
    _remove(night, player)
    night.news.append(News("dropped", (number,), by_director=_is_director(night, user)))
    return _ruling(night, now, "drop", user, player)


def readmit(night: Night, now: float, user: User, number: int) -> Ruling | None:
    """It is then for them to sign up again."""
    player = _listed(night, user, number)
    if player.presence != "removed":
        return None
    if player.digest == digest(night.id, user.id):
        raise NightRefusal(tr("Only someone else can let you back in."))
    _require_right_to_undo(user, _news_of(night, "dropped", number))
    player.presence, player.digest = "out", ""
    night.news.append(News("readmitted", (number,), by_director=_is_director(night, user)))
    return _ruling(night, now, "readmit", user, player)


def may_correct(night: Night, user: User) -> bool:
    return may_direct(night, user) if night.is_open else user.moderator


def require_corrector(night: Night, user: User) -> None:
    require_director(night, user)
    if not may_correct(night, user):
        raise NightRefusal(tr("The night is over, so only a moderator can correct it."))


def correct(night: Night, now: float, user: User, table_id: int, order: Sequence[int]) -> Ruling | None:
    """`order` lists a table's players from first to last. Any left out score nothing."""
    require_corrector(night, user)
    match = correctable(night, table_id, order)
    if not order:
        raise NightRefusal(tr("Pick at least the winner."))
    _require_right_to_undo(user, [news for news in night.news if news.table_id == table_id])
    if night.number_of(user.id) in match.seats and not user.moderator:
        raise NightRefusal(tr("You played at that table, so only a moderator can correct it."))
    places = [order.index(player) if player in order else None for player in match.seats]
    if places == match.places:
        return None
    match.places, match.outcome = places, "corrected"
    night.news.append(News("corrected", tuple(order), table_id, _is_director(night, user)))
    return _ruling(night, now, "correct", user, night.players[order[0]])._replace(subject=table_id)


def correctable(night: Night, table_id: int, order: Sequence[int]) -> Match:
    match = night.match(table_id)
    if night.status == "cancelled" or match is None or match.outcome in (None, "bye"):
        raise NightRefusal(tr("That table has no result to correct."))
    if len(set(order)) != len(order) or not set(order) <= set(match.seats):
        raise NightRefusal(tr("A result lists players of that table, each once."))
    return match


def require_weekly_rights(user: User) -> None:
    if not user.moderator:
        raise NightRefusal(tr("Only a moderator can make a night weekly, or stop that."))


def set_weekly(night: Night, now: float, user: User, weekly: bool, zone: str | None = None) -> None:
    """`zone` is the server's, for a start that was given before the server had one."""
    require_weekly_rights(user)
    _require_open(night)
    if weekly and not night.weekly:
        if night.start is None or night.starts_at is None:
            raise NightRefusal(tr("A weekly night needs a start time."))
        if not (zone := night.start.zone or zone):
            raise NightRefusal(
                tr(
                    "A weekly night needs the server’s time zone, so that it keeps its time when the clocks "
                    "change. Choose it with the referee’s timezone command."
                )
            )
        night.start, night.postponed = Start.of(night.starts_at, zone), 0
    night.weekly = weekly


def end(night: Night, now: float, user: User) -> None:
    require_director(night, user)
    _require_open(night)
    night.ending = "director"


def _is_director(night: Night, user: User) -> bool:
    return user.id == night.director.user_id


def _news_of(night: Night, kind: NewsKind, number: int) -> list[News]:
    return [news for news in night.news if news.kind == kind and number in news.players]


def _require_right_to_undo(user: User, earlier: Sequence[News]) -> None:
    """A director cannot undo the last of these rulings if a moderator made it."""
    if earlier and not earlier[-1].by_director and not user.moderator:
        raise NightRefusal(tr("A moderator decided that, so only a moderator can change it."))


def _listed(night: Night, user: User, number: int) -> Player:
    """The player whom a director has picked from a list that may be out of date."""
    require_director(night, user)
    _require_open(night)
    if number not in night.players:
        raise NightRefusal(tr("That player has already left the night."))
    return night.players[number]


def _remove(night: Night, player: Player) -> None:
    assert player.user_id
    player.presence, player.digest = "removed", digest(night.id, player.user_id)


def _ruling(night: Night, now: float, kind: RulingKind, by: User, player: Player) -> Ruling:
    about = Member(player.user_id, player.name) if player.user_id else None
    return Ruling(night.guild_id, now, kind, Member(by.id, by.name), about, night.id)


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

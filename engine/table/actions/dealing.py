"""When a lobby deals, by its host's click or by itself, and what becomes of unanswered invitations."""

import secrets

from engine.core.game import PLAYERS
from engine.rules.checks import BadRules
from engine.rules_files import check_cost, player_counts
from engine.table.draft import Draft
from engine.table.info import TableInfo
from engine.table.time_limits import EARLY, INVITATION_WAIT, WAIT_FOR_MORE


def deal(draft: Draft) -> None:
    """Drop the seats that are still reserved, put the others in order, and deal."""
    info = draft.info
    seats = [seat for seat in info.seats if seat.holder != "reserved"]
    secrets.SystemRandom().shuffle(seats)
    if len(seats) == 2:
        seats.sort(key=lambda seat: not seat.starts)
    info.seats = tuple(seats)
    draft.deal(secrets.randbits(128))


def deal_if_due(draft: Draft) -> None:
    info, wait = draft.info, _wait_before_deal(draft.info, draft.now)
    if wait is None or not _can_be_dealt(info):
        info.deals_at = None
        return
    info.deals_at = min(info.deals_at or draft.now + wait, draft.now + wait)
    if draft.now + EARLY >= info.deals_at:
        deal(draft)


def _can_be_dealt(info: TableInfo) -> bool:
    """If not, the lobby waits, and Start tells its host why."""
    try:
        check_cost(info.rules)
    except BadRules:
        return False
    return info.player_count in player_counts(info.rules)


def _wait_before_deal(info: TableInfo, now: float) -> float | None:
    """How long a lobby with these seats waits before it deals by itself. None if it does not."""
    if info.deal_size is not None:
        return 0 if 0 < info.deal_size <= info.player_count else None
    if len(info.humans) < PLAYERS[0]:
        return None
    if any(seat.invitation for seat in info.seats) and not info.reserved:
        # A short clock would cost a host who has walked away a rated game. They are pinged instead.
        has_gone = now >= info.host_seen_at + max(INVITATION_WAIT, info.pace.host_idle)
        return None if has_gone and info.pace_name != "slow" else 0
    if info.pace_name != "slow":
        return None
    if info.reserved:
        return info.pace.answer
    return 0 if len(info.humans) == max(player_counts(info.rules)) else WAIT_FOR_MORE


def note_unanswered(draft: Draft) -> None:
    """Mark the invitations that have waited too long, so that their host is offered the slow pace."""
    info = draft.info
    if info.status != "lobby" or info.pace_name == "slow" or not info.invited:
        info.answer_by, info.unanswered = None, False
    elif info.answer_by and draft.now + EARLY >= info.answer_by:
        info.answer_by, info.unanswered = None, True

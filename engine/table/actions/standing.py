"""Standing answers: what a player in a slow game lets the table answer for them."""

import random
from collections.abc import Collection

from engine.core.game import View
from engine.games import GAMES
from engine.language import tr
from engine.table.draft import Draft
from engine.table.info import StandingAnswers, TableInfo, TableRefusal, User

_CHANCE = random.SystemRandom()


def are_possible(info: TableInfo) -> bool:
    rules = GAMES[info.rules.game].standing_answers
    return info.status == "playing" and info.pace_name == "slow" and rules is not None


def require_possible(info: TableInfo) -> None:
    if not are_possible(info):
        raise TableRefusal(tr("Standing answers are for slow games in which players answer out of turn."))


def are_offered(info: TableInfo, view: View) -> bool:
    """From the end of a player's first turn until they have decided. Alone, nobody waits for them."""
    seat = view.seat
    if seat is None or not are_possible(info) or len(info.humans) < 2:
        return False
    return seat not in info.standing and view.turns > seat and not view.awaited


def of(info: TableInfo, seat: int) -> StandingAnswers:
    """What that seat's player has set, or else what is proposed to them: every defence, switched off."""
    rules = GAMES[info.rules.game].standing_answers
    assert rules
    defences = tuple(rules.defences(info.rules))
    kept = tuple(key for key in rules.card_groups(info.rules) if key in defences)
    return info.standing.get(seat) or StandingAnswers(False, defences, kept)


def switch(draft: Draft, user: User, on: bool) -> None:
    seat = _require_seat(draft, user)
    _set(draft.info, seat, of(draft.info, seat)._replace(on=on))


def allow_defence(draft: Draft, user: User, defence: str, allowed: bool) -> None:
    seat, rules = _require_seat(draft, user), draft.game.standing_answers
    assert rules
    answers = of(draft.info, seat)
    chosen = {*answers.defences, defence} if allowed else {*answers.defences} - {defence}
    defences = tuple(key for key in rules.defences(draft.info.rules) if key in chosen)
    _set(draft.info, seat, answers._replace(defences=defences))


def keep_for_last(draft: Draft, user: User, groups: Collection[str]) -> None:
    seat, rules = _require_seat(draft, user), draft.game.standing_answers
    assert rules
    kept = tuple(key for key in rules.card_groups(draft.info.rules) if key in groups)
    _set(draft.info, seat, of(draft.info, seat)._replace(kept=kept))


def answer(draft: Draft, seat: int) -> bool:
    """Make one move for an awaited seat, if its standing answers cover the question.

    It is made in the commit that asks the question, whatever is set, so its timing shows nothing.
    """
    answers, rules = draft.info.standing.get(seat), draft.game.standing_answers
    if not (answers and answers.on and rules):
        return False
    move = rules.answer(draft.view(seat), answers.defences, answers.kept, _CHANCE)
    if move is None:
        return False
    is_complete = draft.view(seat).owed <= 1
    draft.apply(move, "player", "standing")
    if is_complete:
        draft.info.count_answer(seat, own=True)
    return True


def _require_seat(draft: Draft, user: User) -> int:
    seat = draft.seat(user)
    require_possible(draft.info)
    return seat


def _set(info: TableInfo, seat: int, answers: StandingAnswers) -> None:
    info.standing = {**info.standing, seat: answers}

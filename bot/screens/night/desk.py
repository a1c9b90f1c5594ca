"""The private controls of a night's director and of moderators."""

from collections.abc import Sequence

from bot.screens.components.builders import (
    DANGER,
    MOST_OPTIONS,
    PRIMARY,
    SUCCESS,
    Button,
    Message,
    Option,
    Part,
    button,
    message,
    rows,
    select,
    text,
)
from bot.screens.components.ids import control
from bot.screens.lines import duration
from bot.screens.night import words
from bot.screens.night.personal import where_it_stands
from bot.screens.night.words import ACCENT, night_button, night_control
from engine.language import tr
from engine.night import actions
from engine.night.state import Match, Night
from engine.table.info import User


def desk(night: Night, user: User, *remarks: str | None) -> Message:
    live = night.is_open and not night.ending
    may_correct = actions.may_correct(night, user) and _correctable(night)
    buttons = [
        night_button(night, tr("Drop a player"), "players") if live and night.players else None,
        night_button(night, tr("Correct a result"), "results") if may_correct else None,
        _weekly(night) if live and user.moderator else None,
        night_button(night, tr("End the night"), "ask-end") if live else None,
    ]
    return message(
        text(*remarks),
        text(f"### 🌙 {words.title(night)}", *where_it_stands(night)),
        text(
            None if live or user.moderator else tr("The night is over, so only a moderator can correct it.")
        ),
        *rows(_timing(night) if live else ()),
        *rows(buttons, width=2),
        accent=ACCENT,
    )


def _timing(night: Night) -> list[Button | None]:
    more = night_button(night, tr("Add {time}", time=duration(actions.extra_time(night.plan))), "add-time")
    if not night.rounds:
        move = button(
            tr("Move the start") if night.start else tr("Pick the start"), control("night-pick", 0, night.id)
        )
        return [
            move,
            more if night.start else None,
            night_button(night, tr("Start now"), "start", style=SUCCESS),
        ]
    paused = night.paused_at is not None
    return [
        night_button(night, tr("Resume"), "resume", style=PRIMARY)
        if paused
        else night_button(night, tr("Pause"), "pause"),
        more,
        night_button(night, tr("Skip the break"), "next") if night.next_round_at else None,
    ]


def _weekly(night: Night) -> Button:
    if night.weekly:
        return night_button(night, tr("Stop repeating"), "weekly", 0)
    return night_button(night, tr("Repeat weekly"), "weekly", 1)


def end_question(night: Night) -> Message:
    question = (
        tr("End the night now? Games under way are scored as they stand, and the leader is champion.")
        if night.rounds
        else tr("Call this night off?")
    )
    weekly = tr("Next week’s still takes place, unless a moderator presses Stop repeating.")
    return message(
        text(f"**{question}**", weekly if night.weekly else None),
        *rows([_back(night), night_button(night, tr("End the night"), "end", style=DANGER)]),
        accent=ACCENT,
    )


def players(night: Night) -> Message:
    labels = words.labels(night)
    known = sorted(
        (n for n, player in night.players.items() if player.user_id or player.digest),
        key=lambda n: labels[n].casefold(),
    )
    dropped = [number for number in known if night.players[number].presence == "removed"]
    return message(
        text(
            tr("A computer takes a dropped player’s seat, and they cannot sign up again until you let them.")
        ),
        *_menus(
            night, "remove", tr("Drop…"), [(str(n), Option(labels[n])) for n in known if n not in dropped]
        ),
        *_menus(night, "restore", tr("Let back in…"), [(str(n), Option(labels[n])) for n in dropped]),
        *rows([_back(night)]),
        accent=ACCENT,
    )


def results(night: Night) -> Message:
    labels, parts = words.labels(night), list[Part]()
    for number, matches in reversed(_correctable(night).items()):
        options = [
            (str(match.table_id), Option(words.table_name(night, match), ", ".join(_in_order(match, labels))))
            for match in matches
        ]
        parts += _menus(night, "result", words.round_name(night, number), options, number)
    return message(text(tr("Which result is wrong?")), *parts, *rows([_back(night)]), accent=ACCENT)


def correction(night: Night, match: Match, order: Sequence[int]) -> Message:
    """The new order is picked a player at a time, and is carried in the buttons' ids until it is saved."""
    labels, names = words.labels(night), words.names(night)
    left = [number for number in match.seats if number not in order]
    picked = [f"**{place}.** {names[number]}" for place, number in enumerate(order, 1)]
    picks = [night_button(night, labels[number], "order", match.table_id, *order, number) for number in left]
    save = (
        night_button(night, tr("Save"), "correct", match.table_id, *order, style=SUCCESS) if order else None
    )
    return message(
        text(tr("Now: {order}", order=", ".join(_in_order(match, names)))),
        text(tr("Press the players from first to last. Anyone left out scores nothing."), *picked),
        *rows(picks, width=3),
        *rows([night_button(night, tr("Cancel"), "results"), save]),
        accent=ACCENT,
    )


def _in_order(match: Match, names: dict[int, str]) -> list[str]:
    placed = sorted(zip(match.places, match.seats, strict=True), key=lambda seat: (seat[0] is None, seat[0]))
    return [f"{names[number]} ({'–' if place is None else place + 1})" for place, number in placed]


def _correctable(night: Night) -> dict[int, list[Match]]:
    """The tables that have a result, by the number of their round."""
    rounds = {
        number: [match for match in round_.matches if match.dealt and match.outcome]
        for number, round_ in enumerate(night.rounds if night.status != "cancelled" else (), 1)
    }
    return {number: matches for number, matches in rounds.items() if matches}


def _menus(
    night: Night, action: str, prompt: str, options: Sequence[tuple[str, Option]], group: int = 0
) -> list[Part]:
    """As many as the options need, each saying where in the list it begins and ends."""
    pages = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    return [
        select(
            night_control(night, action, group, index),
            f"{prompt} ({page[0][1].label} – {page[-1][1].label})" if len(pages) > 1 else prompt,
            page,
        )
        for index, page in enumerate(pages)
    ]


def _back(night: Night) -> Button:
    return night_button(night, tr("Back to the night"), "desk")

"""A night's one public message: the sign-up, which becomes the standings."""

from functools import partial

from bot.screens.components.builders import (
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Button,
    Message,
    clip,
    message,
    rows,
    rule,
    text,
)
from bot.screens.components.names import escape, plain
from bot.screens.lines import duration, moment
from bot.screens.lobby.board import pace_words, rules_words
from bot.screens.night import words
from bot.screens.night.words import ACCENT, night_button, night_control
from bot.screens.paging import Page
from engine.language import listed, marked, tr, trn
from engine.night import schedule, scoring
from engine.night.state import FEWEST_PLAYERS, MOST_PLAYERS, Match, Night
from engine.night.zones import zone_city
from engine.table.time_limits import MINUTE

_PAGE = 16  # players, as a phone's screen holds about that many
_NAMED_WINNERS = 15  # tables; with more, their names would crowd out the standings
_MEDALS = ("🥇", "🥈", "🥉")
_LEGEND = {
    "💤": marked("💤 missed or left their game, and sits out until they sign up again."),
    "👋": marked("👋 dropped out."),
    "🚫": marked("🚫 was dropped by the director or a moderator."),
    "✏️": marked("✏️ played at a table whose result was corrected."),
}
_ENDINGS = {
    "director": marked("Its director or a moderator ended it."),
    "few": marked("There were too few players."),
    "missed": marked("I was offline when it should have begun."),
    "idle": marked("Nobody started it."),
    "paused": marked("It stayed paused for too long."),
    "no-room": marked("I could not open its tables."),
    "gone": marked("Its channel is out of reach."),
}
_HITCHES = {
    "rate-limit": marked("Discord lets me open no more threads for a few minutes, so some tables must wait."),
    "thread-limit": marked(
        "This server has as many active threads as Discord allows, so tables take turns. "
        "A moderator can close some threads."
    ),
    "permission": marked(
        "I need the Create Public Threads and Send Messages in Threads permissions here. "
        "Until a moderator allows them, tables take turns."
    ),
    "unreachable": marked("Some tables could not be opened yet. I keep trying."),
}


def notice(night: Night) -> Message:
    if night.status == "cancelled":
        heading = f"### 🌙 {words.title(night)}"
        return message(text(heading, f"🚪 **{tr('Called off.')}** {ending_words(night)}", next_week(night)))
    return _standings(night) if night.rounds else _sign_up(night)


def ending_words(night: Night) -> str:
    return tr(_ENDINGS[night.ending]) if night.ending else ""


def next_week(night: Night) -> str | None:
    if night.next_week_at:
        return "🔁 " + tr("Next night: {when}", when=words.when(night.next_week_at))
    if night.weekly and not night.is_open:
        return "🔁 " + tr("Nobody has played for some weeks, so this night no longer repeats.")
    return None


def start_lines(night: Night) -> list[str]:
    if night.start is None or night.starts_at is None:
        return ["🕗 " + tr("Starts when its director presses Start.")]
    lines = ["🕗 " + tr("Starts {when}", when=words.when(night.starts_at))]
    if night.weekly and night.start.zone:
        local = {"time": f"{night.start.local:%H:%M}", "zone": escape(zone_city(night.start.zone))}
        lines.append("🔁 " + tr("Every week at {time} in {zone}", **local))
    return lines


def progress(night: Night) -> str:
    """Where a night that is under way has got to."""
    round_ = words.round_name(night, len(night.rounds))
    if night.paused_at is not None:
        paused = tr(
            "**Paused,** with {time} on the clock. The night ends {when} unless it is resumed.",
            time=_exactly((night.next_round_at or night.rounds[-1].ends_at) - night.paused_at),
            when=moment(schedule.closes_at(night)),
        )
        return f"⏸️ {paused}"
    if night.next_round_at is not None:
        following = words.round_name(night, len(night.rounds) + 1)
        return "☕ " + tr("**{round}** begins {when}", round=following, when=moment(night.next_round_at))
    ends = moment(night.rounds[-1].ends_at)
    return "⏳ " + tr("**{round}** ends {when}", round=round_, when=ends)


def _exactly(seconds: float) -> str:
    """To the minute, so that adding time always shows."""
    hours, minutes = divmod(round(seconds / MINUTE), 60)
    if not hours:
        return duration(max(seconds, 0))
    return f"{tr('{n} h', n=hours)} {tr('{n} min', n=minutes)}"


def _sign_up(night: Night) -> Message:
    plan, names = night.plan, words.names(night)
    shape = {"size": plan.table_size, "limit": words.time_limit(night)}
    rounds = (
        trn(
            "{n} round of {limit} at tables of {size}, then a final.",
            "{n} rounds of {limit} at tables of {size}, then a final.",
            plan.rounds,
            **shape,
        )
        if plan.final
        else trn(
            "{n} round of {limit} at tables of {size}.",
            "{n} rounds of {limit} at tables of {size}.",
            plan.rounds,
            **shape,
        )
    )
    director = escape(plain(night.director.name)) if night.director.user_id else tr("the moderators")
    count = tr("Signed up: {count} of {most}", count=len(night.present), most=MOST_PLAYERS)
    return message(
        text(f"### 🌙 {words.title(night)}", *start_lines(night)),
        text(rounds, tr("**Pace:** {pace}", pace=pace_words(plan.pace))),
        text(clip("\n".join(rules_words(plan.rules)), 700)),
        text(f"**{count}**", ", ".join(names[number] for number in night.present), _shortfall(night)),
        *rows([*_coming_and_going(night), night_button(night, tr("Start"), "start", style=SUCCESS)]),
        *rows([_manage(night)]),
        text(
            "-# " + tr("Directed by {name}. Sign up, and I ping you at your table each round.", name=director)
        ),
        accent=ACCENT,
    )


def _shortfall(night: Night) -> str | None:
    if (missing := FEWEST_PLAYERS - len(night.present)) <= 0:
        return None
    return "-# " + trn(
        "It needs {n} more player, or is called off {when}.",
        "It needs {n} more players, or is called off {when}.",
        missing,
        when=moment(schedule.closes_at(night)),
    )


def _standings(night: Night) -> Message:
    scores, heading = scoring.standings(night), f"### 🌙 {words.title(night)}"
    more = night_button(
        night, tr("Places {first} to {last}", first=_PAGE + 1, last=len(scores)), "standings", 1
    )
    if night.is_open:
        hitch = night.hitch and f"⚠️ {tr(_HITCHES[night.hitch])}"
        top = [text(heading, progress(night), hitch), text(*_tables(night))]
        buttons = [
            night_button(night, tr("My table"), "me", style=PRIMARY),
            *_coming_and_going(night),
            _manage(night),
        ]
    else:
        top = [text(heading, f"🏁 **{tr('Final standings.')}** {ending_words(night)}")]
        buttons = [results_button(night), _manage(night)]
    final = _final_words(night, scores)
    return message(
        *top,
        rule(),
        text(*ranking(night, scores[:_PAGE])),
        *rows([more] if len(scores) > _PAGE else []),
        rule(),
        text(*legend(night, scores[:_PAGE]), f"-# {words.scoring_words(night)}", final and f"-# {final}"),
        *rows(buttons),
        accent=ACCENT,
    )


def standings_page(night: Night, number: int) -> Message:
    """A private page of the standings, for a night with more players than its public message lists."""
    scores = scoring.standings(night)
    page = Page(number, _PAGE).within(len(scores))
    shown = scores[page.places]
    return message(
        text(f"### 🌙 {words.title(night)}", *ranking(night, shown, page.places.start)),
        text(*legend(night, shown)),
        *rows(page.buttons(len(scores), partial(night_control, night, "standings"))),
        accent=ACCENT,
    )


def _marks(night: Night, number: int) -> list[str]:
    """Drops and corrections stay marked for good, and absences only while there are rounds to miss."""
    presence = night.players[number].presence
    applies = {
        "💤": presence == "absent" and night.is_open and not night.is_last_round,
        "👋": presence == "out" and night.is_open and not night.was_dropped(number),
        "🚫": night.was_dropped(number),
        "✏️": night.was_corrected(number),
    }
    return [mark for mark in _LEGEND if applies[mark]]


def legend(night: Night, scores: list[scoring.Score]) -> list[str]:
    used = {mark for score in scores for mark in _marks(night, score.player)}
    return [f"-# {tr(line)}" for mark, line in _LEGEND.items() if mark in used]


def _final_words(night: Night, scores: list[scoring.Score]) -> str | None:
    if night.rounds[-1].is_final:
        decides = night.is_open or scores[0].final_place is not None
        return tr("The final decides the top places, and gives no points.") if decides else None
    if night.plan.final and night.is_open:
        return tr("The best {count} play a final.", count=schedule.final_size(night))
    return None


def ranking(night: Night, scores: list[scoring.Score], ahead: int = 0) -> list[str]:
    """A line for each score, after `ahead` better ones. Until a table has finished, names are only listed."""
    names = words.names(night)
    marked_names = [" ".join([names[score.player], *_marks(night, score.player)]) for score in scores]
    if not any(match.places for match in night.matches()):
        return [", ".join(marked_names)]
    lines = []
    for index, (score, name) in enumerate(zip(scores, marked_names, strict=True), ahead):
        place = _MEDALS[index] if index < len(_MEDALS) and not night.is_open else f"**{index + 1}.**"
        wins = " · " + trn("{n} win", "{n} wins", score.wins) if score.wins else ""
        lines.append(f"{place} {name} · **{words.points(score.points)}**{wins}")
    return lines


def _tables(night: Night) -> list[str]:
    names = words.names(night)
    lines = [_table(night, match, names) for match in night.current if match.dealt]
    if byes := [names[n] for match in night.current if match.outcome == "bye" for n in match.seats]:
        lines.append("🎟️ " + tr("A bye, worth {points}: {names}", points=scoring.AVERAGE, names=listed(byes)))
    if waiting := sum(match.is_waiting for match in night.current):
        lines.append("🪑 " + trn("{n} table is yet to open.", "{n} tables are yet to open.", waiting))
    return lines


def _table(night: Night, match: Match, names: dict[int, str]) -> str:
    link = f"<#{match.channel_id}>"
    if match.stalled:
        return f"⚠️ {link} · " + tr("stopped by a fault: its players can press My hand")
    if match.outcome is None:
        finalists = (
            " · " + listed(names[number] for number in match.seats) if night.rounds[-1].is_final else ""
        )
        return f"▶️ {link}{finalists}"
    winner = scoring.winner(match)
    how = {
        "time": tr("time called"),
        "stopped": tr("cut short"),
        "lost": tr("lost to a fault, so all tie"),
        "corrected": tr("corrected"),
    }.get(match.outcome)
    won = None if winner is None else f"🏆\N{NO-BREAK SPACE}{names[winner]}"
    return " · ".join(
        filter(None, [f"✅ {link}", *([won, how] if len(night.current) <= _NAMED_WINNERS else [])])
    )


def _coming_and_going(night: Night) -> list[Button]:
    if night.is_last_round:
        return []
    return [
        night_button(night, tr("Sign up"), "join", style=SECONDARY if night.rounds else PRIMARY),
        night_button(night, tr("Drop out"), "drop"),
    ]


def _manage(night: Night) -> Button:
    return night_button(night, tr("Manage"), "desk")


def results_button(night: Night) -> Button:
    return night_button(night, tr("Results (CSV)"), "csv")

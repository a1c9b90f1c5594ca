"""A table before the deal: its board, and the panel that teaches the game."""

from bot.screens import lines
from bot.screens.components.builders import (
    PRIMARY,
    SUCCESS,
    Button,
    Message,
    Part,
    beside,
    button,
    clip,
    message,
    rows,
    rule,
    text,
)
from bot.screens.components.ids import control
from bot.screens.components.names import escape
from bot.screens.scene import Scene
from engine.computers import Level
from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.language import listed, tr, trc, trn
from engine.playtest.lengths import Length
from engine.rules.resolved import Rules
from engine.rules_files import Preset, presets, rules_title
from engine.table.actions.lobby import capacity
from engine.table.info import TableInfo
from engine.table.results.duels import FAIR_DUEL, fair_duel
from engine.table.results.ratings import why_unrated
from engine.table.slow_estimate import slow_estimate
from engine.table.time_limits import MINUTE, PACES, PaceName


def level_name(level: Level) -> str:
    names = {"easy": trc("level", "easy"), "normal": trc("level", "normal"), "hard": trc("level", "hard")}
    return names[level]


def pace_words(name: PaceName) -> str:
    turn, answer = lines.duration(PACES[name].turn), lines.duration(PACES[name].answer)
    return tr("{turn} a turn, {answer} to answer", turn=turn, answer=answer)


def rules_words(rules: Rules) -> list[str]:
    changes = [f"- {clip(change, 400)}" for change in rules.describe_changes()]
    warnings = [f"⚠️ {clip(warning, 200)}" for warning in GAMES[rules.game].unplayable(rules).values()]
    return [tr("**Rules:** {name}", name=escape(rules_title(rules))), *changes, *warnings]


def auto_pass_cost() -> str:
    return tr(
        "It saves waiting, but an instant pass tells the others that you held no answer, "
        "and a wait that you do."
    )


def lobby_board(scene: Scene, length: Length | None) -> Message:
    """`length` is how long such a game usually lasts, if that is known yet."""
    info, cards = scene.info, scene.info.rules.card_file
    if not info.is_open:
        return message(text(f"### {scene.title}", lines.halt(scene)), *rows(_after_closing(scene)))
    vote, vote_buttons = lines.end_vote(scene)
    closing = " · " + tr("closes {when}", when=lines.moment(scene.closes_at)) if scene.closes_at else ""
    pace, turn = lines.pace_name(info.pace_name), lines.duration(info.pace.turn)
    return message(
        text(f"### {scene.title}", f"{tr(cards.pitch)}."),
        text(*_seats(scene), lines.series_score(scene)),
        text(*rules_words(info.rules)),
        text(
            tr("**Pace:** {pace}, {time} a turn", pace=pace, time=turn),
            _length(scene, length),
            _rated(info),
            *_auto_pass(scene),
            _dealing(info),
            _suggestion(info),
            lines.halt(scene),
            vote,
        ),
        *rows([button(tr("Join"), scene.control("join"), PRIMARY), *_host_buttons(scene)]),
        *rows([lines.rules_button(scene), _settings(scene), _leave(scene)]),
        *rows(vote_buttons),
        text(f"-# {scene.table_name}{closing}"),
        accent=scene.presentation.accent,
    )


def lobby_panel(scene: Scene, notice: str | None) -> Message:
    info = scene.info
    assert scene.reader is not None
    seat = info.seats[scene.reader]
    hosting = seat.user_id == info.host_id
    if not hosting:
        status = tr("You are seated. Your hand appears here at the deal.")
    elif info.invited:
        status = tr(
            "Waiting for {names} to accept.",
            names=listed(
                scene.voice.names[index] for index, held in enumerate(info.seats) if held.holder == "reserved"
            ),
        )
    elif info.player_count < PLAYERS[0]:
        status = tr("Wait for friends to join, or add a computer.")
    else:
        status = trn(
            "{n} player seated. Start when you are ready.",
            "{n} players seated. Start when you are ready.",
            info.player_count,
        )
    lesson = button(tr("Learn in 3 minutes"), control("learn", 0, info.rules.game), emoji="🎓")
    return message(
        text(
            f"### {tr('{game} in five lines', game=scene.title)}",
            *(f"- {line}" for line in scene.presentation.primer(info.rules)),
        ),
        *rows([lesson] if seat.is_new else ()),
        rule(),
        text(
            f"-# <#{info.channel_id}> · {scene.table_name}",
            f"**{status}**",
            _dealing(info),
            notice and f"⚠️ {notice}",
        ),
        *(_host_offers(scene) if hosting else ()),
        *rows(_host_buttons(scene) if hosting else ()),
        *rows([lines.rules_button(scene), _settings(scene) if hosting else None, _leave(scene)]),
        accent=scene.presentation.accent,
    )


def _seats(scene: Scene) -> list[str]:
    info = scene.info
    shown = [tr("**Seats: {taken} of {all}**", taken=len(info.seats), all=capacity(info))]
    for seat, name in zip(info.seats, scene.voice.names, strict=True):
        if seat.holder == "computer":
            shown.append("🤖 " + tr("{name} ({level} computer)", name=name, level=level_name(info.level)))
        elif seat.holder == "reserved":
            shown.append("✉️ " + tr("{name} (invited)", name=name))
        elif seat.user_id == info.host_id:
            shown.append("👑 " + tr("{name} (host)", name=name))
        else:
            shown.append(f"🙂 {name}")
    return shown


def _length(scene: Scene, length: Length | None) -> str | None:
    if length is None:
        return None
    info = scene.info
    is_alone = len(info.humans) + len(info.reserved) == 1 < len(info.seats)
    if length.seconds is None and info.pace_name == "slow" and not is_alone:
        return _slow_length(scene, length.turns)
    # People use a good part of a long clock, and little of a short one.
    a_turn = MINUTE if info.pace_name == "relaxed" else scene.presentation.seconds_a_turn
    seconds = length.turns * a_turn if length.seconds is None else length.seconds
    words = trn(
        "**Length:** about {n} turn, {time}",
        "**Length:** about {n} turns, {time}",
        length.turns,
        time=lines.duration(seconds),
    )
    timed = trn("(timed over {n} game here)", "(timed over {n} games here)", length.games)
    return words if length.seconds is None else f"{words} {timed}"


def _slow_length(scene: Scene, turns: int) -> str:
    estimate = slow_estimate(scene.info, turns)
    words = trn(
        "**Length:** about {n} turn, {time} if everyone looks once a day",
        "**Length:** about {n} turns, {time} if everyone looks once a day",
        turns,
        time=_days(estimate.with_standing_answers),
    )
    if estimate.without == estimate.with_standing_answers:
        return words
    return f"{words}\n-# " + tr(
        "That is with standing answers. Without them, about {time}.", time=_days(estimate.without)
    )


def _days(days: int) -> str:
    return trn("{n} day", "{n} days", days)


def _rated(info: TableInfo) -> str:
    match why_unrated(info):
        case "rules":
            return tr("**Unrated:** these are not the standard rules")
        case "computers":
            return tr("**Unrated:** a computer is seated")
        case None:
            return tr("**Rated:** it counts toward ratings")


def _auto_pass(scene: Scene) -> list[str]:
    if not (scene.info.auto_pass and scene.presentation.has_windows):
        return []
    return [tr("**Auto-pass:** on for everyone"), f"-# {auto_pass_cost()}"]


def _dealing(info: TableInfo) -> str | None:
    """When the lobby deals by itself, if it does."""
    if info.deals_at:
        return "🃏 " + tr("The cards are dealt {when}.", when=lines.moment(info.deals_at))
    if info.deal_size is None and info.invited:
        return "🃏 " + tr("The cards are dealt when all who are invited have accepted.")
    if info.deal_size is None and info.pace_name == "slow":
        return "🃏 " + tr("The cards are dealt soon after a second person joins.")
    if (
        info.deal_size is None
        and any(seat.invitation for seat in info.seats)
        and len(info.humans) > 1
        and not info.reserved
    ):
        return "🃏 " + tr("The host has been away for a while. Anyone seated can press Start.")
    if info.deal_size:
        return "🃏 " + tr("The cards are dealt when {number} players are seated.", number=info.deal_size)
    return None


def _duel_preset(info: TableInfo) -> Preset | None:
    """Fair duel, for a lobby of two under the standard rules."""
    people = sum(seat.holder != "computer" for seat in info.seats)
    return fair_duel(info.rules.game) if len(info.seats) == people == 2 and info.rules.is_standard else None


def _host_offers(scene: Scene) -> list[Part]:
    info, offers = scene.info, list[Part]()
    if info.unanswered:
        offers += rows([keep_open_button(scene)])
    if preset := _duel_preset(info):
        words = tr(
            "The first seat wins more often. **{preset}** evens that out, and is rated.",
            preset=tr(preset.name),
        )
        offers.append(
            beside(
                f"💡 {words}",
                button(tr("Use {preset}", preset=tr(preset.name)), scene.control("suggested", FAIR_DUEL)),
            )
        )
    return offers


def keep_open_button(scene: Scene) -> Button:
    return button(tr("Make it a slow game"), scene.control("keep-open"), PRIMARY)


def _after_closing(scene: Scene) -> list[Button]:
    info = scene.info
    was_unanswered = info.ending == "idle" and info.invited and info.pace_name != "slow"
    return [*lines.after_buttons(scene), *([keep_open_button(scene)] if was_unanswered else [])]


def _suggestion(info: TableInfo) -> str | None:
    if duel := _duel_preset(info):
        return "💡 " + tr("For two, try **{preset}** under Settings. It is rated too.", preset=tr(duel.name))
    for preset in presets(info.rules.game).values() if info.rules.is_standard else ():
        if preset.suggest_from and len(info.seats) >= preset.suggest_from:
            return "💡 " + tr(
                "With {number} or more players, try **{preset}** under Settings ({about}). It is unrated.",
                number=preset.suggest_from,
                preset=tr(preset.name),
                about=tr(preset.about),
            )
    return None


def _host_buttons(scene: Scene) -> list[Button | None]:
    may_wait = scene.reader is not None and scene.info.deal_size is None and _dealing(scene.info)
    return [
        button(tr("Start"), scene.control("start"), SUCCESS),
        button(tr("Add computer"), scene.control("computer")),
        button(tr("Wait for more"), scene.control("wait")) if may_wait else None,
    ]


def _leave(scene: Scene) -> Button:
    return button(tr("Leave"), scene.control("leave"))


def _settings(scene: Scene) -> Button:
    return button(tr("Settings"), scene.control("settings"))

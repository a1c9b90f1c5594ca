"""A table before the deal: its board, and the panel that teaches the game."""

from bot.screens import lines
from bot.screens.parts import PRIMARY, SUCCESS, Message, Part, button, clip, message, rows, rule, text
from bot.screens.scene import Scene
from engine.core.game import PLAYERS
from engine.core.rules import Rules
from engine.core.voice import count
from engine.rules_files import named_rules, player_counts, presets
from engine.table.info import TableInfo
from engine.table.lobby import capacity
from engine.table.paces import PACES, PaceName


def expected_players(info: TableInfo) -> int:
    """The number of players that a length is estimated for."""
    return min(player_counts(info.rules), key=lambda players: abs(players - len(info.seats)))


def pace_words(name: PaceName) -> str:
    return f"{lines.duration(PACES[name].turn)} a turn, {lines.duration(PACES[name].answer)} to answer"


def rules_words(rules: Rules) -> list[str]:
    changes = [f"- {clip(change, 400)}" for change in rules.describe_changes()]
    return [f"**Rules:** {named_rules(rules).name}", *changes]


def lobby_board(scene: Scene, turns: int | None) -> Message:
    """`turns` is how long such a game usually lasts, if that is known yet."""
    info, cards = scene.info, scene.info.rules.card_file
    if not info.is_open:
        again = button("New table", scene.control("rematch"), SUCCESS)
        return message(text(f"### {scene.title}", lines.halt(scene)), *rows([again]))
    vote, vote_buttons = lines.end_vote(scene)
    closing = f" · closes {lines.moment(scene.closes_at)}" if scene.closes_at else ""
    return message(
        text(f"### {scene.title}", f"{cards.pitch}."),
        text(*_seats(scene)),
        text(*rules_words(info.rules)),
        text(
            f"**Pace:** {info.pace_name}, {lines.duration(info.pace.turn)} a turn",
            _length(scene, turns),
            _suggestion(info),
            lines.halt(scene),
            vote,
        ),
        *rows([button("Join", scene.control("join"), PRIMARY), *_host_buttons(scene)]),
        *rows([lines.rules_button(scene), _settings(scene), _leave(scene)]),
        *rows(vote_buttons),
        text(f"-# {scene.table_name}{closing}"),
        accent=scene.presentation.accent,
    )


def lobby_panel(scene: Scene, notice: str | None) -> Message:
    info = scene.info
    assert scene.reader is not None
    hosting = info.seats[scene.reader].user_id == info.host_id
    if not hosting:
        status = "You are seated. Your hand appears here when the host starts."
    elif info.player_count < PLAYERS[0]:
        status = "Wait for friends to join, or add a computer."
    else:
        status = f"{count(info.player_count, 'player')} seated. Start when you are ready."
    return message(
        text(
            f"### {scene.title} in five lines",
            *(f"- {line}" for line in scene.presentation.primer(info.rules)),
        ),
        rule(),
        text(f"**{status}**", notice and f"⚠️ {notice}"),
        *rows(_host_buttons(scene) if hosting else ()),
        *rows([lines.rules_button(scene), _settings(scene) if hosting else None, _leave(scene)]),
        text(f"-# <#{info.channel_id}> · {scene.table_name}"),
        accent=scene.presentation.accent,
    )


def _seats(scene: Scene) -> list[str]:
    info = scene.info
    listed = [f"**Seats: {len(info.seats)} of {capacity(info)}**"]
    for seat, name in zip(info.seats, scene.voice.names, strict=True):
        if seat.holder == "computer":
            listed.append(f"🤖 {name} ({info.level} computer)")
        elif seat.holder == "reserved":
            listed.append(f"🎟️ Reserved for {name}")
        else:
            listed.append(f"👑 {name} (host)" if seat.user_id == info.host_id else f"🙂 {name}")
    return listed


def _length(scene: Scene, turns: int | None) -> str | None:
    if turns is None:
        return None
    info = scene.info
    # People use a good part of a long clock, and little of a short one.
    seconds = (
        turns * {"live": scene.presentation.seconds_a_turn, "relaxed": 60, "slow": 3 * 3600}[info.pace_name]
    )
    return f"**Length:** about {turns} turns, {lines.duration(seconds)}"


def _suggestion(info: TableInfo) -> str | None:
    for preset in presets(info.rules.game).values() if info.rules.is_standard else ():
        if preset.suggest_from and len(info.seats) >= preset.suggest_from:
            tip = f"try **{preset.name}** under Settings ({preset.about})"
            return f"💡 With {preset.suggest_from} or more players, {tip}."
    return None


def _host_buttons(scene: Scene) -> list[Part]:
    return [
        button("Start", scene.control("start"), SUCCESS),
        button("Add computer", scene.control("computer")),
    ]


def _leave(scene: Scene) -> Part:
    return button("Leave", scene.control("leave"))


def _settings(scene: Scene) -> Part:
    return button("Settings", scene.control("settings"))

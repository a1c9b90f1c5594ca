"""A table before the deal: its board, and the panel that teaches the game."""

from bot._looks import lines
from bot._looks.parts import PRIMARY, SUCCESS, Message, Part, button, clip, message, rows, rule, text
from bot._looks.scene import Scene
from engine._core.game import PLAYERS
from engine._core.rules import Rules
from engine._core.voice import count
from engine._rulesfile import named_rules, player_counts, presets
from engine._table.lobby import capacity
from engine._table.paces import PACES, PaceName
from engine._table.sheet import Sheet


def expected_players(sheet: Sheet) -> int:
    """The number of players that a length is estimated for."""
    return min(player_counts(sheet.rules), key=lambda players: abs(players - len(sheet.seats)))


def pace_words(name: PaceName) -> str:
    return f"{lines.duration(PACES[name].turn)} a turn, {lines.duration(PACES[name].answer)} to answer"


def rules_words(rules: Rules) -> list[str]:
    changes = [f"- {clip(change, 400)}" for change in rules.describe_changes()]
    return [f"**Rules:** {named_rules(rules).name}", *changes]


def lobby_board(scene: Scene, turns: int | None) -> Message:
    """`turns` is how long such a game usually lasts, if that is known yet."""
    sheet, cards = scene.sheet, scene.sheet.rules.card_file
    if not sheet.is_open:
        again = button("New table", scene.control("rematch"), SUCCESS)
        return message(text(f"### {scene.title}", lines.halt(scene)), *rows([again]))
    vote, vote_buttons = lines.end_vote(scene)
    closing = f" · closes {lines.moment(scene.closes_at)}" if scene.closes_at else ""
    return message(
        text(f"### {scene.title}", f"{cards.pitch}."),
        text(*_seats(scene)),
        text(*rules_words(sheet.rules)),
        text(
            f"**Pace:** {sheet.pace_name}, {lines.duration(sheet.pace.turn)} a turn",
            _length(scene, turns),
            _suggestion(sheet),
            lines.halt(scene),
            vote,
        ),
        *rows([button("Join", scene.control("join"), PRIMARY), *_host_buttons(scene)]),
        *rows([lines.rules_button(scene), _settings(scene), _leave(scene)]),
        *rows(vote_buttons),
        text(f"-# {scene.table_name}{closing}"),
        accent=scene.look.accent,
    )


def lobby_panel(scene: Scene, notice: str | None) -> Message:
    sheet = scene.sheet
    assert scene.reader is not None
    hosting = sheet.seats[scene.reader].user_id == sheet.host_id
    if not hosting:
        status = "You are seated. Your hand appears here when the host starts."
    elif sheet.player_count < PLAYERS[0]:
        status = "Wait for friends to join, or add a computer."
    else:
        status = f"{count(sheet.player_count, 'player')} seated. Start when you are ready."
    return message(
        text(f"### {scene.title} in five lines", *(f"- {line}" for line in scene.look.primer(sheet.rules))),
        rule(),
        text(f"**{status}**", notice and f"⚠️ {notice}"),
        *rows(_host_buttons(scene) if hosting else ()),
        *rows([lines.rules_button(scene), _settings(scene) if hosting else None, _leave(scene)]),
        text(f"-# <#{sheet.channel_id}> · {scene.table_name}"),
        accent=scene.look.accent,
    )


def _seats(scene: Scene) -> list[str]:
    sheet = scene.sheet
    listed = [f"**Seats: {len(sheet.seats)} of {capacity(sheet)}**"]
    for seat, name in zip(sheet.seats, scene.voice.names, strict=True):
        if seat.holder == "computer":
            listed.append(f"🤖 {name} ({sheet.level} computer)")
        elif seat.holder == "reserved":
            listed.append(f"🎟️ Reserved for {name}")
        else:
            listed.append(f"👑 {name} (host)" if seat.user_id == sheet.host_id else f"🙂 {name}")
    return listed


def _length(scene: Scene, turns: int | None) -> str | None:
    if turns is None:
        return None
    sheet = scene.sheet
    # People use a good part of a long clock, and little of a short one.
    seconds = turns * {"live": scene.look.seconds_a_turn, "relaxed": 60, "slow": 3 * 3600}[sheet.pace_name]
    return f"**Length:** about {turns} turns, {lines.duration(seconds)}"


def _suggestion(sheet: Sheet) -> str | None:
    for preset in presets(sheet.rules.game).values() if sheet.rules.is_standard else ():
        if preset.suggest_from and len(sheet.seats) >= preset.suggest_from:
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

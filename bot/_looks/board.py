"""The table's public messages during play: the board and the ping. Also the log behind the board."""

from collections.abc import Sequence

from bot._looks import lines
from bot._looks.parts import PRIMARY, SUCCESS, Message, Part, beside, button, clip, message, rows, rule, text
from bot._looks.scene import Scene
from engine._narration import by_turn, sentences
from engine._rulesfile import named_rules
from engine._table.seating import computer_seats

_LOG_PAGE = 3000


def board(scene: Scene) -> Message:
    sheet, view, look, voice = scene.sheet, scene.view, scene.look, scene.voice
    about = [f"Turn {view.turns + 1}" if sheet.is_open else "Over", f"{sheet.pace_name} pace"]
    if not sheet.rules.is_standard:
        about.append(named_rules(sheet.rules).name)
    vote, vote_buttons = lines.end_vote(scene)
    return message(
        text(f"### {scene.title}", f"-# {' · '.join([*about, scene.table_name])}"),
        text(*lines.seats(scene), *look.table(view, voice)),
        text(lines.recent(scene, 4)),
        rule(),
        text(*_question(scene), vote),
        *rows(_buttons(scene)),
        *rows(vote_buttons),
        accent=look.accent,
    )


def _question(scene: Scene) -> list[str]:
    if halted := lines.halt(scene):
        return [halted]
    view, look, voice = scene.view, scene.look, scene.voice
    outcome = [f"If nobody answers, {look.outcome(view, voice)}."] if view.phase == "window" else []
    return [*look.chain(view, voice), *outcome, lines.waiting(scene)]


def _buttons(scene: Scene) -> list[Part | None]:
    sheet = scene.sheet
    if not sheet.is_open:
        again = button("New table", scene.control("rematch"), SUCCESS) if sheet.status == "closed" else None
        return [again, lines.log_button(scene)]
    away = any(seat.holder == "away" for seat in sheet.seats)
    return [
        _hand_button(scene),
        lines.rules_button(scene),
        lines.log_button(scene),
        button("I’m back", scene.control("back"), SUCCESS) if away else None,
        button("Take a computer’s seat", scene.control("join"))
        if computer_seats(sheet, scene.view.out)
        else None,
    ]


def _hand_button(scene: Scene) -> Part:
    return button("My hand", scene.control("hand"), PRIMARY, "🃏")


def ping(scene: Scene, user_ids: Sequence[int]) -> Message:
    """It names everyone who was asked, whether or not they have answered."""
    task = "your turn" if scene.view.phase == "turn" else scene.look.task(scene.view, scene.voice)
    words = f"{' '.join(f'<@{user_id}>' for user_id in user_ids)}: {task}{lines.countdown(scene)}"
    return message(beside(words, _hand_button(scene)), accent=scene.look.accent, pinged=tuple(user_ids))


def log(scene: Scene, page: int | None) -> Message:
    """The whole game as this reader saw it. With no page, the latest."""
    pages = [""]
    for turn in by_turn(scene.view.events):
        told = [clip(sentence, 1000) for sentence in sentences(scene.game, turn, scene.voice)]
        for line in [f"**Turn {turn[0].amount}: {scene.voice.who(turn[0].seat)}**", *told] if told else ():
            if len(pages[-1]) + len(line) > _LOG_PAGE or (
                line.startswith("**Turn") and pages[-1].count("\n") > 18
            ):
                pages.append("")
            pages[-1] += f"{line}\n"
    last = len(pages) - 1
    page = last if page is None else max(0, min(page, last))
    turning = [
        button("Earlier", scene.control("log", page - 1), emoji="◀️", disabled=page == 0),
        button("Later", scene.control("log", page + 1), emoji="▶️", disabled=page == last),
    ]
    return message(
        text(f"### Log of {scene.table_name}", pages[page].strip() or "Nothing has been played yet."),
        *rows(turning if last else ()),
        accent=scene.look.accent,
    )

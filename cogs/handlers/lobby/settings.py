"""Clicks of the host: a lobby's settings, and removing a player."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from bot.delivery.reply import explain
from bot.screens.components.builders import Message, note
from bot.screens.lobby import settings as screens
from bot.screens.lobby.rules_forms import CARDS, NAME, NUMBERS, RulesForm
from bot.screens.play.options import options
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store.setups import Setup
from engine.computers import LEVELS
from engine.core.game import PLAYERS
from engine.language import tr
from engine.rules.resolved import Rules
from engine.rules_files import playable, presets
from engine.table.actions import lobby, seating
from engine.table.draft import Draft
from engine.table.time_limits import PACES

Name = TypeVar("Name", bound=str)

_FORMS = {"numbers": NUMBERS, "cards": CARDS, "rules-name": NAME}
_ADVANCED = ("advanced", "switches", *(form.action for form in _FORMS.values()))


class _WouldLoseRules(Exception):
    """A preset was picked over rules that the host has not agreed to give up."""


def _one_of(names: Iterable[Name], value: str) -> Name:
    for name in names:
        if name == value:
            return name
    raise BadControl


def _token(context: Context, rules: Rules) -> str:
    return context.app.stash.keep({f"rules of {rules.game}": rules.text})


def _screen(context: Context, notice: str | None = None) -> Message:
    """The screen that the clicked control is on."""
    if context.action in _ADVANCED:
        return screens.advanced(context.scene(), notice)
    return screens.settings(context.scene(), _token(context, context.table.info.rules), notice)


async def _settings(context: Context) -> None:
    # A moderator may look, to save the settings as the default.
    if not (context.reply.user.moderator and context.table.info.status == "lobby"):
        await context.table.change(lobby.look, context.reply.user)
    in_place = context.detail or context.action == "advanced"
    await (context.reply.show if in_place else context.reply.open)(_screen(context))


async def _done(context: Context) -> None:
    if context.seat is None:
        await context.reply.show(
            note(tr("The table is in <#{channel}>.", channel=context.table.info.channel_id))
        )
    else:
        await context.show_panel()


async def _adjust(context: Context, change: Callable[[], Awaitable[None]], advice: str = "") -> None:
    """Redraw even after a refusal, or the menu would go on showing what was picked."""
    notice = None
    try:
        await change()
    except Refusal as refusal:
        if context.table.info.status != "lobby":
            raise
        notice = f"⚠️ {explain(refusal)} {tr('Nothing has changed.')} {advice}".rstrip()
    if context.table.info.status == "lobby":
        await context.reply.show(_screen(context, notice))
    else:
        await context.show_panel()  # the change has made the lobby deal


async def _change_rules(context: Context, changed: Callable[[Rules], Mapping[str, object]]) -> None:
    """`changed` reads the rules under the table's lock, so that a change made meanwhile holds too."""

    def edit(draft: Draft) -> None:
        lobby.look(draft, context.reply.user)
        lobby.set_rules(draft, context.reply.user, playable(draft.game, changed(draft.info.rules)))

    await _adjust(context, partial(context.table.change, edit))


async def _use_preset(context: Context, key: str, given_up: str = "") -> None:
    known = presets(context.table.game.name)
    preset = known[_one_of(known, key)]

    def replaced(rules: Rules) -> Mapping[str, object]:
        if all(rules != each.rules for each in known.values()) and _token(context, rules) != given_up:
            raise _WouldLoseRules
        return preset.rules.changes()

    try:
        await _change_rules(context, replaced)
    except _WouldLoseRules:
        token = _token(context, context.table.info.rules)
        await context.reply.show(screens.replace_rules(context.scene(), key, preset, token))


async def _preset(context: Context) -> None:
    await _use_preset(context, context.value)


async def _replace_rules(context: Context) -> None:
    key, _, given_up = context.detail.partition(":")
    await _use_preset(context, key, given_up)


async def _switches(context: Context) -> None:
    def switched(rules: Rules) -> Mapping[str, object]:
        """Only those that differ from what the menu showed."""
        picked = {name: name in context.values for name in screens.switches_of(rules)}
        shown = {name: bit == "1" for name, bit in zip(picked, context.detail, strict=False)}
        flipped = {name: on for name, on in picked.items() if on != shown.get(name)}
        return rules.changes() | {"name": rules.name} | flipped

    await _change_rules(context, switched)


async def _open_form(form: RulesForm, context: Context) -> None:
    await context.reply.form(form.shown(context.scene()))


async def _submit_form(form: RulesForm, context: Context) -> None:
    table, user = context.table, context.reply.user
    typed = form.changed_fields(table.info.rules, context.fields, context.detail)

    def edit(draft: Draft) -> None:
        lobby.keep_refused_form(draft, user, form.action, {})
        lobby.set_rules(draft, user, form.applied(draft.game, draft.info.rules, typed))

    async def submit() -> None:
        try:
            await table.change(edit)
        except Refusal:
            await table.change(lobby.keep_refused_form, user, form.action, typed)
            raise

    await _adjust(context, submit, tr("Open the form again to mend what you typed."))


async def _deal_size(context: Context) -> None:
    value = _one_of(["usual", "0", *map(str, PLAYERS)], context.value)
    players = None if value == "usual" else int(value)
    await _adjust(context, partial(context.table.change, lobby.set_deal_size, context.reply.user, players))


async def _wait(context: Context) -> None:
    async with context.answering_with_panel():
        await context.table.change(lobby.set_deal_size, context.reply.user, 0)


async def _suggested(context: Context) -> None:
    """The panel's own button for a preset. It is only offered in place of the standard rules."""
    known = presets(context.table.game.name)
    rules = known[_one_of(known, context.detail)].rules

    def edit(draft: Draft) -> None:
        if draft.info.rules.is_standard:
            lobby.set_rules(draft, context.reply.user, rules)

    async with context.answering_with_panel():
        await context.table.change(edit)


async def _pace(context: Context) -> None:
    pace = _one_of(PACES, context.value)
    await _adjust(context, partial(context.table.change, lobby.set_pace, context.reply.user, pace))


async def _level(context: Context) -> None:
    level = _one_of(LEVELS, context.value)
    await _adjust(context, partial(context.table.change, lobby.set_level, context.reply.user, level))
    if context.table.info.level == "hard":
        context.app.thinker.warm()


async def _auto_pass(context: Context) -> None:
    on = context.detail == "1"
    await _adjust(context, partial(context.table.change, lobby.set_auto_pass, context.reply.user, on))


async def _default(context: Context) -> None:
    """Saves what the pressed screen showed, whatever the host has changed since."""
    if not context.reply.user.moderator:
        raise Refusal(tr("Only a moderator (Manage Messages) can save the server’s default."))
    info = context.table.info
    now = [_token(context, info.rules), info.pace_name, info.level, str(int(info.auto_pass))]
    shown = context.detail.split(":") if context.detail else now
    if len(shown) != len(now):
        raise BadControl
    token, pace, level, auto_pass = shown
    if not (rules := context.app.stash.get(token).get(f"rules of {info.rules.game}")):
        notice = (
            f"⚠️ {tr('The rules have changed since you looked, so nothing was saved. Here they are now.')}"
        )
    else:
        setup = Setup(_one_of(PACES, pace), _one_of(LEVELS, level), auto_pass == "1")
        await context.app.setups.save_default(context.reply.guild_id, info.rules.game, rules, setup)
        saved = (
            tr("New tables in this server start with these settings.")
            if shown == now
            else tr(
                "New tables in this server start with the settings that you saw. These have changed since."
            )
        )
        notice = f"✅ {saved}"
    await context.reply.show(_screen(context, notice))


async def _remove(context: Context) -> None:
    index, _, who = context.value.partition(":")
    if not index.isdecimal():
        raise BadControl

    async def remove() -> None:
        await context.table.change(seating.remove, context.reply.user, int(index), who)

    if context.table.info.status == "lobby":
        await _adjust(context, remove)
    else:
        await remove()
        await context.show_page(options(context.scene()))


HANDLERS: dict[str, Handler] = {
    "settings": _settings,
    "advanced": _settings,
    "deal-size": _deal_size,
    "wait": _wait,
    "suggested": _suggested,
    "settings-done": _done,
    "preset": _preset,
    "replace-rules": _replace_rules,
    "switches": _switches,
    **{name: partial(_open_form, form) for name, form in _FORMS.items()},
    **{form.action: partial(_submit_form, form) for form in _FORMS.values()},
    "pace": _pace,
    "level": _level,
    "table-auto-pass": _auto_pass,
    "default": _default,
    "remove": _remove,
}

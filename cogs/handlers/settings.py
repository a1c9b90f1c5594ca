"""Clicks of the host: a lobby's settings, and removing a player."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from bot.delivery.reply import explain
from bot.screens.components.builders import Message, note
from bot.screens.lobby import settings as screens
from bot.screens.lobby.rules_forms import CARDS, NUMBERS, RulesForm
from bot.screens.play.options import options
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from cogs.handlers.opening import Wish
from data.errors import Refusal
from data.store.setups import Setup
from engine.computers import LEVELS, Level
from engine.core.game import Game
from engine.language import tr
from engine.rules.resolved import Rules
from engine.rules_files import playable, presets
from engine.table.actions import lobby, seating
from engine.table.draft import Draft
from engine.table.time_limits import PACES, PaceName

Name = TypeVar("Name", bound=str)

_FORMS = {"numbers": NUMBERS, "cards": CARDS}


class _WouldLoseRules(Exception):
    """A preset was picked over rules that the host has not agreed to give up."""


def _one_of(names: Iterable[Name], value: str) -> Name:
    for name in names:
        if name == value:
            return name
    raise BadControl


def _token(context: Context, rules: Rules) -> str:
    return context.app.stash.keep({f"rules of {rules.game}": rules.text})


def _screen(context: Context, notice: str | None = None, typed: Mapping[str, str] | None = None) -> Message:
    return screens.settings(context.scene(), _token(context, context.table.info.rules), notice, typed or {})


async def _settings(context: Context) -> None:
    # A moderator may look, to save the settings as the default.
    if not (context.reply.user.moderator and context.table.info.status == "lobby"):
        await context.table.change(lobby.look, context.reply.user)
    await (context.reply.show if context.detail else context.reply.open)(_screen(context))


async def _done(context: Context) -> None:
    if context.seat is None:
        await context.reply.show(
            note(tr("The table is in <#{channel}>.", channel=context.table.info.channel_id))
        )
    else:
        await context.on_panel()


async def _adjust(context: Context, change: Callable[[], Awaitable[None]], form: str | None = None) -> None:
    """Redraw even after a refusal, or the menu would go on showing what was picked."""
    notice, typed = None, {}
    try:
        await change()
    except Refusal as refusal:
        if context.table.info.status != "lobby":
            raise
        notice = f"⚠️ {explain(refusal)} {tr('Nothing has changed.')}"
        if form:
            typed[form] = context.app.stash.keep(context.fields)
            notice += f" {tr('Open the form again to mend what you typed.')}"
    await context.reply.show(_screen(context, notice, typed))


async def _change_rules(
    context: Context, changed: Callable[[Rules], Mapping[str, object]], form: str | None = None
) -> None:
    """`changed` reads the rules under the table's lock, so that a change made meanwhile holds too."""

    def edit(draft: Draft) -> None:
        lobby.look(draft, context.reply.user)
        lobby.set_rules(draft, context.reply.user, playable(draft.game, changed(draft.info.rules)))

    await _adjust(context, partial(context.table.change, edit), form)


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
    await context.reply.form(form.shown(context.scene(), context.app.stash.get(context.detail)))


async def _submit_form(name: str, context: Context) -> None:
    await _change_rules(
        context, lambda rules: _FORMS[name].applied(rules, context.fields, context.detail), name
    )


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


async def usual_wish(context: Context, game: Game) -> Wish:
    """A table as this server's moderators have saved it."""
    app, guild_id = context.app, context.reply.guild_id
    rules, setup = await app.default_rules(guild_id, game), await app.setups.default(guild_id, game.name)
    # A damaged default must not stop a server from playing.
    pace: PaceName = next((name for name in PACES if name == setup.pace), "live")
    level: Level = next((name for name in LEVELS if name == setup.level), "normal")
    return Wish(rules, pace, level=level, all_auto_pass=setup.auto_pass)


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
        await context.reply.show(options(context.scene()))


HANDLERS: dict[str, Handler] = {
    "settings": _settings,
    "settings-done": _done,
    "preset": _preset,
    "replace-rules": _replace_rules,
    "switches": _switches,
    **{name: partial(_open_form, form) for name, form in _FORMS.items()},
    **{form.action: partial(_submit_form, name) for name, form in _FORMS.items()},
    "pace": _pace,
    "level": _level,
    "table-auto-pass": _auto_pass,
    "default": _default,
    "remove": _remove,
}

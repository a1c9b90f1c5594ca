"""The `night` command, and picking the start of a new night or of one that is open."""

import json
from dataclasses import asdict
from datetime import date, time

import discord
from discord.app_commands import Choice

from bot.delivery.reply import explain
from bot.limits import Limit
from bot.screens.components.builders import MOST_OPTIONS, PRIMARY, button, clip, note
from bot.screens.components.ids import control
from bot.screens.lines import duration
from bot.screens.night.start_form import start_form
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from cogs.handlers.night.clicks import MOVES, Click, find_night, require_night_permissions
from data.errors import Refusal
from data.store import ChannelTaken
from data.store.nights import NightStore
from engine.language import marked, nearest_language, speaking, tr
from engine.night import actions
from engine.night.start import BadTime, Start, picked_start, typed_start
from engine.night.state import Plan
from engine.night.zones import chosen_zone, is_zone, search_zones
from engine.table.time_limits import HOUR, MINUTE

NIGHTS = Limit(3, HOUR, marked("You have opened several nights in a short time."))

# The form's controls carry the night's id, or this mark and the token of a stashed plan; then the time zone.
_NEW = "new-"


async def start_choices(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Autocomplete for `start`. Whatever someone has typed stays first, so that it is what gets sent."""
    with speaking(nearest_language(str(interaction.locale))):
        offered = {typed[:100]: typed[:100]} if typed.strip() else {}
        offered[tr("Pick a day and time…")] = "pick"
        for minutes in (15, 30, 60):
            offered[tr("In {time}", time=duration(minutes * MINUTE))] = f"in {minutes}m"
    return [Choice(name=name, value=value) for name, value in offered.items()]


async def zone_choices(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    with speaking(nearest_language(str(interaction.locale))):
        found = search_zones(typed, interaction.created_at.timestamp())
    return [Choice(name=clip(label, 100), value=key) for key, label in found.items()][:MOST_OPTIONS]


async def open_night(
    context: Context, plan: Plan, start: str | None, weekly: bool, time_zone: str | None
) -> None:
    """Where a night already stands, this shows that one, and brings its message back if it was deleted."""
    app, reply = context.app, context.reply
    await app.require_welcome(reply.guild_id, reply.user.id)
    zone = await _zone(context, time_zone)
    if runner := await app.nights.in_channel(reply.guild_id, reply.channel_id):
        click = Click(app, reply, runner)
        click.arrive()
        click.presenter.check()
        await click.show_personal(tr("A night is already open here."))
        return
    _check_place(context)
    if weekly:
        actions.require_weekly_rights(reply.user)
    starts = typed_start(start, zone, app.clock.now()) if start else None
    if starts or not (start or weekly):
        await _open(context, plan, starts, weekly)
        return
    token = app.stash.keep({"plan": json.dumps(asdict(plan)), "weekly": "yes" if weekly else ""})
    await _ask(context, _NEW + token, zone)


async def _zone(context: Context, typed: str | None) -> str | None:
    """The first zone that is chosen becomes the server's, and only a moderator's choice replaces it."""
    store, reply = NightStore(context.app.store), context.reply
    saved = await store.time_zone(reply.guild_id)
    if typed is None:
        return saved
    zone = chosen_zone(typed)
    if saved is None or reply.user.moderator:
        await store.save_time_zone(reply.guild_id, zone)
    return zone


def _check_place(context: Context) -> None:
    channel = context.reply.interaction.channel
    if channel is None or channel.type is not discord.ChannelType.text:
        raise Refusal(tr("A night opens its tables in threads, so it needs an ordinary text channel."))
    require_night_permissions(context.reply)
    context.app.registry.check_capacity()


async def _open(context: Context, plan: Plan, start: Start | None, weekly: bool) -> None:
    app, reply = context.app, context.reply
    user, now = reply.user, app.clock.now()
    night = actions.new_night(user, reply.guild_id, reply.channel_id, plan, start, weekly, now)
    app.nights.check_directing(reply.guild_id, user)
    if not user.moderator:
        app.limits.spend(NIGHTS, user.id)
    try:
        runner = await app.nights.open(night, user)
    except ChannelTaken:
        raise Refusal(tr("A night is already open here.")) from None
    opened = tr("Sign-up is open, and you direct the night. To play as well, press Sign up on its message.")
    await Click(app, reply, runner).show_desk(opened)


async def _ask(context: Context, target: str, zone: str | None, chosen: float | None = None) -> None:
    if zone is None:
        raise Refusal(
            tr(
                "To pick a day and time, I need this server’s time zone. Use the night command once with its "
                "timezone option, and I remember it."
            )
        )
    form = start_form(control("night-start", 0, target, zone), zone, context.app.clock.now(), chosen)
    try:
        await context.reply.form(form)
    except Refusal:  # a form must be the first answer, and reading a rules file can take too long for that
        await _offer_form(context, target, zone, tr("When does the night start?"))


async def _offer_form(context: Context, target: str, zone: str, words: str) -> None:
    pick = button(tr("Pick the start"), control("night-pick", 0, target, zone), PRIMARY)
    await context.reply.show(note(words, pick))


async def _pick(context: Context) -> None:
    """The button that opens the form. On a night's desk it carries no zone."""
    target, _, zone = context.detail.partition(":")
    if zone and not is_zone(zone):
        raise BadControl
    if target.startswith(_NEW):
        await _ask(context, target, zone or None)
        return
    night = (await find_night(context, target)).night
    actions.require_sign_up(night, context.reply.user)
    own_zone = night.start.zone if night.start else None
    await _ask(context, target, zone or own_zone or await _zone(context, None), night.starts_at)


async def _picked(context: Context) -> None:
    app, reply, fields = context.app, context.reply, context.fields
    target, _, zone = context.detail.partition(":")
    try:
        day, clock = date.fromisoformat(fields["day"]), time(int(fields["hour"]), int(fields["minute"]))
    except (KeyError, ValueError, OverflowError):
        raise BadControl from None
    if not is_zone(zone):
        raise BadControl
    await app.require_welcome(reply.guild_id, reply.user.id)
    try:
        start = picked_start(day, clock, zone, app.clock.now())
    except BadTime as refusal:
        await _offer_form(context, target, zone, f"⚠️ {explain(refusal)}")
        return
    if not target.startswith(_NEW):
        click = Click(app, reply, await find_night(context, target))
        await click.direct(MOVES, actions.move_start, start)
        await click.show_desk()
    elif stashed := app.stash.get(target.removeprefix(_NEW)):
        _check_place(context)
        await _open(context, Plan(**json.loads(stashed["plan"])), start, bool(stashed["weekly"]))
    else:
        raise Refusal(tr("That form has expired. Use the night command again."))


HANDLERS: dict[str, Handler] = {"night-pick": _pick, "night-start": _picked}

"""What moderators do: each ruling is stored, and told to the channel."""

from contextlib import suppress

from bot.delivery.reply import explain
from bot.screens.admin import referee as screens
from bot.screens.components.builders import note
from bot.screens.history.leaderboard import PAGE_SIZE, Board
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from cogs.handlers.history.stats import ranking
from data.errors import Refusal
from data.naming import table_name
from data.store.nights import NightStore
from data.store.queries.results import VOIDABLE
from data.store.referee import Member, Ruling, RulingKind
from engine.games import GAMES
from engine.language import language_name, languages, speaking, tr
from engine.night.zones import chosen_zone, zone_city
from engine.table.actions import refereeing
from engine.table.actions.votes import require_known_moderators
from engine.table.info import TableClosed, TableInfo, TableRefusal, User
from engine.table.results.ratings import rate
from engine.table.stored import from_stored

SERVER_LANGUAGE = "server"
_LISTED = 20


def require_moderator(context: Context) -> None:
    if not context.reply.user.moderator:
        raise Refusal(tr("Only a moderator (Manage Messages) can do that."))


def _ruling(
    context: Context, kind: RulingKind, player: User | None = None, subject: int | None = None
) -> Ruling:
    by, about = context.reply.user, Member(player.id, player.name) if player else None
    return Ruling(
        context.reply.guild_id, context.app.clock.now(), kind, Member(by.id, by.name), about, subject
    )


async def _announce(context: Context, ruling: Ruling) -> None:
    with speaking(context.app.languages.of(ruling.guild_id)):
        told = screens.announcement(ruling)
    await context.reply.announce(told)


async def _record(context: Context, ruling: Ruling) -> None:
    await context.app.referee.note(ruling)
    await _announce(context, ruling)


async def replace(context: Context, player: User) -> None:
    table = await context.app.registry.in_channel(context.reply.channel_id)
    if table is None:
        raise Refusal(tr("No table is open here. Use the command in the table’s own channel or thread."))
    await table.change(refereeing.replace, player.id, by=context.reply.user)
    gone = any(leaver.user_id == player.id for leaver in table.info.leavers)
    await _record(context, _ruling(context, "replace" if gone else "unseat", player, table.id))


async def bar(context: Context, user: User) -> None:
    """Run again, by another moderator, it frees the seats that the first could not."""
    _require_other(context, user)
    app, ruling = context.app, _ruling(context, "bar", user)
    is_new = await app.referee.bar(ruling)
    try:
        await app.nights.remove_barred(ruling.guild_id)
        freed, kept = await _unseat_everywhere(context, user)
    finally:
        if is_new:  # the bar is stored, whatever became of the seats
            await _announce(context, ruling)
    for table_id in () if is_new else freed:
        await _record(context, _ruling(context, "replace", user, table_id))
    if kept:
        await context.reply.open(screens.kept_seats(kept))
    elif not (is_new or freed):
        raise Refusal(tr("That user is already barred."))


async def _unseat_everywhere(context: Context, user: User) -> tuple[list[int], list[tuple[int, str]]]:
    """The tables at which their seat was freed, and the channel and the reason wherever it was not."""
    app, guild_id = context.app, context.reply.guild_id
    freed, kept = [], []
    for stored in await app.store.open_in(guild_id):
        if all(person.user_id != user.id for person in stored.people):
            continue
        try:
            if table := await app.registry.get(stored.id, guild_id):
                await table.change(refereeing.unseat, user.id, by=context.reply.user)
                freed.append(stored.id)
        except (TableClosed, refereeing.NotSeated):
            pass
        except TableRefusal as refusal:
            kept.append((stored.channel_id, explain(refusal)))
    return freed, kept


def _require_other(context: Context, user: User) -> None:
    if user.id == context.reply.user.id:
        raise Refusal(tr("Only another moderator can bar you, or lift your bar."))


async def unbar(context: Context, user: User) -> None:
    _require_other(context, user)
    ruling = _ruling(context, "unbar", user)
    if not await context.app.referee.unbar(ruling):
        raise Refusal(tr("That user is not barred."))
    await _announce(context, ruling)


async def log(context: Context) -> None:
    await context.reply.open(
        screens.rulings(await context.app.referee.rulings(context.reply.guild_id, _LISTED))
    )


async def language(context: Context, chosen: str) -> None:
    if chosen not in (SERVER_LANGUAGE, *languages()):
        raise BadControl
    app, guild_id = context.app, context.reply.guild_id
    await app.languages.choose(guild_id, None if chosen == SERVER_LANGUAGE else chosen)
    name = language_name(app.languages.of(guild_id))
    await context.reply.note(tr("The language of public messages is now: {language}.", language=name))


async def time_zone(context: Context, typed: str) -> None:
    zone = chosen_zone(typed)
    await NightStore(context.app.store).save_time_zone(context.reply.guild_id, zone)
    await context.reply.note(tr("New game nights now go by the time in {city}.", city=zone_city(zone)))


async def void(context: Context, name: str) -> None:
    app, wanted = context.app, name.split()[-1].upper() if name.strip() else ""
    infos = []
    for game in GAMES:
        table_ids = await app.referee.voidable(context.reply.guild_id, game)
        for table_id in [one for one in table_ids if wanted in ("", table_name(one))][:_LISTED]:
            with suppress(Refusal, ValueError):  # one damaged game must not hide the others
                infos.append(await _finished(context, str(table_id)))
    if wanted and not infos:
        raise _not_voidable()
    infos.sort(key=lambda info: -info.touched_at)
    one = wanted and len(infos) == 1
    await context.reply.open(
        screens.void_question(infos[0]) if one else screens.void_list(infos[:_LISTED], app.clock.now())
    )


def _not_voidable() -> Refusal:
    return Refusal(tr("That table is not among this season’s last {number} rated games.", number=VOIDABLE))


async def _finished(context: Context, table_id: str) -> TableInfo:
    stored = await context.app.store.load(int(table_id)) if table_id.isdecimal() else None
    if stored is None or stored.table.guild_id != context.reply.guild_id:
        raise _not_voidable()
    return from_stored(stored.table)


async def _ask_to_void(context: Context) -> None:
    require_moderator(context)
    await context.reply.show(screens.void_question(await _finished(context, context.value)))


async def _void(context: Context) -> None:
    require_moderator(context)
    info = await _finished(context, context.detail)
    if info.knows(context.reply.user.id):
        raise Refusal(tr("You played in that game, so another moderator has to void it."))
    require_known_moderators(info)
    ruling = _ruling(context, "void", subject=info.id)
    if not await context.app.referee.void(ruling, info.rules.game, rate):
        raise _not_voidable()
    await context.reply.show(note(tr("Done.")))
    await _announce(context, ruling)
    if table := await context.app.registry.get(info.id, ruling.guild_id):
        context.app.presenters.of(table).board.redraw_result()


async def season(context: Context) -> None:
    await context.reply.open(
        screens.season_question(await context.app.referee.season(context.reply.guild_id))
    )


async def _close_season(context: Context) -> None:
    require_moderator(context)
    if not context.detail.isdecimal():
        raise BadControl
    app, ruling = context.app, _ruling(context, "season", subject=int(context.detail))
    if not await app.referee.close_season(ruling):
        raise Refusal(tr("That season is already closed."))
    season, top = int(context.detail), slice(0, PAGE_SIZE)
    boards = [Board(game, season, of_nights=nights) for game in GAMES.values() for nights in (False, True)]
    rankings = [(board, await ranking(app, ruling.guild_id, board, top)) for board in boards]
    await context.reply.show(note(tr("Done.")))
    with speaking(app.languages.of(ruling.guild_id)):
        winners = screens.season_winners(ruling, rankings)
    await context.reply.announce(winners)


async def _cancel(context: Context) -> None:
    await context.reply.show(note(tr("Nothing has changed.")))


HANDLERS: dict[str, Handler] = {
    "void-ask": _ask_to_void,
    "void": _void,
    "season": _close_season,
    "cancel-ruling": _cancel,
}

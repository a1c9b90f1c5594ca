"""Clicks that step through a finished game, or download its record."""

from bot.screens.history import replay
from bot.screens.play.steps import BadControl
from bot.screens.scene import Scene, seat_names
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.language import tr
from engine.replay import Replay
from engine.rules.names import quoted


async def _replayed(context: Context) -> Replay:
    with context.slow_read():
        return await context.app.replays.of(context.table.id)


async def _replay(context: Context) -> None:
    game = await _replayed(context)
    scene = Scene.of(context.table, None, 0)
    wanted = context.detail.partition(":")[0]
    if wanted == "ask":
        await context.reply.form(replay.turn_form(scene, game.turn(0).last))
        return
    if wanted in ("jump", "typed"):
        wanted = context.value if wanted == "jump" else context.fields.get("turn", "").strip()[:100]
        if not wanted.isdecimal():
            raise Refusal(tr("A turn is a whole number, not {typed}.", typed=quoted(wanted)))
    screen = replay.replay(scene, game.turn(int(wanted) if wanted.isdecimal() else 0))
    await (context.reply.show(screen) if context.detail or context.values else context.reply.open(screen))


async def _replays(context: Context) -> None:
    if not context.value.isdecimal():
        raise BadControl
    context.found = await context.app.registry.get(int(context.value), context.reply.guild_id)
    await _replay(context)


async def _record(context: Context) -> None:
    if not context.reply.may_attach:  # before the work of replaying the game
        raise Refusal(tr("I am missing the Attach Files permission here, so I cannot hand you the file."))
    text = (await _replayed(context)).written(seat_names(context.table.info)[0])
    await context.reply.open(replay.record_file(Scene.of(context.table, None, 0), text))


HANDLERS: dict[str, Handler] = {"replay": _replay, "replays": _replays, "record": _record}

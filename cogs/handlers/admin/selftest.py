"""`/referee selftest`: its command, and the clicks that take it to its report."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.delivery.throttles.budget import DELETION
from bot.screens.play.steps import BadControl
from bot.selftest.checks import SelfTest
from bot.selftest.screens import FORM_FIELD
from cogs.context import Context, Handler
from cogs.handlers.admin.referee import require_moderator
from data.errors import Refusal
from engine.language import tr

_ABANDONED_AFTER = 5 * 60


class _Run(NamedTuple):
    test: SelfTest
    busy: asyncio.Lock


_runs: dict[str, _Run] = {}


async def run_selftest(context: Context) -> None:
    test = SelfTest(context.reply, context.app.settings.icons)
    run = _runs[test.key] = _Run(test, asyncio.Lock())
    context.app.clock.run_later(_ABANDONED_AFTER, partial(_abandon, test.key))
    async with run.busy:
        await test.begin(context.reply)


async def _abandon(key: str) -> None:
    if run := _runs.pop(key, None):
        async with run.busy:
            await run.test.clear_up()


async def _clicked(context: Context) -> None:
    require_moderator(context)
    reply, (key, step, answer, *_) = context.reply, f"{context.detail}::".split(":")
    if step == "remove":
        await _remove_ping(context)
        return
    run, over = _runs.get(key), Refusal(tr("That self-test is over. Run /referee selftest again."))
    if run is None or run.test.user_id != reply.user.id:
        raise over
    if step == "menu":
        await reply.done()
        return
    async with run.busy:
        if key not in _runs:
            raise over
        if step == "seen":
            await run.test.change_picture(reply, "picture" in answer, "ping" in answer)
        elif step not in ("changed", "finish"):
            raise BadControl
        elif step == "finish" or not await run.test.open_form(reply, bool(answer)):
            _runs.pop(key, None)
            await run.test.finish(reply, FORM_FIELD in context.fields, context.app.settings.support_url)


async def _remove_ping(context: Context) -> None:
    """It needs no run, so that a ping which a restart has left behind can go."""
    reply, delivery = context.reply, context.app.delivery
    await reply.done()
    if source := reply.interaction.message:
        await delivery.budget.turn(DELETION)
        await delivery.api.delete(reply.channel_id, source.id)


HANDLERS: dict[str, Handler] = {"selftest": _clicked}

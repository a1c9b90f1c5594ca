"""Being forgotten."""

from bot.screens.components.builders import note
from cogs.context import Context, Handler
from cogs.handlers.lobby.opening import forget_in_memory
from engine.language import tr


async def _forget(context: Context) -> None:
    forget_in_memory(context.app, context.reply.user.id)
    await context.app.nights.forget(context.reply.user.id)
    await context.app.registry.forget(context.reply.user.id)
    forget_in_memory(context.app, context.reply.user.id)  # again, for what was drawn meanwhile
    context.app.members.forget(context.reply.user.id)
    await context.reply.show(note(tr("Done. I no longer have your id, your name or your figures.")))


async def _keep(context: Context) -> None:
    await context.reply.show(note(tr("Nothing was removed.")))


HANDLERS: dict[str, Handler] = {"forget": _forget, "keep": _keep}

"""Telling Discord about the slash commands. No failure here keeps the bot from its running games."""

import hashlib
import json
import logging
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import Json
from bot.delivery.services import Delivery
from data.store import StoreError
from engine.runtime.retry import retry_delay

log = logging.getLogger(__name__)

_Tree = app_commands.CommandTree[commands.AutoShardedBot]

_ENTRY_POINT = 4
_SET_BY_DISCORD = ("application_id", "version", "guild_id", "name_localized", "description_localized")
_FIRST_RETRY, _LONGEST_RETRY = 30, 3600
_REMEDIES = {
    50240: "Discord wants the app's Entry Point command kept. Switch Activities off in the Developer Portal, "
    "or delete that command, then restart the bot.",
    30034: "Discord's daily limit on new commands is used up. Restart the bot tomorrow.",
    50001: "The app may not register commands. Check that the token is this app's, and that it was "
    "installed with the applications.commands scope; `cyclemental check --discord` tells.",
}
_OUR_FAULT = "Please report this line as a bug; `cyclemental check --discord` tells which commands stand."


async def sync_commands(tree: _Tree, delivery: Delivery, failures: int = 0) -> None:
    try:
        await _sync_if_changed(tree, delivery)
    except (Undelivered, StoreError) as failure:
        if isinstance(failure, Undelivered) and failure.failure_kind is not FailureKind.DOUBTFUL:
            remedy = _REMEDIES.get(failure.code, _OUR_FAULT)
        else:
            asked_wait = failure.retry_after if isinstance(failure, Undelivered) else 0
            wait = max(retry_delay(failures + 1, _FIRST_RETRY, _LONGEST_RETRY), asked_wait)
            delivery.clock.run_later(wait, partial(sync_commands, tree, delivery, failures + 1))
            remedy = f"It will be tried again in {wait:.0f} s."
        words = "Slash commands could not be synced, so they may be missing or old; games go on: %s. %s"
        log.error(words, failure, remedy, extra={"kind": "sync"})


async def _sync_if_changed(tree: _Tree, delivery: Delivery) -> None:
    wanted = await _payload(tree)
    digest = hashlib.sha256(json.dumps([tree.client.application_id, wanted], sort_keys=True).encode())
    registered = await delivery.api.commands()
    # The stored digest would not show that somebody else has removed a command.
    whole = {command["name"] for command in registered} >= {command["name"] for command in wanted}
    if whole and await delivery.store.get_meta("commands") == digest.hexdigest():
        return
    # An app with Activities has an Entry Point command, and Discord refuses a list that leaves it out.
    entry_points = [
        {key: value for key, value in command.items() if key not in _SET_BY_DISCORD}
        for command in registered
        if command.get("type") == _ENTRY_POINT
    ]
    await delivery.api.replace_commands(wanted + entry_points)
    await delivery.store.set_meta("commands", digest.hexdigest())
    log.info("Slash commands synced")


async def _payload(tree: _Tree) -> list[Json]:
    assert tree.translator
    try:
        return [
            await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()
        ]
    except app_commands.TranslationError as error:
        log.error("Slash commands stay in English until their catalogue is mended: %s", error)
        return [command.to_dict(tree) for command in tree.get_commands()]

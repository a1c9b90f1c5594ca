"""Commands and clicks that leave tables as they are: the guide, the cards, the log and replays."""

import discord

from bot.app import App
from bot.screens.components.builders import MOST_OPTIONS, Message
from bot.screens.games.in_play import in_play
from bot.screens.help import cards
from bot.screens.help.guide import Links, guide
from bot.screens.help.reference import Reference
from bot.screens.history.log import log
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.core.game import Game
from engine.games import GAMES
from engine.language import nearest_language, speaking, tr
from engine.rules.resolved import standard_rules


async def show_guide(context: Context, game: Game) -> None:
    await context.reply.open(guide(await _in_this_channel(context, game), 0, _links(context)))


async def show_card(context: Context, game: Game, name: str) -> None:
    reference = await _in_this_channel(context, game)
    names = reference.rules.card_file.entry_names
    found = names.search(name)
    await context.reply.open(cards.card(reference, found[0] if found else names.read(name)))


async def card_choices(app: App, interaction: discord.Interaction, game: Game, typed: str) -> dict[str, str]:
    """For autocomplete: the keys and local names of what is in play in that channel."""
    try:
        rules, _ = await app.rules_at(interaction.guild_id or 0, interaction.channel_id or 0, game)
    except Refusal:  # there is no way to tell them that the database is down
        rules = standard_rules(game.name)
    with speaking(nearest_language(str(interaction.locale))):
        found = [key for key in rules.card_file.entry_names.search(typed) if key in in_play(rules)]
        return {key: rules.card_file.name(key) for key in found[:MOST_OPTIONS]}


def look_up(context: Context, reference: Reference, action: str, detail: str) -> Message:
    """The page of the guide, the pile or the card that a click asks for."""
    if action == "rules":
        page = detail.split(":")[1:2] or ["0"]
        if not page[0].isdecimal():
            raise BadControl
        return guide(reference, int(page[0]), _links(context))
    if not context.values:
        return cards.pile(reference)
    if context.value not in reference.rules.card_file.entries:
        raise BadControl
    return cards.card(reference, context.value)


def _links(context: Context) -> Links:
    return Links(context.app.settings.privacy_url, context.app.settings.support_url)


async def _in_this_channel(context: Context, game: Game) -> Reference:
    table = await context.app.registry.in_channel(context.reply.channel_id)
    context.found = table if table and table.game is game else None
    return await _reference(context, game)


async def _reference(context: Context, game: Game) -> Reference:
    if context.found:
        return Reference.at(context.scene(events=0))
    return Reference(await context.app.default_rules(context.reply.guild_id, game))


async def _look_up(context: Context) -> None:
    game = GAMES.get(context.detail.partition(":")[0]) if context.detail else context.table.game
    if game is None:
        raise BadControl
    await _show(context, look_up(context, await _reference(context, game), context.action, context.detail))


async def _show(context: Context, page: Message) -> None:
    """A panel's buttons open the page in its place, and the board's in a private message of its own."""
    await (context.show_page if _takes_panels_place(context) else context.reply.show)(page)


def _takes_panels_place(context: Context) -> bool:
    reply = context.reply
    if context.found is None or context.seat is None or not reply.on_private_message:
        return False
    # Only a page's own buttons have a detail. A page from the board or a command leaves a live panel alone.
    return context.is_on_panel or not context.detail or not context.presenter.has_live_panel(reply.user.id)


async def _close(context: Context) -> None:
    await context.reply.close()


async def _log(context: Context) -> None:
    if context.table.public is None:
        raise Refusal(tr("The cards have not been dealt yet."))
    page = int(context.detail) if context.detail.isdecimal() else None
    await _show(context, log(context.scene(events=None), page))


HANDLERS: dict[str, Handler] = {
    "log": _log,
    "rules": _look_up,
    "pile": _look_up,
    "close": _close,
}

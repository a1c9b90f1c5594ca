"""Which language a server's public messages are in, and the slash commands' descriptions in each."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.screens.components.builders import clip
from data.store import Store, StoreError
from data.store.queries import languages
from data.store.queries.languages import ServerLanguage
from engine.language import ENGLISH, load_catalogues, nearest_language, speaking, tr

# The names of slash commands are left alone, so that each is typed the same way everywhere.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
_LONGEST, _LONGEST_IN_A_MENU = 100, 32
_UNSET = ServerLanguage()


class ServerLanguages:
    """The language of each server's public messages, which presenters ask for with every board.

    It is held in memory. A server that speaks English by default has no entry.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[int, ServerLanguage] = {}

    async def load(self) -> None:
        await asyncio.to_thread(load_catalogues)
        self._known = await self._store.read(languages.load)

    def of(self, guild_id: int) -> str:
        chosen, locale = self._known.get(guild_id, _UNSET)
        return nearest_language(chosen or locale)

    async def choose(self, guild_id: int, language: str | None) -> None:
        """With None, follow the server's own setting in Discord."""
        wanted = self._known.get(guild_id, _UNSET)._replace(chosen=language)
        await self._store.write(languages.save, guild_id, wanted)
        self._known[guild_id] = wanted

    async def notice(self, guild_id: int, locale: discord.Locale | None) -> None:
        """Note the server's own setting in Discord, which comes with each interaction."""
        known = self._known.get(guild_id, _UNSET)
        if locale and nearest_language(locale.value) != nearest_language(known.locale):
            self._known[guild_id] = known = known._replace(locale=locale.value)
            with suppress(StoreError):  # the first click after a restart tells it again
                await self._store.write(languages.save, guild_id, known)


def worded(words: Callable[[], str]) -> app_commands.locale_str:
    """A description or a choice that is more than one constant message."""
    with speaking(ENGLISH):
        return app_commands.locale_str(words(), words=words)


class Translator(app_commands.Translator):
    """Gives discord.py the commands' words in each language, when they are synced."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_menu = isinstance(context.data, app_commands.ContextMenu)
        if context.location not in _TRANSLATED and not is_menu:
            return None
        with speaking(nearest_language(locale.value)):
            words: str = string.extras["words"]() if "words" in string.extras else tr(string.message)
        return None if words == string.message else clip(words, _LONGEST_IN_A_MENU if is_menu else _LONGEST)

"""The real bot inside simcord, and people who use it. No other test module knows simcord."""

import asyncio
import contextvars
import json
import os
import re
from pathlib import Path
from typing import NamedTuple

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.interactions import base_payload

from bot.client import Settings, create_bot
from bot.delivery.throttles.budget import Budget
from bot.demo.icons import supply_icons
from bot.screens.play.steps import write_move
from engine.games import GAMES
from engine.rules.resolved import standard_rules
from tests.e2e.screens import Screen

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")

_EPHEMERAL = 64
_MOST_TAPS = 8
_CLICK, _UPDATE = 3, 7
_TOKEN = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")


class Request(NamedTuple):
    method: str
    path: str
    json: dict | None
    reader: int | None  # the one user who can see what it carries, or None for everyone

    @property
    def message(self):
        body = self.json if isinstance(self.json, dict) else {}
        return body.get("data", body)


class World:
    def __init__(self, database, dealer):
        self.database, self.dealer = database, dealer
        self._settings = {"computer_delay": 0, "merge_delay": 0, "requests_per_second": 100_000}
        self._settings["double_tap_seconds"] = 0  # tests click faster than people
        self._settings.setdefault("icons", False)
        self._interactions = {}
        self.locales = {}  # Discord's, by the id of a person or a server

    def _new_bot(self):
        self.bot = create_bot(Settings(**self._settings, think_workers=0, database_path=self.database))
        return self.bot

    async def __aenter__(self):
        self._env = env = simcord.Env(self._new_bot(), settle_timeout=60)
        await env.start()
        settle = env._settle_internal
        # simcord polls every 50 ms, which would be most of a test's time.
        env._settle_internal = lambda **options: settle(**options | {"idle": 0.001})
        self._give_locales(env.backend)
        self.guild = env.create_guild("Home")
        self.channel = self.new_channel()
        self.people = [self.person(name) for name in NAMES]
        self.ana, self.ben, self.cleo, self.dev, *_ = self.people
        await self.settle()
        return self

    async def __aexit__(self, *failure):
        try:
            self._log_requests()
            await self._env.shutdown()
            self._env.raise_errors()
        finally:
            await self.bot.close()

    def _give_locales(self, backend):
        emit = backend.emit

        def localised(event, payload, *args, **options):
            if event == "INTERACTION_CREATE" and "member" in payload:
                payload["locale"] = self.locales.get(int(payload["member"]["user"]["id"]), "en-US")
                payload["guild_locale"] = self.locales.get(int(payload["guild_id"]), "en-US")
            return emit(event, payload, *args, **options)

        backend.emit = localised

    def _log_requests(self):
        """For holding against Discord's OpenAPI description. One write, as tests may run side by side."""
        if log := os.environ.get("REQUEST_LOG"):
            lines = [json.dumps({"method": m, "path": p, "json": j}) + "\n" for m, p, j, _ in self.requests()]
            with Path(log).open("ab", buffering=0) as file:
                file.write("".join(lines).encode())

    @property
    def now(self):
        return self._env.now().timestamp()

    @property
    def store(self):
        return self.bot.app.store

    async def settle(self):
        await self._env.settle()

    async def wait(self, seconds):
        until, clock = self.now + seconds, self.bot.app.clock
        while clock.next_due <= until:
            await self._env.advance_time(max(clock.next_due - self.now, 0) + 1e-5)
            clock.ring()
            await self.settle()
        await self._env.advance_time(max(until - self.now, 0))

    async def restart(self, after=0, meanwhile=None, **settings):
        """The bot saves nothing when it stops, so this is also what a kill leaves behind."""
        await self.bot.app.close()
        await self.store.close()
        await self._env.advance_time(after)
        self._settings |= settings
        if meanwhile:
            backend = self._env.backend
            listeners, backend.subscribers = backend.subscribers, []
            meanwhile()
            backend.subscribers = listeners
        await self._env.restart_bot(self._new_bot())
        await self.wait(1)

    async def gateway(self, event):
        """Tell the bot that its gateway did "disconnect" or is "resumed"."""
        self.bot.app.clock.context.run(self.bot.dispatch, f"shard_{event}", 0)
        await self.settle()

    def let_requests_queue(self, monkeypatch):
        """simcord takes a request that waits for its turn to be stuck, unless it is told."""
        turn = Budget.turn
        monkeypatch.setattr(
            Budget, "turn", lambda *args: self._env.external_wait(turn(*args), reason="budget")
        )

    @staticmethod
    def in_real_time(waiting):
        """simcord stops the bot's timeouts while a thread is at work, so this hides one from it."""
        return contextvars.Context().run(asyncio.ensure_future, waiting)

    def with_id(self, wanted, make, *args, **options):
        """Make a server, a channel or a person that a stored game already knows."""
        backend = self._env.backend

        def once():
            del backend.snowflake
            return wanted

        backend.snowflake = once
        return make(*args, **options)

    def new_guild(self):
        return self._env.create_guild("Elsewhere")

    def new_channel(self, guild=None):
        return (guild or self.guild).create_text_channel("games")

    def new_thread(self, channel):
        backend = self._env.backend
        return backend.create_thread(channel.id, "A thread", backend.bot_user.id)

    def person(self, name, *, moderator=False, guild=None, bot=False, locale="en-US"):
        guild = guild or self.guild
        permissions = discord.Permissions(manage_messages=True)
        roles = [guild.create_role("Moderators", permissions=permissions)] if moderator else []
        user = self._env.create_user("user", global_name=name, bot=bot)
        self.locales[user.id] = locale
        return Person(self, guild.add_member(user, roles=roles), name)

    async def deny(self, *permissions):
        """Take these from the bot in the channel, and give back all others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        backend = self._env.backend
        backend.set_overwrite(
            self.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, 0, denied)
        )
        await self.settle()

    def fail(self, method, path, status, code=0, times=1):
        self._env.inject_error(method, path, status=status, code=code, times=times)

    def delete_message(self, screen):
        self._env.backend.delete_message(screen.channel_id, screen.id)

    def delete_channel(self, channel):
        self._env.backend.delete_channel(channel.id)

    def remove_bot(self):
        self._env.backend.remove_guild(self.guild.id)

    def invite_bot_again(self):
        self._env.backend._reserved_ids.discard(self.guild.id)
        self.guild = self._env.create_guild("Home", id=self.guild.id)

    def screens(self, channel=None):
        """The bot's public messages in a channel, oldest first."""
        stored = self._env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Screen(message) for message in stored if message.components and not message.is_ephemeral]

    def boards(self, channel=None):
        return [screen for screen in self.screens(channel) if not screen.pinged and not screen.has("replay")]

    @property
    def board(self):
        (board,) = [screen for screen in self.boards() if screen.has("rules")] or self.boards()[-1:]
        return board

    @property
    def pings(self):
        return [screen for screen in self.screens() if screen.pinged]

    @property
    def result(self):
        return [screen for screen in self.screens() if screen.has("replay")][-1]

    def use_icons(self):
        """From now on, cards are shown by their own icons, as they are on Discord."""
        supply_icons(self._env)

    def preview(self, person):
        """The channel as a page for a browser, inside `async with`."""
        return self._env.preview(self.channel, viewers=[person.actor], layout="channel")

    def download(self, screen):
        (attachment,) = screen.attachments
        return self._env.backend.cdn.get(attachment["url"])

    @property
    def request_count(self):
        return len(self._env.http_requests)

    def requests(self, since=0):
        return [
            Request(sent.method, sent.path, sent.json, self._reader(sent))
            for sent in self._env.http_requests[since:]
        ]

    def _reader(self, sent):
        token = _TOKEN.match(sent.path)
        interaction = token and self._interactions.get(token[1])
        if not interaction:
            return None
        body = sent.json or {}
        if sent.method == "POST" and body.get("type") != _UPDATE:
            private = body.get("data", body).get("flags", 0) & _EPHEMERAL
        else:
            stored = self._env.backend.messages.get(interaction.channel_id, {})
            edited = stored.get(interaction.message_id or interaction.source_message_id)
            private = edited and edited.is_ephemeral
        return interaction.user_id if private else None

    def _answer(self, result, public=False):
        """What an interaction led to: a message, a form, or None for a silent acknowledgement."""
        self._interactions[result._interaction.token] = result._interaction
        assert result.acknowledged, "An interaction was left unanswered."
        if result.modal:
            return result
        shown = (result.followups or [result.response])[-1]
        if shown is None or (result.deferred and not shown.ephemeral and not public):
            return None
        assert shown.ephemeral != public, f"An answer was given in {'private' if public else 'public'}."
        return Screen(shown._message)

    async def at_once(self, *clicks, delivered=1, apart=0):
        """Clicks that reach the bot together, or late. Each is (person, screen, custom_id, *values).

        `apart` is the seconds between them by Discord's clock.
        """
        backend, results = self._env.backend, []
        for person, screen, custom_id, *values in clicks:
            backend.advance_clock(apart)
            data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": values}
            record, payload = base_payload(
                backend,
                type=_CLICK,
                channel_id=screen.channel_id,
                guild_id=person.actor.guild.id,
                user_id=person.id,
                data=data,
            )
            record.source_message_id = screen.id
            payload["message"] = dict(serializers.message_payload(backend, screen.stored))
            for _ in range(delivered):
                backend.emit("INTERACTION_CREATE", payload)
            results.append(simcord.InteractionResult(self._env, record))
        await self.settle()
        return [self._answer(result) for result in results]

    async def lobby(self, *people, game="cyclemental", **options):
        host, *others = people
        self.played = GAMES[game]
        host.panel = await host.command(f"{game} start", **options)
        for person in others:
            person.panel = await person.click(self.board, "join")

    async def game(self, *hands, game="cyclemental", computers=0, options=None, **position):
        """Ana has the first hand, Ben the second, and so on; computers have the last."""
        people = self.people[: len(hands) - computers]
        await self.lobby(*people, game=game, computers=computers, **options or {})
        self.dealer.stack(hands, **position)
        await self.ana.click(self.ana.panel, "start")

    async def won_game(self):
        """A rated game of Spellcraft, in which Ana knocks Ben out on the third turn."""
        await self.game("energy earth", "water fire", game="spellcraft", hp=[9, 1])
        await self.ana.play("play earth")
        await self.ben.play("play water")
        await self.ana.play("play energy @1")

    async def moves(self, screen=None):
        stored = await self.store.load((screen or self.board).table_id)
        return [move.text for move in stored.moves]


class Person:
    def __init__(self, world, actor, name):
        self._world, self.actor, self.id, self.name = world, actor, actor.id, name
        self.panel = None

    async def command(self, name, channel=None, /, *, in_public=False, **options):
        """`in_public` is for a command whose answer everyone should see."""
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        return self._world._answer(
            await self.actor.slash(channel or self._world.channel, name, **options), in_public
        )

    async def complete(self, name, option, typed):
        choices = await self.actor.autocomplete(self._world.channel, name, option, typed)
        return {choice["name"]: choice["value"] for choice in choices}

    async def click(self, screen, action, label="", *, in_public=False):
        return await self.use(screen, screen.control(action, label), in_public=in_public)

    async def choose(self, screen, action, *values):
        return await self.use(screen, screen.control(action), values)

    async def use(self, screen, control, values=None, *, in_public=False):
        message, custom_id = simcord.ResponseMessage(self._world._env, screen.stored), control["custom_id"]
        if values is None:
            return self._world._answer(await self.actor.click(message, custom_id=custom_id), in_public)
        return self._world._answer(
            await self.actor.select(message, list(values), custom_id=custom_id), in_public
        )

    @property
    def panel(self):
        """The message that a test named as their panel or, once the bot has deleted that, their newest."""
        stored = self._panel and self._world._env.backend.messages.get(self._panel.channel_id)
        if stored and self._panel.id not in stored:
            own = [Screen(one) for one in stored.values() if one.is_ephemeral and one.visible_to(self.id)]
            self._panel = next(
                (one for one in reversed(own) if one.has("log") or one.has("leave")), self._panel
            )
        return self._panel

    @panel.setter
    def panel(self, screen):
        self._panel = screen

    async def fill(self, form, **fields):
        return self._world._answer(await self.actor.submit_modal(form, fields))

    async def play(self, moves, rules=None):
        """Make a move, written as in a record but with no seat, through the panel's own controls.

        Several are parted by commas, as in "pass, give fire".
        """
        if not self.panel.moves and self.panel.has("hand"):
            await self.click(self.panel, "hand")  # back from Options or the Log
        for move in moves.split(","):
            for _ in range(_MOST_TAPS):
                control, values, is_last = self.panel.way_to(self._world.played, move, rules)
                await self.use(self.panel, control, values)
                if is_last:
                    break
            else:
                raise AssertionError(f"{move} takes more than {_MOST_TAPS} taps.")

    def press(self, move):
        """The last click of a move that is on offer, to be sent later or along with others."""
        game = self._world.played
        control, values, is_last = self.panel.way_to(game, move)
        if is_last:
            return self, self.panel, control["custom_id"], *(values or ())
        written = write_move(standard_rules(game.name), game.read_move(f"0 {move}"))
        return self, self.panel, f"{control['custom_id'].rpartition(':')[0]}:{written}"

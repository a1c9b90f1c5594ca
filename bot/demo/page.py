"""simcord's page, made live: real time, typed commands, several people, and threads."""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import Any

import simcord
from PIL import Image
from simcord.preview._media import MediaInfo, MediaWorker

from bot.delivery.api.outgoing import EPHEMERAL
from bot.demo.commands import read_command
from bot.screens.components.names import escape_lightly
from data.errors import Refusal
from engine.language import speaking, tr

_USER_COMMAND = 2
_TICK = 0.1
_LONGEST_STEP = 5  # after the computer has slept, time catches up by steps
_APPENDED = {"/preview.css": "page.css", "/app.js": "page.js"}
_REPLACED = {
    # The page keeps a menu's last pick, and takes the same pick again for no pick at all. Discord shows
    # whatever the message says once it has been edited.
    "/select-drafts.js": {
        "return { observe, reset,": "return { drafts: state.drafts, observe, reset,",
        "&& changed) dispatch(": "&& (changed || !dropdown.multi)) dispatch(",
        # It also closes a menu that a loading picture pushes out of sight for an instant.
        "if (rect.bottom <= 0 || rect.top >= viewportHeight) {": "if (rect.bottom <= 0) {",
    },
    # Opening a menu redraws every picture. Each keeps its shape meanwhile, so that nothing jumps.
    "/media.js": {"image.width = width;": "image.width = width; image.style.aspectRatio = width / height;"},
}


@asynccontextmanager
async def live_page(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    people: Sequence[simcord.MemberActor],
    language: str,
    port: int | None,
) -> AsyncIterator["LivePage"]:
    preview = env.preview(channel, viewers=people, layout="channel", port=port)
    page = LivePage(env, preview, language)
    try:
        await preview.__aenter__()
    except (OSError, simcord.SetupError) as error:
        raise Refusal(f"The demo cannot be served: {error}. Try another --port.") from None
    ticking = asyncio.create_task(page.keep_time())
    try:
        yield page
    finally:
        ticking.cancel()
        await asyncio.wait([ticking])
        await preview.close()


class _OwnPictures(MediaWorker):
    """simcord starts a process to vet each picture, leaving a hand blank meanwhile. Ours need none."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        with suppress(OSError), Image.open(io.BytesIO(blob), formats=("WEBP", "PNG")) as image:
            kind, (width, height) = str(image.format), image.size
            return MediaInfo(kind, width, height, 1, 4 * width * height, blob, Image.MIME[kind])
        return await super().validate(key, blob, media_time=media_time)


class LivePage:
    """Makes simcord's preview playable by wrapping its private methods. The demo's server has one.

    A `tab` is simcord's state for one browser tab.
    """

    def __init__(self, env: Any, preview: Any, language: str) -> None:
        self._env, self.preview, self._language = env, preview, language
        self._home = preview.channel
        self.lock = asyncio.Lock()  # simcord does one thing at a time
        preview._media_worker = _OwnPictures()
        self._their_static, preview._server._static = preview._server._static, self._static
        self._their_settle, env._settle_internal = env._settle_internal, self._settle
        self._their_action, preview._action = preview._action, self._action
        self._their_publish, preview._publish = preview._publish, self._publish

    async def keep_time(self) -> None:
        """Let the bot's timers run in real time, and show what they do."""
        env = self._env
        began, began_for_bot, shown = time.time(), env.now(), len(env.http_requests)
        while True:
            await asyncio.sleep(_TICK)
            async with self.lock:
                lag = time.time() - began - (env.now() - began_for_bot).total_seconds()
                # The page may be in the middle of an operation of its own; the next tick makes up for it.
                with suppress(TimeoutError, simcord.SetupError):
                    await env.advance_time(min(max(lag, 0), _LONGEST_STEP))
                    if (requests := len(env.http_requests)) != shown:
                        await self.preview.refresh()
                        shown = requests

    async def _static(self, request: Any) -> Any:
        response = await self._their_static(request)
        for theirs, ours in _REPLACED.get(request.path, {}).items():
            response.text = response.text.replace(theirs, ours)
        if name := _APPENDED.get(request.path):
            response.text += "\n" + (files("data") / "demo" / name).read_text(encoding="utf-8")
        return response

    async def _settle(self, *, dispatch: str | None = None, **_: object) -> None:
        # A click must not wait for the computers' moves that follow it.
        with suppress(TimeoutError):
            await self._their_settle(timeout=0.25 if dispatch else 0.01, idle=0.005, dispatch=dispatch)

    def _channels(self) -> dict[str, Any]:
        return {str(channel.id): channel for channel in (self._home, *self._home.threads)}

    def _publish(self, tab: Any, *, reason: str = "action") -> None:
        channels = self._channels()
        if str(tab.channel_id) not in channels:  # its thread was deleted
            tab.channel_id = self._home.id
        self._their_publish(tab, reason=reason)
        with speaking(self._language):
            tab.snapshot["demo"] = {
                "channels": [{"id": key, "name": channel.name} for key, channel in channels.items()],
                "words": {"person": tr("Playing as"), "channel": tr("Channel or thread"), "apps": tr("Apps")},
                "apps": self._apps_menu(tab),
            }

    def _apps_menu(self, tab: Any) -> list[dict[str, str]]:
        """The page has no menu on a member, so each of its commands is listed with each other person."""
        commands = self._env.backend.commands[None].values()
        names = {
            command["name"]: command.get("shown_name", command["name"])
            for command in commands
            if command.get("type") == _USER_COMMAND
        }
        others = [person for person in tab.snapshot["viewers"] if str(person["id"]) != str(tab.viewer.id)]
        return [
            {"command": name, "target": person["id"], "name": f"{person['name']}: {shown}"}
            for person in others
            for name, shown in names.items()
        ]

    async def _action(self, tab_id: str | None, body: object) -> object:
        if not isinstance(body, Mapping):
            return await self._their_action(tab_id, body)
        async with self.lock:
            tab, channels = self.preview._get_page(tab_id), self._channels()
            if body.get("kind") == "viewer" and (wanted := channels.get(str(body.get("channel_id")))):
                tab.channel_id = wanted.id
            elif body.get("kind") == "send_message" and str(body.get("content")).lstrip().startswith("/"):
                body = {**body, **self._as_command(tab, str(body["content"]))}
            if body.get("kind") == "viewer" and "command" in body:
                await self._run_from_apps_menu(tab, body, channels.get(str(tab.channel_id), self._home))
            # A preview has one channel, so each action borrows it.
            self.preview.channel = channels.get(str(tab.channel_id), self._home)
            try:
                # The bot judges stale clicks itself, as it must on Discord.
                return await self._their_action(tab_id, {**body, "published_revision": tab.revision})
            finally:
                self.preview.channel = self._home

    async def _run_from_apps_menu(self, tab: Any, body: Mapping[str, object], channel: Any) -> None:
        for person in self.preview.viewers:
            if str(person.id) == str(body.get("target")):
                with suppress(simcord.SetupError):
                    await tab.viewer.context_menu(channel, str(body["command"]), person)

    def _as_command(self, tab: Any, typed: str) -> dict[str, object]:
        """The page runs a command that is picked from its list, but would post a typed one as chat."""
        people = {str(person["id"]): person["name"] for person in tab.snapshot["viewers"]}
        try:
            with speaking(self._language):
                command, options = read_command(typed, tab.command_catalog["entries"], people)
        except Refusal as refusal:
            self._tell(tab, f"⚠️ {escape_lightly(str(refusal))}")
            return {"content": ""}  # which the page turns down, so that what was typed stays
        return {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }

    def _tell(self, tab: Any, words: str) -> None:
        backend = self._env.backend
        backend.create_message(
            tab.channel_id,
            backend.bot_user.id,
            words,
            flags=EPHEMERAL,
            interaction_metadata={"user": {"id": str(tab.viewer.id)}},
            broadcast=False,
        )
        self._publish(tab)

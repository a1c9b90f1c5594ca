"""The real bot in a browser, on simcord's imitation of Discord.

simcord's page was made for looking at tests, so a live game needs a few of its private names. They
are all here, and its version is pinned.
"""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import simcord

from bot.client import create_bot
from bot.settings import Settings
from data.errors import Refusal
from engine.core.rules import Rules
from engine.rules_files import player_counts

_TICK = 0.1
_LONGEST_STEP = 5  # after the computer has slept, time catches up by steps
# Added to the page's own files. Without the test tools around it the channel fits a phone, and like
# Discord it stays at the newest controls until the player scrolls up.
_ADDITIONS = {
    "/preview.css": "\n.preview-toolbar, .messages-sidebar { display: none !important; }",
    "/app.js": """
{
  const timeline = document.querySelector(".channel-timeline");
  let following = true;
  const note = () => { following = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40; };
  for (const input of ["wheel", "touchmove", "keyup", "mouseup"]) {
    timeline.addEventListener(input, (event) => {
      if (event.target.closest("button, .preview-select") && input.endsWith("up")) return;
      following = false;
      setTimeout(note, 300);
    }, { passive: true });
  }
  timeline.addEventListener("mousedown", (event) => { if (event.target === timeline) following = false; });
  setInterval(() => { if (following) timeline.scrollTop = timeline.scrollHeight; }, 50);
}""",
}


@asynccontextmanager
async def demo(rules: Rules, computers: int, port: int | None, computer_delay: float) -> AsyncIterator[Any]:
    """Serve a page that shows a lobby with the computers seated. Yields simcord's preview."""
    computers = min(computers, max(player_counts(rules)) - 1)
    with tempfile.TemporaryDirectory(prefix="cyclemental-demo-", ignore_cleanup_errors=True) as folder:
        settings = Settings(
            database_path=Path(folder, "demo.db"), merge_delay=0.2, computer_delay=computer_delay
        )
        bot = create_bot(settings)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                env.backend.bot_user.name = "Cyclémental"
                user = env.create_user("player", global_name="Player")
                guild = env.create_guild("Demo", owner=user)
                channel, player = guild.create_text_channel("games"), guild.add_member(user)
                await bot.venue.store.save_default_rules(guild.id, rules.game, rules.text)
                await player.slash(channel, f"{rules.game} start", computers=computers)
                preview = env.preview(channel, viewers=[player], layout="channel", port=port)
                _adapt_page(preview)
                try:
                    await preview.__aenter__()
                except (OSError, simcord.SetupError) as error:
                    raise Refusal(f"The demo cannot be served: {error}. Try another --port.") from None
                ticking = asyncio.create_task(_keep_live(env, preview))
                try:
                    yield preview
                finally:
                    ticking.cancel()
                    await asyncio.wait([ticking])
                    await preview.close()
        finally:
            await bot.close()


def _adapt_page(preview: Any) -> None:
    serve = preview._server._static

    async def serve_with_additions(request: Any) -> Any:
        response = await serve(request)
        if request.path in _ADDITIONS:
            response.text += _ADDITIONS[request.path]
        return response

    preview._server._static = serve_with_additions


async def _keep_live(env: Any, preview: Any) -> None:
    """Let the bot's timers run in real time, and show what they do."""
    lock = asyncio.Lock()
    settle, act = env._settle_internal, preview._action

    async def settle_briefly(*, dispatch: str | None = None, **_: object) -> None:
        # A click must not wait for the computers' moves that follow it.
        with suppress(TimeoutError):
            await settle(timeout=0.25 if dispatch else 0.01, idle=0.005, dispatch=dispatch)

    async def act_on_the_latest(page_id: str | None, body: Any) -> Any:
        async with lock:
            # The bot judges stale clicks itself, as it must on Discord.
            if isinstance(body, Mapping):
                body = {**body, "published_revision": preview._get_page(page_id).revision}
            return await act(page_id, body)

    env._settle_internal, preview._action = settle_briefly, act_on_the_latest
    began, began_for_bot, shown = time.time(), env.now(), len(env.http_requests)
    while True:
        await asyncio.sleep(_TICK)
        async with lock:
            lag = time.time() - began - (env.now() - began_for_bot).total_seconds()
            # The page may be in the middle of an operation of its own; the next tick makes up for it.
            with suppress(TimeoutError, simcord.SetupError):
                await env.advance_time(min(max(lag, 0), _LONGEST_STEP))
                if (requests := len(env.http_requests)) != shown:
                    await preview.refresh()
                    shown = requests

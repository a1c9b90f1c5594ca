"""A Discord on 127.0.0.1, for tests and benchmarks of the real bot process.

It follows Discord's documentation and has never been compared with the real service.

    async with Loopback(Config(seed=1)) as discord, BotProcess(discord) as bot:
        channel, player = discord.channel(discord.guild()), discord.user("Player 1")
        await bot.wait_ready()
        ack = await discord.slash(player, channel, "cyclemental start", computers=1)
        board = await discord.until(lambda: discord.messages(channel))
        ack = await discord.click(player, board[0], "Start")
        assert ack.latency < 3 and not discord.stats.problems

The world (`Loopback`)
    guild(shard=, shard_count=, locale=), channel(guild), user(name, moderator=, locale=)
    thread(channel, private=), threads(channel), mention_bot(thread)
    add_entry_point()
    Guilds made in a row spread over the shards of any shard count.

Acting. Each call sends at once and returns an `Interaction`; awaiting that gives an `Ack` with
`type`, `latency`, `message`, `modal` and `choices`. It never raises: when the deadline passes,
`type` is None and `latency` infinite. `Interaction.delivered` is false if the bot could not have
heard; `.original` and `.followups` show what its token has written since.
    slash(user, channel, "group name", option=value)   a value may be a `User` or an `Upload`
    autocomplete(user, channel, "group name", "option", option="typed so far")
    user_command(user, channel, name, target)          from the target's Apps menu
    click(user, message, control)                      a `Control`, its custom id or its label
    select(user, message, control, values)
    submit_modal(ack.modal, {custom id or label: value})
These raise ValueError for what Discord's client would not send. To misbehave:
    click or select on an older `Message`              a stale click
    forge(user, message, custom_id, values)            a made-up one
    repeat(interaction)                                the same event twice

Seeing. A `Message` is one unchanging version, with `text`, `controls`, `attachments`, `viewer`
(None if public) and the whole of it as `json`.
    messages(channel, viewer), latest(message), dismiss(message), until(condition)
    on_change(listener)   a `Change` for each create, edit and delete that somebody can see
    on_ping(listener)     a `Ping` for each mention that would notify
Past `Config.ephemerals_kept` in a channel, a user's oldest ephemeral message counts as dismissed,
and an update that answers a click on a dismissed one gets 10008.
Listeners are plain functions. What they raise is raised again when the server closes.

Going wrong (`discord.faults`, seeded by `Config.seed`)
    latency(fixed, jitter)
    rate_limit(), server_error(), reset(), hang()      each takes a `Burst`; calm() ends them all
    ban(seconds)                                       Cloudflare turns every request away
    refuse(when, code=, routes=)                       a rule that we did not foresee
    drop_gateway(resume=, seconds=, shard=), expire_tokens(user)
    delete_message(), age_message(), delete_channel(), archive(), lock(), reopen()
    revoke(channel, Permission...), restore(), remove_bot(), add_bot(), guild_outage()
    leave(guild, user), delete_emoji(name)
A `Burst` is `count=`, `seconds=`, `chance=` and `routes=`. The routes, which `Stats.requests` also
counts, are: callback, followup, token_get, token_edit, token_delete (by an interaction's token);
send, get, edit, delete, thread, channel, member (in a guild); login, commands, sync, emojis,
emoji_upload (at start-up).

`Config` holds deadlines, rate limits and the request log, `discord.stats` the counts (`Stats`).
`BotProcess` runs `cyclemental run`, or another entry point such as "benchmarks.bare_bot:main".

Where Discord publishes nothing, these are guesses: 5 requests in 5 s for each route in a channel; 50
threads in 5 minutes; 50 new emojis a minute; 5 requests in 2 s for a token; nonces last 3 minutes; a
message over an hour old takes 3 more edits, then 429 with code 30046; buttons work in an archived thread
and are dead in a locked one. Where its documentation allows two readings, the stricter holds:
`attachment://` finds an earlier upload only if the edit lists it, and a Components V2 message lists no
attachments.

Memory is bounded by the messages that stand plus 15 minutes of tokens. A long run that keeps
opening channels should delete the finished ones.
"""

from .faults import Burst, Faults
from .interactions import Interaction
from .model import (
    Ack,
    Attachment,
    Change,
    Channel,
    Config,
    Control,
    Guild,
    Message,
    Modal,
    Option,
    Permission,
    Ping,
    Rate,
    Stats,
    Upload,
    User,
)
from .process import HURRIED, BotProcess
from .server import Loopback

__all__ = [
    "HURRIED",
    "Ack",
    "Attachment",
    "BotProcess",
    "Burst",
    "Change",
    "Channel",
    "Config",
    "Control",
    "Faults",
    "Guild",
    "Interaction",
    "Loopback",
    "Message",
    "Modal",
    "Option",
    "Permission",
    "Ping",
    "Rate",
    "Stats",
    "Upload",
    "User",
]

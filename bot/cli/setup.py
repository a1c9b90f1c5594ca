"""`cyclemental setup`: from no Discord application to a saved token and an invite link."""

import argparse
import asyncio
import os
import re
import sys
import tempfile
from getpass import getpass
from pathlib import Path

from pydantic import SecretStr, ValidationError

from bot.process.application import Inspection, inspect_application
from bot.process.login import REJECTED_TOKEN, invite_link
from bot.settings import ENV_FILE, Settings, env_file_text
from data.errors import Refusal

_STEPS = """
You need a Discord account, and a server that you manage.

  1. Open https://discord.com/developers/applications and press New Application. Give it a name.
  2. Open its Bot page. Leave the three privileged intents off.
  3. Press Reset Token, and then Copy. The token is the bot's password, so show it to nobody.
"""
_WRONG_TOKEN = (
    "Discord does not know that token. Copy it from the Bot page: the Application ID, the Public Key and "
    "the Client Secret are not the token."
)
_NEW_FILE = "# .env.example lists the other settings.\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It saves the token in .env, in this folder, and keeps that file's other settings."


def execute(args: argparse.Namespace) -> int:
    set_up()
    print("Then start the bot, with `make run` or `cyclemental run`, and type /cyclemental start in Discord.")
    return 0


def set_up() -> None:
    if not sys.stdin.isatty():
        raise Refusal("`setup` asks questions, so it needs a terminal. Without one, edit .env yourself.")
    if os.environ.get("DISCORD_TOKEN"):
        raise Refusal(f"DISCORD_TOKEN is set in the environment, which wins over {ENV_FILE}. Unset it first.")
    saved = env_file_text()  # read first, so that an unreadable file is refused before any question
    print(_STEPS)
    token, application_id, inspection = _ask_for_token()
    _save(token, saved or _NEW_FILE)
    print(f"It is saved in {ENV_FILE.resolve()}, which only you can read.")
    for finding in inspection.findings:
        if not finding.passed:
            print(f"\nStill to do: {finding.text}")
    print(f"\nOpen this link, and choose your server:\n\n  {invite_link(application_id)}\n")


def _ask_for_token() -> tuple[str, int, Inspection]:
    while True:
        try:
            typed = getpass("Paste the token and press Enter (it is not shown): ").strip()
        except EOFError:
            typed = ""
        if not typed:
            raise Refusal("No token was given, so nothing was changed. `cyclemental setup` starts again.")
        try:
            token = Settings(discord_token=SecretStr(typed)).require_token()
        except ValidationError:
            print("That is not a token, which has only letters, digits, dots, - and _.")
            continue
        inspection = asyncio.run(inspect_application(token, has_run=False))
        if inspection.application_id is not None:
            print(inspection.findings[0].text)
            return token, inspection.application_id, inspection
        failure = inspection.findings[-1].text
        print(_WRONG_TOKEN if failure == REJECTED_TOKEN else failure)


def _save(token: str, saved: str) -> None:
    """Replaces the file in one step, with one that was private from its creation."""
    line = f"DISCORD_TOKEN={token}"
    text, replaced = re.subn(r"(?im)^[ \t]*(export +)?DISCORD_TOKEN *=.*", line, saved)
    target = ENV_FILE.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".env.draft-", dir=target.parent) as folder:
            draft = Path(folder, "env")
            draft.touch(0o600)
            draft.write_text(text if replaced else f"{text.rstrip()}\n{line}\n", "utf-8")
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {error.strerror}.") from None

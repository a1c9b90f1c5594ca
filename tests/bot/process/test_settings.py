import os
import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.settings import Settings, SettingsError, load_settings, unknown_keys

TOKEN = "made-up.token_for-tests"
ENV = Path(".env")
PLAIN = f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=données/bot.db\n"


def test_the_example_lists_every_setting_at_its_default(pytestconfig):
    example = (pytestconfig.rootpath / ".env.example").read_text("utf-8")
    assert re.findall(r"(?m)^#?([A-Z_]+)=", example) == [field.upper() for field in Settings.model_fields]
    for text in (example, re.sub(r"(?m)^#(?=[A-Z_]+=)", "", example)):
        ENV.write_text(text, "utf-8")
        assert load_settings().model_dump() == Settings().model_dump()


def test_the_environment_wins_unless_blank_and_is_left_alone(monkeypatch):
    ENV.write_text("SHARD_COUNT=2\nMERGE_DELAY=3\nPICTURES=\nLOG_LEVEL= # none\nOTHER=1\n")
    monkeypatch.setenv("SHARD_COUNT", '"3"')
    monkeypatch.setenv("MERGE_DELAY", "")
    before = dict(os.environ)
    assert load_settings().model_dump() == Settings(shard_count=3, merge_delay=3).model_dump()
    assert os.environ == before


@pytest.mark.parametrize(
    "saved",
    [
        *(PLAIN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")),
        *(
            text.encode()
            for text in (
                PLAIN.replace("\n", "\r\n"),
                PLAIN.replace("\n", "\r"),
                PLAIN.replace("\n", "  # a note\n\n"),
                PLAIN.replace("=", " = ").strip(),
                PLAIN.replace("=", '="').replace("\n", '"\n'),
                PLAIN.replace("=", "='").replace("\n", "'\n"),
                PLAIN.replace("=", "=“").replace("\n", "”\n"),
                PLAIN.replace(TOKEN, f"Bot {TOKEN}"),
                PLAIN.replace("DISCORD_TOKEN", "export discord_token"),
                f"DISCORD_TOKEN=\n{PLAIN}",
            )
        ),
    ],
    ids=lambda saved: saved[:24].hex(),
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    ENV.write_bytes(saved)
    settings = load_settings()
    assert settings.require_token() == TOKEN
    assert settings.database_path == Path("données/bot.db")
    assert unknown_keys() == []


@pytest.mark.parametrize("saved", [b"", b"\n", b"\xef\xbb\xbf", "\r\n".encode("utf-16")])
def test_an_empty_file_gives_the_defaults(saved):
    ENV.write_bytes(saved)
    assert load_settings().model_dump() == Settings().model_dump()


def test_settings_made_in_code_ignore_the_environment(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db/games")
    assert Settings().postgres_url is None


def test_backslashes_and_dollars_are_kept():
    ENV.write_text("DATABASE_PATH=C:\\new\\bot.db\nDATABASE_URL=postgres://bot:a${b}c@db/games\n")
    settings = load_settings()
    assert settings.database_path == Path("C:\\new\\bot.db")
    assert settings.postgres_url == "postgres://bot:a${b}c@db/games"
    assert "a${b}c" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "ids"), [("", (0, 1, 2, 3)), ("0,1", (0, 1)), ("1-3", (1, 2, 3)), ("3, 0 - 1, 1", (0, 1, 3))]
)
def test_shards_are_always_resolved(monkeypatch, text, ids):
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", text)
    assert load_settings().shard_ids == ids


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=hunter2 hunter2",
        "DATABASE_URL=mysql://bot:hunter2@db/games",
        "DATABASE_PATH=:memory:",
        'DATABASE_PATH="C:\\new\\hunter2.db"',
        "DATABASE_PATH=postgres://bot:hunter2@db/x",
        "DATABASE_PATH=hunter2.db,",
        "BACKUP_DIR=${HOME}/hunter2",
        "DISCORD_TOKEN=<hunter2>",
        "DISCORD_TOKEN=hunter2,",
        "MAX_TABLES=1.000",
        "MAX_TABLES=1,000",
        "MAX_TABLES=1_000",
        "REQUESTS_PER_SECOND=1.200",
        "METRICS_PORT=9.000",
        "BACKUP_KEEP=-1",
        "SUPPORT_URL=discord.gg/x",
        "SHARD_COUNT=0",
        "SHARD_IDS=1",
        "SHARD_IDS=3-1",
        "SHARD_IDS=0-99999999999",
        "COMPUTER_DELAY=nan",
        "MERGE_DELAY=1,5",
        "REQUESTS_PER_SECOND=0",
        "PICTURES=hunter2",
        "THINK_WORKERS=-1",
        "RETENTION_DAYS=soon",
        "PRIVACY_URL=example.org",
        "LOG_LEVEL=loud",
        "METRICS_PORT=70000",
    ],
)
def test_a_bad_value_names_its_variable_and_is_never_quoted(line):
    ENV.write_text(line)
    with pytest.raises(
        SettingsError, match=rf"^{line.split('=')[0]} must be .*Correct it in \.env"
    ) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"# mine\n\nhunter2\n", "Line 3 "),
        (b'PICTURES=no\nDISCORD_TOKEN="hunter2\n', "Line 2 "),
        (b"DISCORD_TOKEN: hunter2\n", "Line 1 "),
        (b"set DISCORD_TOKEN=hunter2\n", "Line 1 "),
        (b'DISCORD_TOKEN="hunter2",\n', "Line 1 "),
        (b"DISCORD_TOKEN=\nhunter2.a.b\n", "Line 2 "),
        (b"postgres://bot:hunter2@db/x?sslmode=require\n", "Line 1 "),
        (PLAIN.encode("cp1252"), "UTF-8"),
        (b"PICTURES=no\n" + "DISCORD_TOKEN=hunter2".encode("utf-16"), "UTF-8"),
        (b"#" * 70_000, "64 KiB"),
    ],
    ids=[
        "bare token",
        "open quote",
        "colon",
        "set",
        "comma",
        "next line",
        "bare URL",
        "ANSI",
        "two encodings",
        "huge",
    ],
)
def test_a_file_that_cannot_be_understood_says_where(saved, cause):
    ENV.write_bytes(saved)
    with pytest.raises(SettingsError, match=cause) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_settings_are_frozen():
    with pytest.raises(ValidationError):
        load_settings().pictures = False


async def test_check_names_the_keys_that_it_does_not_know_and_never_their_values(command):
    ENV.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URI=postgres://bot:hunter2@db/x\nTZ=UTC\n")  # noqa: ASYNC240
    status, said = await command("check")
    assert status == 0
    assert "DATABASE_URI in .env is not a setting, and is ignored. Did you mean DATABASE_URL?" in said
    assert "TZ in .env is not a setting, and is ignored.\n" in said
    assert "are valid" not in said
    assert "hunter2" not in said

"""Settings: the environment, over a `.env` file in the working directory."""

import io
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from data.errors import Refusal
from engine.rules.text_files import BadFile, check_size, read_limited, read_text

ENV_FILE = Path(".env")
_MAX_FILE_BYTES = 64 * 1024
_MAX_SHARDS = 4096
_QUOTES = ('""', "''", "“”", "\u2018\u2019")
_PLAIN_PATH = "in letters that this system can use, with no URL, variable or double-quoted backslash"

HOW_TO_GET_A_TOKEN = (
    "Run `cyclemental setup`. Or open your application at https://discord.com/developers/applications, press "
    "Reset Token on its Bot page, and put DISCORD_TOKEN=the-token in a file named .env in this folder."
)
NO_TOKEN = f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN} To play without one, run `cyclemental demo`."


class SettingsError(Refusal):
    """A setting is unusable. The message names it, and never quotes its value, which may be a secret."""


class Settings(BaseModel):
    """Everything that a host can configure. `load_settings` reads it, and the bot and commands are given it.

    A host sets a field by its name in upper case. A field's description completes "NAME must be".
    """

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    discord_token: SecretStr | None = Field(
        default=None,
        description="the token from the Bot page of the Developer Portal, with nothing around it",
    )
    database_path: Path = Field(
        default=Path("cyclemental.db"), description=f"the path of a file, {_PLAIN_PATH}"
    )
    database_url: SecretStr | None = Field(
        default=None, description="like postgresql://user:password@host:5432/name, or blank for SQLite"
    )
    backup_dir: Path | None = Field(default=None, description=f"the path of a folder, {_PLAIN_PATH}")
    backup_keep: int = Field(default=7, ge=0, le=3650, description="digits only, from 0 to 3650")
    shard_count: int = Field(
        default=1, ge=1, le=_MAX_SHARDS, description=f"digits only, from 1 to {_MAX_SHARDS}"
    )
    shard_ids: tuple[int, ...] = Field(
        default=(), description="a list like 0,1 or 0-3 of numbers below SHARD_COUNT, or blank for all"
    )
    computer_delay: float = Field(default=1.5, ge=0, le=30, description="seconds from 0 to 30, like 1.5")
    merge_delay: float = Field(default=1.0, ge=0, le=10, description="seconds from 0 to 10, like 0.5")
    double_tap_seconds: float = Field(default=0.6, ge=0, le=5, description="seconds from 0 to 5, like 0.6")
    requests_per_second: int = Field(
        default=40, ge=1, le=100_000, description="digits only, from 1 to 100000"
    )
    pictures: bool = Field(default=True, description="true or false")
    icons: bool = Field(default=True, description="true or false")
    think_workers: int = Field(default=1, ge=0, le=60, description="digits only, from 0 to 60")
    max_tables: int = Field(default=1200, ge=0, le=1_000_000, description="digits only, from 0 to 1000000")
    retention_days: int = Field(default=30, ge=0, le=3650, description="digits only, from 0 to 3650")
    privacy_url: str | None = Field(
        default=None, max_length=512, description="an http:// or https:// address of at most 512 characters"
    )
    support_url: str | None = Field(
        default=None, max_length=512, description="an http:// or https:// address of at most 512 characters"
    )
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR"
    )
    metrics_port: int | None = Field(
        default=None, ge=1, le=65535, description="a port from 1 to 65535, or blank for no metrics"
    )
    metrics_host: str = Field(default="127.0.0.1", pattern=r"^\S+$", description="an address like 127.0.0.1")

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is None:
            return None
        token = secret.get_secret_value().removeprefix("Bot ")
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise ValueError("not a token")
        return SecretStr(token)

    @field_validator("database_path", "backup_dir")
    @classmethod
    def _file_path(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        # Each of these would put the data somewhere that the host did not mean.
        misread = re.search(r"^:memory:$|^\w{2,}:[/\\]|^[#$%]|\$\{|[,;]$", str(path))
        os.fsencode(path)  # raises a ValueError for a name that this system's encoding cannot spell
        if misread or not str(path).isprintable():
            raise ValueError("not a path")
        return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @field_validator("database_url")
    @classmethod
    def _postgres_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("not PostgreSQL")
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shard_ranges(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        ids: list[int] = []
        for part in re.split(r"\s*,\s*|\s+", re.sub(r"\s*-\s*", "-", value).strip("[], ")):
            match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
            if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
                raise ValueError("not a range")
            ids = sorted({*ids, *span})
        return ids

    @field_validator("privacy_url", "support_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None and not (re.fullmatch(r"https?://\S+", url) and urlsplit(url).hostname):
            raise ValueError("not a web address")
        return url

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: Any) -> Any:
        return {"WARN": "WARNING"}.get(level.upper(), level.upper()) if isinstance(level, str) else level

    @model_validator(mode="after")
    def _resolve_shards(self) -> Self:
        every = range(self.shard_count)
        if not all(shard in every for shard in self.shard_ids):
            raise ValueError("SHARD_IDS must be below SHARD_COUNT")
        # The model is frozen to everyone else; this default depends on another field.
        object.__setattr__(self, "shard_ids", tuple(sorted(set(self.shard_ids or every))))
        return self

    @property
    def postgres_url(self) -> str | None:
        """`database_url` as `open_store` takes it."""
        return self.database_url.get_secret_value() if self.database_url else None

    def require_token(self) -> str:
        if self.discord_token is None:
            raise SettingsError(NO_TOKEN)
        return self.discord_token.get_secret_value()


class _TypedSettings(Settings, BaseSettings):
    """Settings from text that a host typed.

    It is a subclass so that a plain `Settings(...)`, in the demo or a test, never reads the environment.
    """

    model_config = SettingsConfigDict(env_ignore_empty=True, enable_decoding=False)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The file's values come as arguments. The library's own reader would expand ${...} in a password,
        # and skip a line that it cannot parse.
        return env_settings, init_settings

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: text for name, value in values.items() if (text := _unquoted(value))}

    @field_validator(
        *(name for name, field in Settings.model_fields.items() if field.annotation in (int, int | None)),
        mode="before",
    )
    @classmethod
    def _digits_only(cls, value: object) -> object:
        """pydantic would read 1.000 as one, where much of the world means a thousand."""
        if isinstance(value, str) and not re.fullmatch(r"[0-9]+", value):
            raise ValueError("not digits")
        return value


def _unquoted(value: str) -> str:
    """Docker and Windows' `set` pass a value's quotes on, and some editors curl them."""
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] + value[-1] in _QUOTES else value


def env_file_text() -> str:
    """Empty if there is no such file. A folder of that name is someone's virtual environment."""
    if not ENV_FILE.is_file():
        return ""
    try:
        content = read_limited(ENV_FILE, _MAX_FILE_BYTES)
        check_size(len(content), _MAX_FILE_BYTES, "It")
        return re.sub(r"\r\n?", "\n", read_text(content))
    except BadFile as error:
        raise SettingsError(f"{ENV_FILE}: {error}") from None


def _saved_values() -> dict[str, str]:
    """What `.env` sets, by name in lower case."""
    values = {}
    for binding in parse_stream(io.StringIO(env_file_text())):
        name, text = binding.key, binding.original.string
        if binding.error or (name and (binding.value is None or not name.isidentifier())):
            # A binding's text begins with the blank lines before it.
            number = binding.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise SettingsError(
                f"Line {number} of {ENV_FILE} is not NAME=value. Check its = sign and its quotes, "
                "or start it with # to make it a comment."
            )
        if name and binding.value:
            values[name.lower()] = binding.value
    return values


def unknown_keys() -> list[str]:
    """A sentence for each name in `.env` that is not a setting. It may be another program's, or a slip."""
    sentences = []
    for name in _saved_values():
        if name not in Settings.model_fields:
            close = get_close_matches(name, Settings.model_fields, 1)
            hint = f" Did you mean {close[0].upper()}?" if close else ""
            sentences.append(f"{name.upper()} in {ENV_FILE} is not a setting, and is ignored.{hint}")
    return sentences


def token_is_set() -> bool:
    """True even if the token or another setting is invalid."""
    return bool(_unquoted(os.environ.get("DISCORD_TOKEN", ""))) or "discord_token" in _saved_values()


def load_settings() -> Settings:
    saved: dict[str, Any] = {
        name: text for name, text in _saved_values().items() if name in Settings.model_fields
    }
    try:
        return _TypedSettings(**saved)
    except ValidationError as error:
        # Only the check of the shards belongs to no single field.
        fields = dict.fromkeys(str(e["loc"][0]) if e["loc"] else "shard_ids" for e in error.errors())
        raise SettingsError(" ".join(_complaint(field) for field in fields)) from None


def _complaint(field: str) -> str:
    name = field.upper()
    place = "the environment" if os.environ.get(name) else ENV_FILE
    return f"{name} must be {Settings.model_fields[field].description}. Correct it in {place}."

"""Settings: the environment, over a `.env` file in the working directory."""

import os
import re
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.env_file import ENV_FILE, SettingsError, read_env_file, unquoted

_MAX_SHARDS = 4096

HOW_TO_GET_A_TOKEN = (
    "At https://discord.com/developers/applications create or open an application, press Reset Token "
    "on its Bot page, and put DISCORD_TOKEN=the-token in a file named .env in this folder."
)
NO_TOKEN = f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN} To play without one, run `cyclemental demo`."


def bare_token(typed: str) -> str:
    """Without what is often pasted or typed around a token, and is never part of one."""
    return re.sub(r"(?i)^(discord_token=|bot\s+|[\s<{\[`'\"“])+|[\s>}\]`'\"”,;]+$", "", typed)


class Settings(BaseModel):
    """Each field is set by its name in upper case. Its description completes "NAME must be"."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    discord_token: SecretStr | None = Field(
        default=None, description="the token from the Bot page of the Developer Portal, with no spaces in it"
    )
    database_path: Path = Field(
        default=Path("cyclemental.db"), description="the path of a file, in letters that this system can use"
    )
    database_url: SecretStr | None = Field(
        default=None, description="like postgresql://user:password@host:5432/name, or blank for SQLite"
    )
    backup_dir: Path | None = Field(
        default=None, description="the path of a folder, in letters that this system can use"
    )
    backup_keep: int = Field(default=7, ge=0, le=3650, description="a whole number from 0 to 3650")
    shard_count: int = Field(
        default=1, ge=1, le=_MAX_SHARDS, description=f"a whole number from 1 to {_MAX_SHARDS}"
    )
    shard_ids: tuple[int, ...] = Field(
        default=(), description="a list like 0,1 or 0-3 of numbers below SHARD_COUNT, or blank for all"
    )
    computer_delay: float = Field(default=1.5, ge=0, le=30, description="seconds from 0 to 30, like 1.5")
    merge_delay: float = Field(default=1.0, ge=0, le=10, description="seconds from 0 to 10, like 0.5")
    double_tap_seconds: float = Field(default=0.6, ge=0, le=5, description="seconds from 0 to 5, like 0.6")
    requests_per_second: float = Field(default=40, ge=1, le=100_000, description="a number from 1 to 100000")
    pictures: bool = Field(default=True, description="true or false")
    think_workers: int = Field(default=1, ge=0, le=60, description="a whole number from 0 to 60")
    max_tables: int = Field(default=1200, ge=0, le=1_000_000, description="a whole number from 0 to 1000000")
    retention_days: int = Field(default=30, ge=0, le=3650, description="a whole number from 0 to 3650")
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
        token = bare_token(secret.get_secret_value())
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("not a token")
        return SecretStr(token)

    @field_validator("database_path", "backup_dir")
    @classmethod
    def _file_path(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        # fsencode raises a ValueError too, for a name that this system's encoding cannot spell.
        if not str(path).isprintable() or os.fsencode(path) == b":memory:":
            raise ValueError("not a path")
        return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @field_validator("database_url")
    @classmethod
    def _postgres_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is None:
            return None
        # Hosted services often hand it out as a whole command.
        address = unquoted(url.get_secret_value().removeprefix("psql "))
        if not address.startswith(("postgresql://", "postgres://")):
            raise ValueError("not PostgreSQL")
        return SecretStr(address)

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


def given_values() -> dict[str, str]:
    """By field, as they were typed."""
    saved = {line.name: line.value for line in read_env_file()}
    values = {}
    for field in Settings.model_fields:
        name = field.upper()
        if value := unquoted(os.environ.get(name, "")) or unquoted(saved.get(name, "")):
            values[field] = value
    return values


def token_is_set() -> bool:
    """Whatever is wrong with it or with the other settings."""
    return "discord_token" in given_values()


def load_settings() -> Settings:
    try:
        return Settings.model_validate(given_values())
    except ValidationError as error:
        # Only the check of the shards belongs to no single field.
        fields = dict.fromkeys(str(e["loc"][0]) if e["loc"] else "shard_ids" for e in error.errors())
        raise SettingsError(" ".join(_complaint(field) for field in fields)) from None


def _complaint(field: str) -> str:
    name = field.upper()
    place = "the environment" if unquoted(os.environ.get(name, "")) else ENV_FILE
    return f"{name} must be {Settings.model_fields[field].description}. Correct it in {place}."

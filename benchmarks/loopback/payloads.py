"""Users, guilds, channels and files as Discord describes them."""

import mimetypes
import time
from datetime import UTC, datetime

from .model import EVERYONE, Attachment, Channel, Guild, Json, Permission, User

_EPOCH_MS = 1_420_070_400_000
BOT = User(1_100_000_000_000_000_001, "Cyclémental")
APPLICATION_ID = BOT.id
_MODERATOR = EVERYONE | Permission.MANAGE_MESSAGES
_JOINED = "2024-01-01T00:00:00+00:00"


class Snowflakes:
    """Rising ids that carry their creation time."""

    def __init__(self) -> None:
        self._last = 0

    def next(self) -> int:
        self._last = max(self._last + 1, (int(time.time() * 1000) - _EPOCH_MS) << 22)
        return self._last


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


def timestamp(snowflake: int) -> str:
    return datetime.fromtimestamp(((snowflake >> 22) + _EPOCH_MS) / 1000, UTC).isoformat()


def user(person: User) -> Json:
    return {
        "id": str(person.id),
        "username": f"user{person.id % 10**8}",
        "global_name": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person is BOT,
    }


def member(person: User) -> Json:
    return {
        "user": user(person),
        "roles": [],
        "joined_at": _JOINED,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str((_MODERATOR if person.moderator else EVERYONE).value),
    }


def application() -> Json:
    install = {"scopes": ["bot", "applications.commands"], "permissions": "309237763072"}
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(User(APPLICATION_ID + 1, "Owner")),
        "verify_key": "",
        "flags": 0,
        "interactions_endpoint_url": None,
        "install_params": install,
        "integration_types_config": {"0": {"oauth2_install_params": dict(install)}},
    }


def channel(place: Channel) -> Json:
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent is None:
        overwrite = {"id": str(BOT.id), "type": 1, "allow": str(place.granted), "deny": str(place.denied)}
        return common | {
            "type": 0,
            "position": 0,
            "permission_overwrites": [overwrite] * bool(place.denied | place.granted),
        }
    return common | {
        "type": 12 if place.private else 11,
        "parent_id": str(place.parent.id),
        "owner_id": str(BOT.id),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": timestamp(place.id),
        },
    }


def guild(server: Guild) -> Json:
    places = server.channels.values()
    everyone = {"id": str(server.id), "name": "@everyone", "permissions": str(EVERYONE.value), "position": 0}
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": str(APPLICATION_ID + 1),
        "member_count": 2,
        "preferred_locale": server.locale,
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": [channel(place) for place in places if not place.parent],
        "threads": [
            channel(place) for place in places if place.parent and place.has_bot and not place.archived
        ],
    }


def attachment(file: Attachment) -> Json:
    return {
        "id": str(file.id),
        "filename": file.filename,
        "size": file.size,
        "url": file.url,
        "proxy_url": file.url,
        "content_type": mimetypes.types_map.get(f".{file.filename.rpartition('.')[2]}"),
    }

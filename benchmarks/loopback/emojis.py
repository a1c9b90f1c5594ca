"""The application's own emojis."""

import base64
import io
import re

from PIL import Image

from .bodies import string
from .errors import ApiError, invalid
from .model import Config, Json
from .payloads import Snowflakes

_NAME = re.compile(r"\w{2,32}", re.ASCII)
_DATA_URI = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,(.+)")
_MOST_BYTES = 256 * 1024
_SIDE = 128


class Emojis:
    """Lists and creates emojis for the routes, and tells messages which ones exist."""

    def __init__(self, config: Config, ids: Snowflakes) -> None:
        self._config, self._ids = config, ids
        self.names: dict[str, str] = {}  # by id

    def listed(self) -> list[Json]:
        return [self._payload(number) for number in self.names]

    def create(self, body: Json) -> Json:
        name = string(body, "name", 2, 32)
        if not _NAME.fullmatch(name):
            raise invalid("name", f"Only letters, digits and underscores: {name!r}.")
        if name in self.names.values():
            error = invalid("name", "An emoji with this name already exists.")
            error.problem = ""  # two processes may race for it, which is no fault of either
            raise error
        _check_image(string(body, "image", 1, 2 * _MOST_BYTES))
        if len(self.names) >= self._config.most_emojis:
            raise ApiError(30008)
        number = str(self._ids.next())
        self.names[number] = name
        return self._payload(number)

    def delete(self, name: str) -> None:
        del self.names[next(number for number, known in self.names.items() if known == name)]

    def _payload(self, number: str) -> Json:
        flags = {"require_colons": True, "managed": False, "animated": False, "available": True}
        return {"id": number, "name": self.names[number], "roles": [], **flags}


def _check_image(uri: str) -> None:
    found = _DATA_URI.fullmatch(uri)
    try:
        data = base64.b64decode(found[1] if found else "", validate=True)
        with Image.open(io.BytesIO(data)) as image:
            size = image.size
    except (ValueError, OSError):
        raise invalid("image", "Not a data URI of an image.") from None
    if len(data) > _MOST_BYTES or size != (_SIDE, _SIDE):
        raise invalid("image", f"Must be {_SIDE} pixels square and at most {_MOST_BYTES} bytes.")

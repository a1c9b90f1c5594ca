"""Reading request bodies, and the checks that their fields share."""

import re
from typing import Any

from pydantic_core import from_json

from .errors import ApiError, invalid
from .model import FILE_LIMIT, Json, Upload

REQUEST_LIMIT = 25 * 2**20
_BOUNDARY = re.compile(r'boundary="?([^";]+)')
_NAME = re.compile(r'\bname="([^"]*)"')
_FILENAME = re.compile(r'\bfilename="([^"]*)"')
_FILE_FIELD = re.compile(r"files\[(\d+)\]")


def parse(content_type: str, raw: bytes) -> tuple[Any, dict[str, Upload]]:
    """A body's JSON, and its files by their number."""
    files: dict[str, Upload] = {}
    if content_type.startswith("multipart/form-data"):
        raw = _split_form(content_type, raw, files)
    elif raw and not content_type.startswith("application/json"):
        raise invalid("body", "Expected application/json or multipart/form-data.")
    try:
        return from_json(raw) if raw else None, files
    except ValueError as error:
        raise ApiError(50109, problem=f"body: {error}") from None


def _split_form(content_type: str, raw: bytes, files: dict[str, Upload]) -> bytes:
    # The body is in memory already, so this avoids aiohttp's reader, which awaits line by line.
    boundary = _BOUNDARY.search(content_type)
    if not boundary:
        raise invalid("body", "The form names no boundary.")
    payload = b""
    *parts, end = (b"\r\n" + raw).split(b"\r\n--" + boundary[1].encode())
    if not end.startswith(b"--"):
        raise invalid("body", "The form is cut short.")
    for part in parts[1:]:
        head, _, data = part.partition(b"\r\n\r\n")
        headers = head.decode(errors="replace")
        name, filename = _NAME.search(headers), _FILENAME.search(headers)
        if name and name[1] == "payload_json":
            payload = data
        elif name and filename and (number := _FILE_FIELD.fullmatch(name[1])):
            if len(data) > FILE_LIMIT:
                raise ApiError(40005, problem=f"{filename[1]}: {len(data)} bytes")
            files[number[1]] = Upload(filename[1], data)
        else:
            raise invalid("body", "Expected only payload_json and files[n].")
    return payload


def mapping(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise invalid(field, "Must be an object.")
    return value


def string(owner: Json, field: str, low: int, high: int) -> str:
    """With `low` at 0 the field is optional."""
    value = owner.get(field)
    if value is None:
        if low:
            raise invalid(field, "This field is required.")
        return ""
    if not isinstance(value, str):
        raise invalid(field, "Must be a string.")
    if not low <= len(value) <= high or (low and value.isspace()):
        raise invalid(field, f"Must be between {low} and {high} in length: {value[:40]!r} has {len(value)}.")
    return value


def objects(owner: Json, field: str, low: int, high: int) -> list[Json]:
    value = owner.get(field)
    if value is None:
        value = []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise invalid(field, "Must be a list of objects.")
    if not low <= len(value) <= high:
        raise invalid(field, f"Must be between {low} and {high} in length, not {len(value)}.")
    return value


def integer(owner: Json, field: str, low: int, high: int, default: int | None = None) -> int:
    value = owner.get(field)
    if value is None:
        value = default
    if type(value) is not int or not low <= value <= high:
        raise invalid(field, f"Must be an integer from {low} to {high}, not {value!r}.")
    return value

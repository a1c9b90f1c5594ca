"""The frozen copies of the card files, one for each rules version."""

from importlib.resources import files


def edition_file(game: str, version: int) -> str | None:
    file = files("data") / "cards" / "editions" / f"{game}-{version}.json"
    return file.read_text(encoding="utf-8") if file.is_file() else None

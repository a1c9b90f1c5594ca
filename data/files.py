"""The card and preset files that ship with the bot."""

from importlib.resources import files


def card_file(game: str) -> str:
    return (files("data") / "cards" / f"{game}.toml").read_text(encoding="utf-8")


def preset_files(game: str) -> dict[str, bytes]:
    folder = files("data") / "presets" / game
    if not folder.is_dir():  # a game from outside this package
        return {"standard": b'name = "Standard"'}
    found = (entry for entry in folder.iterdir() if entry.name.endswith(".toml"))
    return {entry.name.removesuffix(".toml"): entry.read_bytes() for entry in found}


def catalogue_names() -> list[str]:
    found = (files("data") / "locales").iterdir()
    return sorted(file.name.removesuffix(".po") for file in found if file.name.endswith(".po"))


def catalogue_file(language: str) -> str:
    return (files("data") / "locales" / f"{language}.po").read_text("utf-8")

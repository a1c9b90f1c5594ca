"""The card files, presets and translations that ship with the bot."""

from importlib.resources import files

CARDS = files("data") / "cards"


def preset_files(game: str, *subfolder: str) -> dict[str, bytes]:
    """The TOML files among a game's presets, by name. A game from outside this package has none."""
    folder = files("data").joinpath("presets", game, *subfolder)
    if not folder.is_dir():
        return {}
    found = (entry for entry in folder.iterdir() if entry.name.endswith(".toml"))
    return {entry.name.removesuffix(".toml"): entry.read_bytes() for entry in found}


def catalogue_names() -> list[str]:
    found = (files("data") / "locales").iterdir()
    return sorted(file.name.removesuffix(".po") for file in found if file.name.endswith(".po"))


def catalogue_file(language: str) -> str:
    return (files("data") / "locales" / f"{language}.po").read_text("utf-8")

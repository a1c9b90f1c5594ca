"""Reports are in English whoever asks for one, so their grammar can live in code."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

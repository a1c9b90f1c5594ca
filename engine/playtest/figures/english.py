"""Reports are in English whoever asks for one, so their grammar can live in code."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def ordinal(place: int) -> str:
    """For a seat, so from 1st to 6th."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"

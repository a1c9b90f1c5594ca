"""The shapes of Discord's components, as far as screens use them. `builders` makes them."""

from collections.abc import Sequence
from typing import Final, Literal, NotRequired, TypedDict

ROW: Final = 1
BUTTON: Final = 2
SELECT: Final = 3
INPUT: Final = 4
SECTION: Final = 9
TEXT: Final = 10
GALLERY: Final = 12
FILE: Final = 13
SEPARATOR: Final = 14
CONTAINER: Final = 17
LABEL: Final = 18


class Emoji(TypedDict):
    name: str
    id: NotRequired[str]  # only an application emoji has one


class Button(TypedDict):
    type: Literal[2]
    style: int
    label: str
    custom_id: NotRequired[str]  # a link has a `url` instead
    url: NotRequired[str]
    emoji: NotRequired[Emoji]
    disabled: NotRequired[bool]


class SelectOption(TypedDict):
    label: str
    value: str
    description: NotRequired[str]
    emoji: NotRequired[Emoji]
    default: NotRequired[bool]


class Select(TypedDict):
    type: Literal[3]
    custom_id: str
    placeholder: str
    options: list[SelectOption]
    min_values: int
    max_values: int
    required: NotRequired[bool]  # in a form


class Row(TypedDict):
    type: Literal[1]
    components: list[Button | Select]


class Text(TypedDict):
    type: Literal[10]
    content: str


class Section(TypedDict):
    type: Literal[9]
    components: list[Text]
    accessory: Button


class Media(TypedDict):
    url: str


class GalleryItem(TypedDict):
    media: Media
    description: str


class Gallery(TypedDict):
    type: Literal[12]
    items: list[GalleryItem]


class File(TypedDict):
    type: Literal[13]
    file: Media


class Separator(TypedDict):
    type: Literal[14]
    divider: bool
    spacing: int


Part = Row | Text | Section | Gallery | File | Separator


class Container(TypedDict):
    type: Literal[17]
    accent_color: int
    components: Sequence[Part]


class TextInput(TypedDict):
    type: Literal[4]
    custom_id: str
    style: int
    required: bool
    value: NotRequired[str]
    placeholder: NotRequired[str]
    max_length: NotRequired[int]


class Field(TypedDict):
    type: Literal[18]
    label: str
    description: NotRequired[str]
    component: TextInput | Select


class Modal(TypedDict):
    title: str
    custom_id: str
    components: list[Field | Text]

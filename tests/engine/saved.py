"""The ways in which editors and chat programs save the same text."""

import codecs

SAVED = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no-break-spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "code-fence": lambda text: f"\n```text\n{text}\n```\n".encode(),
}

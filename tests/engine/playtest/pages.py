from collections import Counter
from html.parser import HTMLParser
from pathlib import Path


class Page(HTMLParser):
    """A report as a browser would take it apart."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text, self.size = Counter(), [], "", len(html.encode())
        self.feed(html)

    @classmethod
    def at(cls, path):
        return cls(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

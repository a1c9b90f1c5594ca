"""Made-up catalogues for tests."""

from gettext import NullTranslations

from data.files import catalogue_names
from engine.language import Catalogue


class _Translations(NullTranslations):
    def __init__(self, messages):
        super().__init__()
        self._messages = messages

    def gettext(self, message):
        return self.npgettext("", message, message, 1)

    def pgettext(self, context, message):
        return self.npgettext(context, message, message, 1)

    def ngettext(self, one, many, n):
        return self.npgettext("", one, many, n)

    def npgettext(self, context, one, many, n):
        forms = self._messages.get((context, one)) or (one, many)
        return forms[0] if n == 1 else forms[-1]


def catalogue_of(language, messages):
    """`messages` maps a context and an English text to a tuple: the translation, then any plural."""
    assert language not in catalogue_names(), "Words are cached by language, so this would spoil a real one."
    return Catalogue(language, _Translations(messages))

"""The language in force, through gettext."""

import gettext
import os
import re
from pathlib import Path
from typing import Literal, NamedTuple

LANGUAGES = ("en", "es")

type Tone = Literal["plain", "strong", "good", "bad", "note", "weight", "old", "push", "update", "faint", "table"]


class Paragraph(NamedTuple):
    """A `table` paragraph is one line whose spacing is kept."""

    text: str
    tone: Tone = "plain"
    parts: tuple[tuple[str, Tone], ...] = ()
    """The same text, where it is not all in one tone."""

    @classmethod
    def of(cls, *parts: tuple[str, Tone]) -> Paragraph:
        return cls("".join(text for text, _tone in parts), parts=parts)


_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation("messages", Path(__file__).with_name("locale"), [code], fallback=code == "en")


def language_of_locale() -> str:
    """The first that we speak of LANGUAGE's list and then the locale, which need not be installed."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (re.split("[_.@-]", name)[0].lower() for name in (*os.environ.get("LANGUAGE", "").split(":"), locale))
    return next((code for code in wanted if code in LANGUAGES), "en")


def _(message: str, /, **values: object) -> str:
    text = _catalogue.gettext(message)
    return text.format(**values) if values else text


def _n(singular: str, plural: str, n: int, /, **values: object) -> str:
    """A message that depends on a count, which fills `{n}`."""
    return _catalogue.ngettext(singular, plural, n).format(n=count(n), **values)


def later(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it when it is shown."""
    return message


def count(n: int) -> str:
    """11,975 in English. Spanish gets 11 975, since both a point and a comma could be taken for decimals."""
    return f"{n:,}" if _language == "en" else f"{n:,}".replace(",", " ") if n >= 10_000 else str(n)

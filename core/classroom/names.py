"""People's and files' names as plain words, so that they can be compared."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from anyascii import anyascii

SHORTEST_ID = 3

_LONGEST_SLUG = 40
_MOST_TURNS = 8
# What people call a piece of homework, or a folder of it, where they do not say whose it is.
_COMMON = re.compile(
    r"[a-z]|(homework|hw|assignment|exercise|exercice|worksheet|sheet|book|workbook|lab|task|week|trace|table|answer"
    r"|solution|submission|upload|attempt|version|copy|file|scan|img|image|photo|draft|group|section|class|perceptron"
    r"|tarea|deber|deberes|practica|trabajo|ejercicio|actividad|hoja|libro|semana|traza|tabla|respuesta|solucion|entrega"
    r"|intento|copia|archivo|foto|grupo|seccion|clase|turno|page|pagina|part|parte|participant|participante)s?"
    r"|(mon|tues|wednes|thurs|fri)day|lunes|martes|miercoles|jueves|viernes|morning|afternoon|evening|manana|noche"
    r"|january|february|march|april|may|june|july|august|(sept|nov|dec)ember|october"
    r"|enero|febrero|marzo|abril|mayo|junio|julio|agosto|(sept|nov|dic)iembre|octubre"
    r"|final|new|old|late|my|of|the|and|or|xor|belt|untitled|fixed|corrected|revised|solved|done|blank"
    r"|nuev[oa]|corregid[oa]|resuelt[oa]|tarde|mi|de|del|la|el|sin|titulo|csv|xlsx"
)


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """In lower-case ASCII."""
    return tuple(re.findall(r"[a-z0-9]+", anyascii(text).lower()))


def own_words(text: str) -> tuple[str, ...]:
    """In their own script, less case and accents: 李明 and 黎明 are both Li Ming, but two people."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def name_words(text: str) -> list[str]:
    """Without digits, and with O'Brien as one word."""
    return re.findall(r"[a-z]+", anyascii(text).lower().replace("'", ""))


def is_common(word: str) -> bool:
    return bool(_COMMON.fullmatch(word))


def telling_words(text: str) -> set[str]:
    """Those that may be part of a name."""
    return {word for word in name_words(text) if not is_common(word)}


def turns(name: Sequence[str]) -> set[tuple[str, ...]]:
    """With the surnames first or last. García López is still not López García."""
    return {(*name[turn:], *name[:turn]) for turn in range(min(len(name), _MOST_TURNS))}


def names_nobody(text: str) -> bool:
    """As "Tarea 1" or "group B". A long number may be someone's ID."""
    return not telling_words(text) and not re.search(r"(?<!\d)(?!20\d\d(?!\d))\d{4}", text)


def slug(text: str) -> str:
    return "-".join(words(text))


def safe_stem(name: str) -> str:
    """For a file on any system."""
    return slug(name)[:_LONGEST_SLUG].strip("-") or "exercise"


def numbered_stem(number: int, count: int, name: str = "") -> str:
    """Different for namesakes."""
    return f"{number:0{max(2, len(str(count)))}}-{safe_stem(name)}"

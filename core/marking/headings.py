"""What the heading of a trace's column may mean, in the notations of many books."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from core.reading.headings import bare

When = Literal["", "old", "change", "new"]


class Meaning(NamedTuple):
    kind: str
    """A column of the CSV trace, one of `slips.DERIVED`, theta, minus_error, or count for some numbering."""
    number: int | None = None
    """The 2 of x2 or w2, as written. None for a whole vector."""
    when: When = ""


UNMARKED = Meaning("")
BOOKKEEPING = frozenset({"step", "epoch", "row", "count"})
WEIGHTS = frozenset({"w", "b", "theta"})
NETS = frozenset({"net", "dot", "y_net"})
ANSWERS = NETS | WEIGHTS | {"y_hat", "difference", "error", "minus_error", "updated"}

_DOT = r"(w\^?t?x|x\^?t?w|w,x|(w\dx\d\+?|x\dw\d\+?){2,}|[\u03c3∑](w.?x.?|x.?w.?))"
_WITH_BIAS = rf"({_DOT}([-+](b|bias|θ|w0))|(b|w0)\+{_DOT})"
_TRUE, _GUESS = r"(y|t|d|yd|target)", r"(y\^|yhat|ypred|y|o|a|out)"
# The first pattern that fits gives the meanings, the likeliest first.
_PLAIN = (
    (r"step|paso", "step"),
    (r"epochs?|sweep|pass|barrido|epoca|pasada|ciclo", "epoch"),
    (r"row|fila|example|ejemplo|pattern|patron|sample|muestra|point|punto", "row"),
    (r"iter(ation|acion)?|it|[ijkn#]|no|num", "count"),
    (r"label|target|etiqueta|clase|class|ytrue|yreal|y?(desired|deseada)|yd", "y"),
    (rf"net[ao]?|sum|suma|score|puntuacion|yin|netinput|entradaneta|weightedsum|sumaponderada|{_WITH_BIAS}", "net"),
    (_DOT, "net dot"),
    (rf"[ytd]i?(net|score|{_WITH_BIAS}|{_DOT})|margin|margen", "y_net"),
    (r"yhat|y\^|\^y|ypred|predicted|prediction|prediccion|pred|ygorro|yout", "y_hat"),
    (r"(y|salida|clase)?(predicted|calculated|computed|predicha|calculada|obtenida|estimada)(y|output)?", "y_hat"),
    (r"(f|φ|sign|signo|sgn|step)(net|yin|[zuvs])", "y_hat"),
    (r"output|salida|out", "y_hat y"),
    (r"y", "y y_hat"),
    (r"(y\^|yhat|ypred|o|a)-[ytd]|y-[td]", "minus_error"),
    (rf"{_TRUE}-{_GUESS}", "error difference"),
    (r"e|err|error|δ", "error minus_error difference updated"),
    (r"updated?|action|accion|corrige|actualiza|mistake|misclassified|wrong|fall[ao]", "updated"),
)  # fmt: skip
# These may also be something that is not marked at all.
_VAGUE = (
    (r"t", "y count"),
    (r"d", "y error"),
    (r"z", "net y y_hat dot"),
    (r"[suvh]|activation|activacion", "net y_hat dot"),
    (r"[ao]", "y_hat net"),
    (r"delta", "error minus_error"),
    (r".*(desired|deseada|expected|esperad[ao]|target|objetivo|true).*", "y"),
    (r".*(predic|calcula|comput|obtenid|estimad|output|salida).*", "y_hat y"),
)
_WHEN: tuple[tuple[When, str], ...] = (
    ("change", r"^(δ|∆|delta|d(?=[wbθ])|changein|cambio(de|en)?|incremento(de)?)|changes?$"),
    ("new", r"new|nuev[oa]s?|final(es)?|after|despues|updated|actualizados?|next|[tkn]\+1|['\u2032]"),
    ("old", r"old|viejos?|anterior(es)?|antiguos?|before|antes|previous|prev|current|actual(es)?|inicial(es)?|initial"),
    ("", r"(?<=[w\db])[tkn]$"),
)
_QUANTITIES = (
    ("b", r"b|bias|sesgo|wb|wbias"),
    ("theta", r"θ|theta|threshold|umbral"),
    ("w", r"(?:w|weights?|pesos?)(\d{1,3})?"),
    ("x", r"(?:x|inputs?|entradas?)(\d{1,3})?"),
)


@lru_cache(maxsize=1024)
def meanings(heading: str) -> tuple[Meaning, ...]:
    """The likeliest first. `UNMARKED` is last among them if the heading is vague, and alone if it is unknown."""
    text = re.sub(r"\\?(hat|overset)y\^?", "y^", bare(heading).replace("\\cdot", "")).replace("\\", "")
    name, equals, formula = text.partition("=")
    # "b = 0" is a statement, and "net = w·x + b" a heading.
    if equals and not re.search(r"[^\W\d]", formula):
        return (UNMARKED,)
    if whole := _look_up(name, _PLAIN):
        return whole
    outside, _, inside = name.partition("(")
    parts = [
        found for part in (outside, inside, formula) if (found := _look_up(part, _PLAIN) or _look_up(part, _VAGUE))
    ]
    return min(parts, key=len, default=(UNMARKED,))


def _look_up(text: str, patterns: tuple[tuple[str, str], ...]) -> tuple[Meaning, ...]:
    word = re.sub(r"[\s_*·⋅∙•×.@:¿?()\[\]<>⟨⟩]", "", text)
    if patterns is _PLAIN and re.fullmatch("y['\u2032]", word):
        word = "y^"
    for pattern, kinds in patterns:
        if re.fullmatch(pattern, word):
            return (*map(Meaning, kinds.split()), *([UNMARKED] if patterns is _VAGUE else []))
    when: When = next((when for when, pattern in _WHEN if re.search(pattern, word)), "")
    word = re.sub(dict(_WHEN)[when], "", word)
    for kind, pattern in _QUANTITIES:
        if match := re.fullmatch(pattern, word):
            return (Meaning(kind, int(match[1]) if match.lastindex else None, "" if kind == "x" else when),)
    return ()

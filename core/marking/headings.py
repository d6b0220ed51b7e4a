"""What the heading of a trace's column may mean, in the notations of many books."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from core.reading.headings import bare

type When = Literal["", "old", "change", "new"]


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

_DOT = r"([wθ]\^?t?x|x\^?t?w|w,x|(w\dx\d\+?|x\dw\d\+?){2,}|[\u03c3∑](w.?x.?|x.?w.?))"
_WITH_BIAS = rf"({_DOT}([-+](b|bias|θ0?|w0))|(b|w0)\+{_DOT})"
_TRUE, _GUESS = r"(y|t|d|yd|target)", r"(y\^|yhat|ypred|y|o|a|out)"
# The first pattern that fits gives the meanings, the likeliest first.
_PLAIN = (
    (r"step|paso", "step"),
    (r"epochs?|sweep|pass|barrido|epoca|pasada|ciclo", "epoch"),
    (r"row|fila|example|ejemplo|pattern|patron|sample|muestra|point|punto", "row"),
    (r"iter(ation|acion)?|it|[ijkn#]|no|num", "count"),
    (r"label|target|etiqueta|clase|class|ytrue|yreal|y?(desired|deseada)|yd|cible|alvo|soll", "y"),
    (rf"net[ao]?|score|puntuacion|yin|netinput|entradaneta|{_WITH_BIAS}", "net"),
    (rf"{_DOT}|sum|suma|soma|somme|summe|weightedsum|sumaponderada", "net dot"),
    (rf"[ytd]i?(net|score|{_WITH_BIAS}|{_DOT})|margin|margen", "y_net"),
    (r"yhat|y\^|\^y|ypred|predicted|prediction|prediccion|pred|ygorro|yout", "y_hat"),
    (r"(y|salida|clase)?(predicted|calculated|computed|predicha|calculada|obtenida|estimada)(y|output)?", "y_hat"),
    (r"(f|φ|sign|signo|sgn|step)(net|yin|[zuvs])", "y_hat"),
    (r"output|salida|out|saida|sortie|ausgabe", "y_hat y"),
    (r"y", "y y_hat"),
    (r"(y\^|yhat|ypred|o|a)-[ytd]|y-[td]", "minus_error"),
    (rf"{_TRUE}-{_GUESS}", "error difference"),
    (rf"{_TRUE}-(net[ao]?|yin)", "error"),
    (r"e|err|error|erro|erreur|fehler|δ", "error minus_error difference updated"),
    (r"updated?|action|accion|corrige|actualiza|mistake|misclassified|wrong|fall[ao]", "updated"),
)  # fmt: skip
# These may also be something that is not marked at all.
_VAGUE = (
    (r"t", "y count"),
    (r"d", "y error"),
    (r"z", "net y y_hat dot"),
    (r"s", "net y_hat y dot"),
    (r"u", "net theta dot"),
    (r"[vh]|activation|activacion", "net y_hat dot"),
    (r"[ao]", "y_hat net"),
    (r"delta", "error minus_error"),
    (r".*(desired|deseada|expected|esperad[ao]|target|objetivo|true).*", "y"),
    (r".*(predic|calcula|comput|obtenid|estimad|output|salida).*", "y_hat y"),
)
_WHEN: tuple[tuple[When, str], ...] = (
    # "Current" weights are the old beside the new, and the new beside the old.
    ("", r"current|actual(es)?|(?<=[w\db])[tkn]$"),
    ("change", r"^(δ|∆|delta|d(?=[wbθ])|changein|cambio(de|en)?|incremento(de)?)|changes?$"),
    ("new", r"new|nuev[oa]s?|final(es)?|after|despues|updated|actualizados?|next|[tkn]\+1|['\u2032]"),
    ("old", r"(?<!thresh)old|viejos?|anterior(es)?|antiguos?|before|antes|previous|prev|inicial(es)?|initial"),
)
_QUANTITIES = (
    ("b", r"b[01]?|bias|sesgo|biais|wb|wbias|θ0|theta0"),
    ("theta", r"θ|theta|threshold|umbral"),
    ("w", r"(?:w|weights?|pesos?|poids|θ|theta)(\d{1,3})?|w[01],w\d(?:,w\d)*(?:,b)?"),
    ("x", r"(?:x|inputs?|entradas?)(\d{1,3})?|x[01](?:,x\d)+"),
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
    outside, _, inside = re.sub(r"\([nkti]\)\s*$", "", name).partition("(")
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
    for when, marker in _WHEN:
        for kind, pattern in _QUANTITIES:
            if match := re.fullmatch(pattern, re.sub(marker, "", word)):
                return (Meaning(kind, int(match[1]) if match.lastindex else None, "" if kind == "x" else when),)
    return ()

"""What a heading says about its column of data."""

import re
import unicodedata

from core.basics.numbers import plain

_LABEL = (
    r"y|labels?|class(es)?|targets?|out(put)?s?|outcome|results?|desired|expected|species|category|diagnosis"
    r"|etiquetas?|clases?|objetivo|salidas?|resultado|deseada|esperada|especie|categoria|diagnostico"
    r"|classe|klasse|sortie|ausgabe|saida|rotulo|cible|zielwert|esperado|deseado|yd"
)
_GATES = {"and", "or", "not", "xor", "nand", "nor", "xnor", "nxor", "implies", "∧", "∨", "⊕"}  # noqa: RUF001
_TAGS = {"true", "real", "actual", "predicted", "pred", "binary", "obtenida", "calculada", "de", "la"}
_OUTCOMES = re.compile(r"survived|passed|approved|sobrevive|sobrevivio|aprobado|aprueba")
_GATE_FILLERS = re.compile(rf"[a-z]\d*|\d+|gate|puerta|compuerta|{_LABEL}")
_ROW_NAMES = re.compile(
    r"unnamed:? ?\d+|\.\.\.1|#|(.*[ _.])?(id|idx)|index|indice|row(names?| ?id)?|fila|n[o°]\.?|n\.o|num\.?|nr\.?"
)
_NUMBER = r"n|no|n°|nr|num|number|numero|#"
_EXAMPLE = (
    r"example|sample|case|pattern|point|item|instance|obs|observation|record|student|patient|code"
    r"|ejemplo|muestra|caso|patron|punto|dato|instancia|observacion|registro|alumno|paciente|codigo|dni|matricula"
    r"|exemple|exemplo|amostra|beispiel"
)
_EXAMPLES = re.compile(rf"(({_NUMBER})[ _.]+(de |of )?)?({_EXAMPLE})([ _.-]+({_NUMBER}))?\.?")
_QUANTITIES = re.compile(
    rf".*[(\[\d].*|({_NUMBER}|anzahl|nombre|indice)[ _.].+|(.*[ _])?"
    r"(hours|horas|heures|stunden|age|edad|idade|alter|years|anos|days|dias|size|tamano|length|longitud|width|ancho"
    r"|height|altura|weight|peso|score|nota|points|puntos|level|nivel|dose|dosis|rooms|experience|experiencia)([ _].*)?"
)
_BIAS_INPUTS = re.compile(r"x_?0|-?1|bias|sesgo|const(ante?)?|intercept|ones?|unos?|umbral|threshold|offset")
_REMARKS = re.compile(r"(remark|note|comment|description|name|nota|comentario|nombre)s?|(observa|descrip)cion(es)?")
_TRAITS = re.compile(r"sexo?|gender|genero")
_NUMBERED = re.compile(r"(.*?)[ _\[]?(\d+)\]?|(|.+[ _])([a-z])")


def bare(text: str) -> str:
    """Lower case, with no TeX marks, and no accents except the hat of ŷ."""
    text = unicodedata.normalize("NFKD", plain(text[:100]).casefold()).replace("y\u0302", "y^")
    return " ".join("".join(c for c in text if not unicodedata.combining(c) and c not in "${}").split())


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+\d*|\d+|[^\w\s()]", bare(heading))


def is_label(heading: str) -> bool:
    """y, Class or "Salida deseada": the one label, and not one of several."""
    words = _words(re.sub(r"\(.*", "", heading))
    return bool(words) and all(re.fullmatch(_LABEL, word) for word in words)


def is_gate(heading: str) -> bool:
    words = [word for word in _words(heading) if not _GATE_FILLERS.fullmatch(word)]
    return bool(words) and _GATES.issuperset(words)


def is_output(heading: str) -> bool:
    """A label, or one of several such as y2, target_b and XOR. "First class" is neither."""
    words = [word.rstrip("0123456789") for word in _words(heading) if word != "_"]
    labels = [word for word in words if re.fullmatch(_LABEL, word)]
    tagged = all(word in labels or len(word) < 2 or word in _TAGS for word in words)
    coded = words[:1] == labels[:1] and len(words) == 2 and "_" in heading
    return bool(labels and (tagged or coded)) or is_label(heading) or is_gate(heading)


def is_outcome(heading: str) -> bool:
    """At either end of a table it is the label, though elsewhere it may be a feature."""
    return bool(_OUTCOMES.fullmatch(bare(heading)))


def names_rows(heading: str) -> bool:
    """Whatever whole numbers stand under it are no measurement."""
    return bool(_ROW_NAMES.fullmatch(bare(heading)) or re.fullmatch(r"\w+[a-z](Id|ID)", heading))


def names_examples(heading: str) -> bool:
    """Under it, whole numbers that go up are the rows' numbers."""
    return bool(_EXAMPLES.fullmatch(bare(heading)))


def is_quantity(heading: str) -> bool:
    """Under it, even 1, 2, 3… are measurements."""
    return bool(_QUANTITIES.fullmatch(bare(heading)))


def is_bias_input(heading: str) -> bool:
    return bool(_BIAS_INPUTS.fullmatch(re.sub(r" ?[(=].*", "", bare(heading))))


def is_remark(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(bare(heading)))


def is_trait(heading: str) -> bool:
    """Two words under it are seldom the classes."""
    return bool(_TRAITS.fullmatch(bare(heading)))


def place_in_series(heading: str) -> tuple[str, int] | None:
    """The stem and the place of x2, "input 2", or B."""
    match = _NUMBERED.fullmatch(bare(heading))
    if match is None:
        return None
    return (match[1], int(match[2])) if match[2] else (f"{match[3]}?", ord(match[4]))


def follows(earlier: str, later: str) -> bool:
    """x2 follows x1, and q follows p."""
    first, second = place_in_series(earlier), place_in_series(later)
    return first is not None and second == (first[0], first[1] + 1)

"""The settings of a run. Each is declared here once; the flags, the form and the exercise file follow from it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, get_type_hints

from core.basics.limits import MAX_EPOCHS, MAX_ROWS
from core.basics.numbers import exact_text, parse_count, parse_number, parse_positive, parse_size, parse_vector
from core.basics.problems import InputError
from core.family.terms import Term, parse_terms, terms_text

NAMED_ORDERS = ("cyclic", "restart", "shuffle")


class Convention(NamedTuple):
    """What textbooks disagree on within one step."""

    rule: str
    update: str
    tie: str
    bias: str = "learned"

    @property
    def negative(self) -> int:
        """The label of the negative class."""
        return -1 if self.rule == "pm1" else 0


RULES = {"01": Convention("01", "error", "positive"), "pm1": Convention("pm1", "label", "mistake")}


class Form(NamedTuple):
    """How a setting is read from text and written back."""

    parse: Callable[[str], Any]
    write: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()


def one_of(*choices: str) -> Form:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise InputError("not_a_choice", value=text, choices=choices)
        return text.lower()

    return Form(parse, choices=choices)


def _parse_order(text: str) -> str | tuple[int, ...]:
    if text.lower() in NAMED_ORDERS:
        return text.lower()
    try:
        return tuple(parse_count(part, 1, MAX_ROWS) for part in text.replace(",", " ").split() or [text])
    except InputError:
        raise InputError("bad_order", value=text) from None


def _parse_start(text: str) -> str | tuple[Fraction, ...]:
    return "random" if text.lower() == "random" else parse_vector(text)


def _or_none(parse: Callable[[str], Any], nothing: object = None) -> Callable[[str], Any]:
    """So that an option can undo what an exercise file sets."""
    return lambda text: nothing if text.lower() == "none" else parse(text)


def _write_list(values: str | tuple[Fraction, ...]) -> str:
    return values if isinstance(values, str) else ",".join(map(exact_text, values))


SWITCH = Form(lambda text: one_of("false", "true").parse(text) == "true", lambda on: str(on).lower(), ("false", "true"))


class Settings(NamedTuple):
    """None leaves a setting to the data (rule, w0), to the rule (update, tie) or to the run (epochs)."""

    rule: Annotated[str | None, one_of(*RULES)] = None
    update: Annotated[str | None, one_of("error", "label", "delta")] = None
    tie: Annotated[str | None, one_of("positive", "negative", "mistake", "zero")] = None
    eta: Annotated[Fraction, Form(parse_positive, exact_text)] = Fraction(1)
    w0: Annotated[tuple[Fraction, ...] | str | None, Form(_parse_start, _write_list)] = None
    b0: Annotated[Fraction, Form(parse_number, exact_text)] = Fraction(0)
    bias: Annotated[str, one_of("learned", "fixed")] = "learned"
    order: Annotated[str | tuple[int, ...], Form(_parse_order, _write_list)] = "cyclic"
    seed: Annotated[int, Form(lambda text: parse_count(text, 0, 10**18))] = 0
    centre: Annotated[bool, SWITCH] = False
    arithmetic: Annotated[str, one_of("exact", "float")] = "exact"
    epochs: Annotated[int | None, Form(lambda text: parse_count(text, 1, MAX_EPOCHS))] = None
    threshold: Annotated[bool, SWITCH] = False
    margin: Annotated[Fraction | None, Form(_or_none(parse_size), exact_text)] = None
    batch: Annotated[bool, SWITCH] = False
    keep: Annotated[str, one_of("last", "best")] = "last"
    counts: Annotated[bool, SWITCH] = False
    max_updates: Annotated[int | None, Form(_or_none(lambda text: parse_count(text, 1, MAX_EPOCHS)))] = None
    terms: Annotated[tuple[Term, ...], Form(_or_none(parse_terms, ()), lambda terms: terms_text(terms) or "none")] = ()
    scale: Annotated[str, one_of("none", "range", "sd")] = "none"
    test: Annotated[str | None, Form(_or_none(str))] = None
    """The file that the exercise's held-out rows came from."""

    def with_texts(self, texts: Mapping[str, str]) -> Settings:
        """These settings with some replaced by typed text. A new rule brings its own update and tie."""
        values: dict[str, Any] = {"update": None, "tie": None} if "rule" in texts else {}
        for name, text in texts.items():
            try:
                values[name] = FORMS[name].parse(text.strip())
            except InputError as error:
                raise error.at(setting=name) from None
        return self._replace(**values)

    def convention(self, signed: bool) -> Convention:
        """`signed` is whether the data's labels are ±1."""
        usual = RULES[self.rule or ("pm1" if signed else "01")]
        update, tie = self.update or usual.update, self.tie or usual.tie
        # Adaline makes no mistakes to count a tie among, so only its reading is left.
        return Convention(usual.rule, update, "positive" if (update, tie) == ("delta", "mistake") else tie, self.bias)

    def for_other_rows(self) -> Settings:
        """Without what was about the present rows. A fixed bias is part of the convention, and stays."""
        order = "cyclic" if isinstance(self.order, tuple) else self.order
        w0, b0 = "random" if self.w0 == "random" else None, self.b0 if self.bias == "fixed" else Fraction(0)
        rule = "pm1" if self.tie == "zero" else self.rule
        return self._replace(rule=rule, order=order, w0=w0, b0=b0, centre=False, terms=(), scale="none", test=None)

    def for_training(self) -> Settings:
        """Without what only changes how a run is shown."""
        return self._replace(threshold=False, keep="last", counts=False, test=None)

    def with_terms(self, terms: tuple[Term, ...]) -> Settings:
        """Where there were none. A start that was given gets a 0 for each."""
        zeros = (Fraction(0),) * len(terms)
        return self._replace(terms=terms, w0=self.w0 + zeros if isinstance(self.w0, tuple) else self.w0)

    def texts(self) -> dict[str, str]:
        """Each setting that has a value, as text that `with_texts` reads back."""
        return {name: FORMS[name].write(value) for name, value in self._asdict().items() if value is not None}


FORMS: dict[str, Form] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Settings, include_extras=True).items()
}

"""The settings form, which follows from the settings' own declarations."""

from textual import events
from textual.app import ComposeResult

from core.basics.problems import InputError
from core.reading.columns import fold
from core.settings import FORMS, NAMED_ORDERS, Settings
from core.stored.loading import Loaded
from tui.app.attempt import attempt
from tui.app.dialogs.base import Dialog, Scroller, row
from tui.app.widgets.fields import Choice, Field, Note
from tui.wording.language import _, language, set_language
from tui.wording.problems import field_names, problem
from tui.wording.settings import CHOICES, LEFT_OPEN, SETTINGS

_OTHERS = ("margin", "batch", "keep", "counts", "max_updates", "terms", "scale", "test")
"""What the lessons do not use."""
_WORDS = {"order": NAMED_ORDERS, "w0": ("random",)}
"""What a field may hold besides numbers, which is typed in the user's language."""
_DEPENDS_ON = {"w0": ("bias", "terms"), "order": ("max_updates",)}
"""A fixed bias may bring a column of ones back, and so change the length of w."""


class SettingsForm(Dialog[Settings]):
    def __init__(self, loaded: Loaded) -> None:
        super().__init__(_("Settings"))
        self._loaded = loaded
        texts = loaded.exercise.settings.texts()
        self.fields = {name: self._field(name, texts.get(name, "")) for name in FORMS}
        self._problems = {
            name: Note(classes="problem") for name, field in self.fields.items() if isinstance(field, Field)
        }
        self._rows = {
            name: row(_(SETTINGS[name].label), field, *filter(None, [self._problems.get(name)]))
            for name, field in self.fields.items()
        }
        self._language = Choice({"en": "English", "es": "Español"}, language())
        uses_more = any(texts.get(name) != Settings().texts().get(name) for name in _OTHERS)
        self._more = Choice(
            {"": _("hide"), "show": _("other courses' rules and features")}, "show" if uses_more else ""
        )
        self._hide_what_does_not_apply()

    @staticmethod
    def _field(name: str, text: str) -> Choice | Field:
        left_open = {each: _(words) for each, words in LEFT_OPEN.items()}
        if not FORMS[name].choices:
            text = _(CHOICES[text]) if text in _WORDS.get(name, ()) else "" if text == "none" else text
            return Field(text, left_open.get(name, ""))
        labels = {choice: _(CHOICES[choice]) if choice in CHOICES else choice for choice in FORMS[name].choices}
        return Choice({"": left_open[name]} | labels if name in left_open else labels, text)

    def body(self) -> ComposeResult:
        with Scroller(classes="fields"):
            for name, each in self._rows.items():
                yield from [row(_("More"), self._more), each] if name == _OTHERS[0] else [each]
            yield row(_("Language"), self._language)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        about = [_(SETTINGS[name].help) for name, field in self.fields.items() if field is event.widget]
        more = _("A margin, a batch, the pocket, counts, a limit on updates, terms, scaling and a test file.")
        self.note.say(more if event.widget is self._more else "".join(about))

    def _typed(self) -> dict[str, str]:
        texts = {name: field.value for name, field in self.fields.items() if field.value.strip()}
        for name in texts.keys() & _WORDS:
            texts[name] = {fold(_(CHOICES[word])): word for word in _WORDS[name]}.get(fold(texts[name]), texts[name])
        return texts

    def _idle(self) -> set[str]:
        """The settings that the others leave nothing to do."""
        texts = {name: fold(text) for name, text in self._typed().items()}
        is_idle = {
            "seed": texts.get("order") != "shuffle" and texts.get("w0") != "random",
            "centre": texts["scale"] == "sd",
            **dict.fromkeys(("margin", "counts"), texts.get("update") == "delta"),
        }
        return {name for name, idle in is_idle.items() if idle}

    def _hide_what_does_not_apply(self) -> None:
        hidden = self._idle().union(() if self._more.value else _OTHERS)
        for name, each in self._rows.items():
            each.display = name not in hidden

    def on_choice_changed(self) -> None:
        self._hide_what_does_not_apply()

    def on_input_changed(self) -> None:
        self._hide_what_does_not_apply()

    def _read(self) -> tuple[Settings, list[str]]:
        """The settings as typed, and the names of the fields that are wrong, each now explained beside it."""
        idle = self._idle()
        texts = {name: text for name, text in self._typed().items() if name not in idle}
        wrong = {}
        for name in texts:
            try:
                some = Settings().with_texts(
                    {each: texts[each] for each in (name, *_DEPENDS_ON.get(name, ())) if each in texts}
                )
                if name in _DEPENDS_ON:
                    self._loaded.with_settings(some)
            except InputError as error:
                wrong[str(error.place["setting"])] = _cause(error)
        for name, note in self._problems.items():
            note.say(wrong.get(name, ""), bad=True)
        unasked = Settings(seed=self._loaded.exercise.settings.seed)
        return unasked.with_texts({} if wrong else texts), list(wrong)

    def on_descendant_blur(self) -> None:
        self._read()

    async def action_accept(self) -> None:
        settings, wrong = self._read()
        if wrong:
            self._more.choose("show" if wrong[0] in _OTHERS else self._more.value)
            self._hide_what_does_not_apply()
            self.fields[wrong[0]].focus()
            return

        def accepted(_loaded: Loaded) -> None:
            set_language(self._language.value)
            self.dismiss(settings)

        await attempt(self, _("Loading"), lambda tick: self._loaded.with_settings(settings), accepted, self.refuse)

    def refuse(self, error: InputError) -> None:
        """Of settings that are each fine, but not together."""
        label = _(SETTINGS[str(error.place["setting"])].label)
        self.note.say(f"{label}: {_cause(error)}", bad=True)


def _cause(error: InputError) -> str:
    unnamed = InputError(error.problem, **error.details).at(**{k: v for k, v in error.place.items() if k != "setting"})
    return problem(unnamed, with_file=False, options=field_names())

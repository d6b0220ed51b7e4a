"""The settings form, which follows from the settings' own declarations."""

from textual import events
from textual.app import ComposeResult

from core.basics.problems import InputError
from core.reading.columns import fold
from core.settings import FORMS, NAMED_ORDERS, Settings
from core.stored.loading import Loaded
from tui.app.dialogs.base import Dialog, row
from tui.app.widgets.fields import Choice, Field, Note
from tui.wording.language import _, language, set_language
from tui.wording.problems import cause
from tui.wording.settings import CHOICES, LEFT_OPEN, SETTINGS


class SettingsForm(Dialog[Settings]):
    def __init__(self, loaded: Loaded) -> None:
        super().__init__(_("Settings"))
        self._loaded = loaded
        texts = loaded.exercise.settings.texts()
        self.fields = {name: self._field(name, texts.get(name, "")) for name in FORMS}
        self._problems = {
            name: Note(classes="problem") for name, field in self.fields.items() if isinstance(field, Field)
        }
        self._language = Choice({"en": "English", "es": "Español"}, language())

    @staticmethod
    def _field(name: str, text: str) -> Choice | Field:
        left_open = {each: _(words) for each, words in LEFT_OPEN.items()}
        if not FORMS[name].choices:
            return Field(_(CHOICES[text]) if text in CHOICES else text, left_open.get(name, ""))
        labels = {choice: _(CHOICES[choice]) if choice in CHOICES else choice for choice in FORMS[name].choices}
        return Choice({"": left_open[name]} | labels if name in left_open else labels, text)

    def body(self) -> ComposeResult:
        for name, field in self.fields.items():
            yield row(_(SETTINGS[name].label), field, *filter(None, [self._problems.get(name)]))
        yield row(_("Language"), self._language)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        about = [_(SETTINGS[name].help) for name, field in self.fields.items() if field is event.widget]
        self.note.say("".join(about))

    def _read(self) -> tuple[Settings, list[str]]:
        """The settings as typed, and the names of the fields that are wrong, each now explained beside it."""
        texts = {name: field.value for name, field in self.fields.items() if field.value.strip()}
        texts["order"] = {fold(_(CHOICES[name])): name for name in NAMED_ORDERS}.get(
            fold(order := texts.get("order", "cyclic")), order
        )
        wrong = {}
        for name, text in texts.items():
            try:
                # A fixed bias may bring a column of ones back, and so change the length of w.
                self._loaded.with_settings(Settings().with_texts({"bias": texts["bias"], name: text}))
            except InputError as error:
                wrong[name] = cause(error)
        for name, note in self._problems.items():
            note.say(wrong.get(name, ""), bad=True)
        return Settings().with_texts({} if wrong else texts), list(wrong)

    def on_descendant_blur(self) -> None:
        self._read()

    async def action_accept(self) -> None:
        settings, wrong = self._read()
        if wrong:
            self.fields[wrong[0]].focus()
            return
        set_language(self._language.value)
        self.dismiss(settings)

"""A table's first rows, and the choice of its label, classes and features."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult

from core.basics.problems import InputError
from core.reading.classes import MOST_CLASSES, class_names
from core.reading.selection import DECIMAL_MARKS, Selection, choose_label, likeliest_label
from core.reading.table import Table
from core.stored.loading import Loaded, from_table, read_table
from tui.app.attempt import attempt
from tui.app.dialogs.base import Dialog, row
from tui.app.widgets.fields import Choice, Field, Note
from tui.wording import problems
from tui.wording.language import _, count
from tui.wording.sample import sample
from tui.wording.settings import CHOICES, SELECTION

# Up to this many cells, the result is worked out anew after every key.
_QUICK_CELLS = 40_000


class Preview(Dialog[Loaded]):
    def __init__(self, path: Path, table: Table) -> None:
        super().__init__(path.name)
        self._path, self._table = path, table
        self.label, self.positive, self.negative = (Choice({"": ""}, "") for _field in range(3))
        self.features = Field(placeholder=_("every other numeric column; or names or numbers, with commas"))
        self.decimal = Choice({"": _("automatic")} | {mark: _(CHOICES[mark]) for mark in DECIMAL_MARKS}, "")
        self.sheet: Choice | None = None
        for remark, details in table.notices:
            if remark == "sheet_chosen" and isinstance(names := details["choices"], list):
                self.sheet = Choice({name: name for name in names}, str(details["sheet"]))
        self._sample = Note(classes="sample")

    def _fields(self) -> dict[str, Choice | Field]:
        fields: dict[str, Choice | Field] = {"label": self.label, "positive": self.positive, "negative": self.negative}
        fields |= {"features": self.features, "decimal": self.decimal}
        return fields | ({"sheet": self.sheet} if self.sheet else {})

    def body(self) -> ComposeResult:
        yield self._sample
        for name, widget in self._fields().items():
            yield row(_(SELECTION[name].label), widget)

    def on_mount(self) -> None:
        self._show_table(self._table)

    def _show_table(self, table: Table) -> None:
        self._table = table
        self._sample.say(sample(table))
        names = {str(column + 1): table.name(column) for column in range(len(table.columns))}
        self.label.offer(names, str(likeliest_label(table) + 1))
        self._offer_classes()
        self._try_it()

    def _offer_classes(self) -> None:
        classes = {name: name for name in class_names(self._table.columns[int(self.label.value) - 1], MOST_CLASSES)}
        self.positive.offer({"": _("automatic")} | classes, "")
        self.negative.offer({"": _("the rest")} | classes, "")

    async def on_choice_changed(self, event: Choice.Changed) -> None:
        if self.sheet and event.choice is self.sheet:
            name = self.sheet.value
            await attempt(self, _("Loading"), lambda tick: read_table(self._path, name), self._show_table, self.refuse)
            return
        if event.choice is self.label:
            self._offer_classes()
        self._try_it()

    def on_input_changed(self) -> None:
        self._try_it()

    def _selection(self) -> Selection:
        table, label = self._table, int(self.label.value) - 1
        by_name = table.names and table.names.count(table.names[label]) == 1 and table.names[label]
        chosen = {name: widget.value.strip() or None for name, widget in self._fields().items()}
        selection = Selection(**chosen | {"label": None})
        with suppress(InputError):
            if label == len(table.columns) - 1 == choose_label(table, selection):
                return selection
        return selection._replace(label=by_name or self.label.value)

    def _try_it(self) -> None:
        if len(self._table.lines) * len(self._table.columns) > _QUICK_CELLS:
            self.note.say(_("Rows: {rows}. Enter reads them.", rows=count(len(self._table.lines))))
            return
        try:
            loaded = from_table(self._table, self._selection(), self._path.stem, str(self._path))
        except InputError as error:
            self.refuse(error)
        else:
            data = loaded.exercise.data
            size = _("Rows: {rows}. Features: {features}.", rows=count(len(data)), features=count(len(data.features)))
            self.note.say(
                " ".join([size, *(problems.remark(notice, problems.field_names()) for notice in loaded.notices)])
            )

    def refuse(self, error: InputError) -> None:
        self.note.say(problems.problem(error, options=problems.field_names()), bad=True)

    async def action_accept(self) -> None:
        table, selection, path = self._table, self._selection(), self._path
        await attempt(
            self,
            _("Loading"),
            lambda tick: from_table(table, selection, path.stem, str(path), tick),
            self.dismiss,
            self.refuse,
        )

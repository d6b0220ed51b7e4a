"""Export: the trace, a figure, the screen, the exercise or the command line, to a file or to the clipboard."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from textual.app import ComposeResult

from core.basics.files import write_atomically
from core.basics.problems import InputError
from core.basics.progress import Tick
from core.stored import exercise_file
from core.stored.part import Part
from tui.app.attempt import attempt, when_given
from tui.app.dialogs.base import Dialog, row
from tui.app.dialogs.prompts import Confirm
from tui.app.widgets.fields import Choice, Field
from tui.figures.saving import KINDS, Figures, kind_of
from tui.pictures.run import Run
from tui.wording.exports import FORMATS, export
from tui.wording.language import _
from tui.wording.settings import command_line
from tui.wording.views import VIEWS

_SUFFIXES = {"csv": ".csv", "md": ".md", "latex": ".tex", "svg": ".svg", "exercise": ".toml", "command": ".txt"}
# Terminals drop a longer OSC 52 text without a word.
_CLIPBOARD_BYTES = 74_000
_MOSH_CLIPBOARD_BYTES = 12_000


class ExportForm(Dialog[str]):
    """Closes with what to tell the user."""

    def __init__(self, run: Run, screen: str, figures: Figures, of_the_run: bool) -> None:
        """Figures that are not `of_the_run` are what the form opens on, and make no film."""
        super().__init__(_("Export"))
        self._run, self._picture, self._figures = run, screen, figures
        kinds = {"csv": "CSV", "md": "Markdown", "latex": "LaTeX", "svg": _("screen"), "figure": _("figure")}
        self.kind = Choice(
            kinds | {"exercise": _("exercise"), "command": _("command")}, "csv" if of_the_run else "figure"
        )
        self.steps = Choice({"all": _("the whole run"), "seen": _("up to this step")}, "all")
        self.target = Choice({"file": _("file"), "clipboard": _("clipboard")}, "file")
        self.view = Choice({name: _(VIEWS[name].name) for name in figures}, next(iter(figures)))
        self.format = Choice({each: each.upper() for each in KINDS if of_the_run or each != "gif"}, KINDS[0])
        self._stem = re.sub(r"\W+", "-", run.exercise.data.name.lower())[:40].strip("-")
        self._offered = self._stem + "-" + _("trace")
        self.file_name = Field(self._offered + ".csv")
        self._command = command_line(run.loaded)

    def body(self) -> ComposeResult:
        yield row(_("What"), self.kind)
        yield row(_("View"), self.view).add_class("for-figures")
        yield row(_("Format"), self.format).add_class("for-figures")
        yield row(_("Steps"), self.steps).add_class("for-text")
        yield row(_("To"), self.target).add_class("for-text")
        yield row(_("File name"), self.file_name)

    def on_mount(self) -> None:
        self._follow_choices()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice not in (self.steps, self.target):
            self._follow_choices()

    def _follow_choices(self) -> None:
        """A name that the user has typed keeps all but its suffix."""
        self.set_class(is_figure := self.kind.value == "figure", "figure")
        stem, before = re.sub(r"\.\w*$", "", self.file_name.value), self._offered
        self._offered = self._stem + "-" + (_(VIEWS[self.view.value].name) if is_figure else _("trace"))
        suffix = f".{self.format.value}" if is_figure else _SUFFIXES[self.kind.value]
        self.file_name.value = (self._offered if stem == before else stem) + suffix
        self.target.choose("clipboard" if self.kind.value == "command" else "file")
        if is_figure and self.format.value == "gif":
            self.note.say(
                _("A film of the run up to this step.") if self._run.cursor else _("A film of the whole run.")
            )
        elif is_figure:
            self.note.say(_("A white, labelled figure, for slides and reports."))
        else:
            self.note.say(self._command or _("No command gives these rows yet: export the exercise first."))

    def _content(self, path: Path, tick: Tick) -> Iterable[str | bytes]:
        """Made only once the file is known to be free."""
        if self.kind.value != "figure":
            yield from self._chunks(tick)
            return
        run, kind = self._run, kind_of(path)
        step = run.find_end(tick) if kind == "gif" and not run.cursor else run.cursor
        yield self._figures[self.view.value](step, kind, tick)

    def _chunks(self, tick: Tick) -> Iterable[str]:
        run, kind = self._run, self.kind.value
        if kind == "exercise":
            return [exercise_file.dumps(run.exercise, tick)]
        if kind not in FORMATS:
            return [self._picture if kind == "svg" else f"{self._command}"]
        if self.steps.value == "seen":
            return export(kind, run.trace, Part(last=run.cursor), tick)
        run.trace.finish(tick)
        return export(kind, run.trace, tick=tick)

    async def action_accept(self) -> None:
        if self.kind.value == "command" and not self._command:
            return
        if self.target.value == "clipboard":
            await attempt(self, _("Export"), self._for_clipboard, self._copy, self.refuse)
        elif not (name := self.file_name.value.strip()):
            self.note.say(_("Type a name for the file."), bad=True)
        else:
            await self._write(Path(os.path.expanduser(name)), overwrite=False)  # noqa: PTH111

    def _for_clipboard(self, tick: Tick) -> str | None:
        chunks, size = [], 0
        for chunk in self._chunks(tick):
            chunks.append(chunk)
            if (size := size + len(chunk.encode(errors="replace"))) > _CLIPBOARD_BYTES:
                return None
        return "".join(chunks)

    def _copy(self, text: str | None) -> None:
        if text is None:
            self.note.say(_("That is too long for a terminal's clipboard. Export it to a file."), bad=True)
            return
        self.app.copy_to_clipboard(text.encode(errors="replace").decode())
        sent = _("Sent to your clipboard, if your terminal allows it.")
        too_long = len(text.encode(errors="replace")) > _MOSH_CLIPBOARD_BYTES
        self.dismiss(sent + " " + _("mosh drops a text this long: there, export it to a file.") if too_long else sent)

    async def _write(self, path: Path, overwrite: bool) -> None:
        if self.kind.value == "exercise" and path.suffix.lower() != ".toml":
            path = Path(f"{path}.toml")
        elif self.kind.value == "figure" and not path.suffix:
            path = Path(f"{path}.{self.format.value}")

        def written(_nothing: None) -> None:
            if self.kind.value == "exercise":
                self._run.loaded = self._run.loaded.saved_as(path)
            self.dismiss(_("Saved as {file}.", file=path.absolute()))

        def failed(error: InputError) -> None:
            if error.problem != "file_exists":
                self.refuse(error)
                return
            question = Confirm(_("Export"), _("{file} already exists. Replace it?", file=path))
            self.app.push_screen(question, when_given(lambda yes: yes and self._write(path, overwrite=True)))

        await attempt(
            self,
            _("Export"),
            lambda tick: write_atomically(path, self._content(path, tick), overwrite=overwrite),
            written,
            failed,
        )

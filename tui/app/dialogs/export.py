"""Export: the trace, the screen, the exercise or the command line, to a file or to the clipboard."""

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
from tui.pictures.run import Run
from tui.wording.exports import FORMATS, export
from tui.wording.language import _
from tui.wording.settings import command_line

_SUFFIXES = {"csv": ".csv", "md": ".md", "latex": ".tex", "svg": ".svg", "exercise": ".toml", "command": ".txt"}
# Terminals drop a longer OSC 52 text without a word.
_CLIPBOARD_BYTES = 74_000
_MOSH_CLIPBOARD_BYTES = 12_000


class ExportForm(Dialog[str]):
    """Closes with what to tell the user."""

    def __init__(self, run: Run, picture: str) -> None:
        super().__init__(_("Export"))
        self._run, self._picture = run, picture
        kinds = {"csv": "CSV", "md": "Markdown", "latex": "LaTeX", "svg": "SVG"}
        self.kind = Choice(kinds | {"exercise": _("exercise"), "command": _("command")}, "csv")
        self.steps = Choice({"all": _("the whole run"), "seen": _("up to this step")}, "all")
        self.target = Choice({"file": _("file"), "clipboard": _("clipboard")}, "file")
        stem = re.sub(r"\W+", "-", run.exercise.data.name.lower())[:40].strip("-")
        self.file_name = Field(stem + "-" + _("trace") + ".csv")
        self._command = command_line(run.loaded)
        self.note.say(self._command or _("No command gives these rows yet: export the exercise first."))

    def body(self) -> ComposeResult:
        yield row(_("What"), self.kind)
        yield row(_("Steps"), self.steps)
        yield row(_("To"), self.target)
        yield row(_("File name"), self.file_name)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice is self.kind:
            self.file_name.value = re.sub(r"\.\w*$", "", self.file_name.value) + _SUFFIXES[self.kind.value]
            self.target.choose("clipboard" if self.kind.value == "command" else "file")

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
            lambda tick: write_atomically(path, self._chunks(tick), overwrite=overwrite),
            written,
            failed,
        )

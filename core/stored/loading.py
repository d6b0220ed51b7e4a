"""Whatever the user names as DATA, opened."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from core.basics.files import about, decode, read_bytes
from core.basics.problems import InputError, Notice
from core.basics.progress import Tick, unwatched
from core.dataset import HeldOut
from core.exercise import Exercise
from core.reading.bulk import read_long_table
from core.reading.selection import Reading, Selection, select
from core.reading.source import is_workbook, parse_grid, table_sheet
from core.reading.table import Table, find_table
from core.settings import Settings
lazy from core.reading.held_out import read_held_out
lazy from core.stored.exercise_file import loads

BUNDLED = ("or", "and", "xor", "belt")


class Loaded(NamedTuple):
    exercise: Exercise
    source: str | None = None
    """The DATA that opens it again; None for rows that are in no file."""
    selection: Selection = Selection()
    stored: Settings = Settings()
    """The settings that `source` brings by itself."""
    table_reading: Reading | None = None
    """None unless the rows come from a table."""
    brought_settings: bool = False
    """Whether the settings came with an exercise file, and so are not the user's own choice."""
    test_notices: tuple[Notice, ...] = ()

    @property
    def reading(self) -> Reading:
        """The columns in use."""
        data = self.exercise.data
        return self._reading_under(self.exercise.settings) or Reading.of(data)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.reading.notices + self.test_notices

    def _reading_under(self, settings: Settings) -> Reading | None:
        read = self.table_reading
        return read.with_fixed_bias if read and read.with_fixed_bias and settings.bias == "fixed" else read

    @property
    def bundled(self) -> str | None:
        """Which of the lessons' data sets this is, if it is one untouched."""
        return self.source if self.source in BUNDLED and self.selection == Selection() else None

    def with_settings(self, settings: Settings, *, rereads_test: bool = False) -> Loaded:
        """A test file is read when its name is new."""
        read, before = self._reading_under(settings), self.exercise
        weights = len(settings.w0) - len(settings.terms) if isinstance(settings.w0, tuple) else 0
        if read and read.with_fixed_bias and weights == len(read.features) + 1:
            column = next((name for name in read.with_fixed_bias.features if name not in read.features), "")
            raise InputError("w0_has_bias", column=column).at(setting="w0")
        data, held_out, notices = read.data if read else before.data, before.held_out, self.test_notices
        if settings.test is None:
            held_out, notices = None, ()
        elif rereads_test or not held_out or settings.test != before.settings.test or data is not before.data:
            held_out, notices = _load_test(Path(settings.test), read or Reading.of(data), self.selection)
        return self._replace(exercise=Exercise(data, settings, held_out), test_notices=notices)

    def following(self, previous: Loaded) -> Loaded:
        """These data under the settings that the user chose before, except those that were about the old rows."""
        settings = Settings() if previous.brought_settings else previous.exercise.settings
        return self.with_settings(settings.for_other_rows())

    def in_place_of(self, previous: Loaded) -> Loaded:
        """Edited rows, under every earlier setting if those still fit."""
        before = previous.exercise
        held_out = before.held_out if len(before.data.features) == len(self.exercise.data.features) else None
        try:
            settings = before.settings._replace(test=None)
            exercise = self.with_settings(settings).exercise
            return self._replace(exercise=Exercise(exercise.data, before.settings if held_out else settings, held_out))
        except InputError:
            return self.following(previous)

    def saved_as(self, path: Path) -> Loaded:
        """Rows that were in no file now have one to be opened from."""
        return self if self.source else Loaded(self.exercise, str(path), stored=self.exercise.settings)


def is_exercise_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def load(
    source: str, selection: Selection | None = None, texts: Mapping[str, str] | None = None, tick: Tick = unwatched
) -> Loaded:
    """Open a bundled name, a table or an exercise file. `texts` are settings as typed, which win over the file's."""
    selection, path = selection or Selection(), Path(source)
    if source.lower() in BUNDLED:
        table = find_table(parse_grid(_bundled_path(source.lower()).read_text(encoding="utf-8")))
        loaded = from_table(table, selection, source.upper(), source.lower())
    else:
        with about(source):
            if not path.suffix and not path.exists():
                raise InputError("no_such_data", choices=BUNDLED)
            if is_exercise_file(path):
                loaded = _load_exercise(path, selection)
            else:
                table, fixed = read_table(path, selection.sheet), (texts or {}).get("bias", "").lower() == "fixed"
                loaded = from_table(table, selection, path.stem, source, tick, fixed_bias=fixed)
    return loaded.with_settings(loaded.stored.with_texts(texts or {}), rereads_test="test" in (texts or {}))


def read_table(path: Path, sheet: str | None = None) -> Table:
    with about(path):
        if is_workbook(content := read_bytes(path)):
            return find_table(table_sheet(content, sheet))
        return read_long_table(text := decode(content)) or find_table(parse_grid(text))


def from_table(
    table: Table, selection: Selection, name: str, source: str | None, tick: Tick = unwatched, fixed_bias: bool = False
) -> Loaded:
    reading = select(table, selection, _as_text(name), tick, fixed_bias=fixed_bias)
    return Loaded(Exercise(reading.data), source, selection, table_reading=reading)


def _load_exercise(path: Path, selection: Selection) -> Loaded:
    if selection != Selection():
        raise InputError("selection_on_exercise")
    exercise = loads(decode(read_bytes(path)), _as_text(path.stem))
    return Loaded(exercise, str(path), stored=exercise.settings, brought_settings=exercise.settings != Settings())


def _load_test(path: Path, training: Reading, selection: Selection) -> tuple[HeldOut, tuple[Notice, ...]]:
    try:
        with about(path):
            return read_held_out(read_table(path), training, selection, _as_text(path.name))
    except InputError as error:
        raise error.at(setting="test") from None


def _as_text(file_name: str) -> str:
    """A file's name may hold bytes that are no text, which a title cannot."""
    return file_name.encode(errors="replace").decode()


def _bundled_path(name: str) -> Path:
    # A wheel carries the files inside this package; in a checkout they lie beside it.
    inside = Path(__file__).parent.with_name("datasets")
    return (inside if inside.is_dir() else inside.parent.with_name("datasets")) / f"{name}.csv"

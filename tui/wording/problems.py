"""The reader's errors and notices, in words."""

from collections.abc import Mapping, Sequence

from core.basics.problems import InputError, Notice, Problem, Remark
from core.reading.selection import Reading, Selection
from tui.wording.escaping import for_terminal
from tui.wording.language import _, count, later
from tui.wording.numbers import abridged
from tui.wording.settings import SELECTION, SETTINGS, flag
from tui.wording.trace_table import column_name

PROBLEMS: dict[Problem, str] = {
    "no_such_file": later("there is no such file or folder"),
    "no_such_data": later("there is no such file, and the bundled data are {choices}"),
    "is_folder": later("that is a folder, not a file"),
    "no_permission": later("permission denied; the file or its folder may be read-only"),
    "disk_full": later("the disk is full"),
    "file_exists": later("that file already exists"),
    "figure_exists": later("that file already exists; --force replaces it"),
    "bad_suffix": later("the name must end in one of {choices}"),
    "folder_not_empty": later("that folder already holds files; choose a new one"),
    "file_system": later("the system reports: {reason}"),
    "file_too_big": later("the file is over the limit of {megabytes} MB"),
    "not_text": later("this is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252"),
    "bad_workbook": later("this is not a workbook that can be read; save it again as xlsx, ods or CSV"),
    "locked_workbook": later("this workbook is encrypted; save a copy without its password"),
    "workbook_too_big": later("a sheet spans more than the limit of {cells} cells"),
    "no_such_sheet": later("there is no sheet “{value}”; the sheets are {choices}"),
    "bad_csv": later("a quote is never closed, or a cell is far too long"),
    "markup": later("this is HTML or XML; open it in a spreadsheet, and save it as xlsx or CSV"),
    "bad_notation": later("this line is not plain {name}; save the table as CSV"),
    "too_big_as": later("this is too much to read as {name}; save the table as CSV"),
    "bad_code": later("this looks like Python or JSON, but its lists cannot be read; check their brackets and commas"),
    "no_lists": later(
        "this looks like Python or JSON, but no list of rows is written out in it, and code is never run"
    ),
    "no_label_list": later("“{name}” has no list of labels written out beside it, such as y = [0, 1]"),
    "uneven_lists": later("the lists have different lengths ({lengths}); each needs one entry for each row"),
    "several_tables": later("there are several tables ({choices}); keep one, with a label for each row"),
    "list_set_twice": later("“{name}” is given two different lists; keep one"),
    "no_labels": later("it is empty, or its formulas were saved without values"),
    "no_rows": later("there are no rows of numbers"),
    "too_many_rows": later("there are more than the limit of {most} rows"),
    "too_many_columns": later("there are more than the limit of {most} columns"),
    "ragged_row": later("expected {expected} cells and found {found}"),
    "decimal_comma": later("expected {expected} cells and found {found}; look for a decimal comma"),
    "side_by_side": later(
        "two classes or tables seem to stand side by side; put one below the other, with a column of labels"
    ),
    "maybe_transposed": later("the examples may be in columns"),
    "one_column": later("there is only one column; a row needs its features and then its label"),
    "no_such_column": later("there is no column “{value}”; the columns are {choices}"),
    "repeated_column": later("two columns are called “{value}”; give the column's number"),
    "label_is_feature": later("column “{value}” cannot be both the label and a feature"),
    "which_label": later("more than one column could hold the labels ({choices})"),
    "label_not_last": later("the last column does not have just two values, but others do ({choices})"),
    "no_label_column": later("no column has just two values, so none can be the label"),
    "maybe_targets": later("some columns may be other targets ({choices})"),
    "maybe_bias_input": later("column {column} never changes, so it may be the bias's input"),
    "w0_has_bias": later("column {column} is the bias's input, so its weight is b"),
    "no_features": later("no column of numbers is left to be a feature"),
    "too_many_features": later("{count} features are over the limit of {most}"),
    "maybe_row_numbers": later("column {column} may be just the row numbers"),
    "all_rows_missing": later("every row has a missing value"),
    "many_classes": later("{count} classes ({choices}), but a perceptron takes two"),
    "one_class": later("the only class is “{value}”"),
    "no_such_class": later("no row has the class “{value}”; the classes are {choices}"),
    "same_class": later("“{value}” cannot be both the positive and the negative class"),
    "not_a_number": later("“{value}” is not a number"),
    "not_yes_or_no": later("“{value}” is neither yes nor no"),
    "date": later(
        "“{value}” is a date, which a spreadsheet makes of a fraction such as 2/3; type it as =2/3 or as text"
    ),
    "not_finite": later("“{value}” is not a finite number"),
    "number_too_long": later("“{value}” is over the limit of {digits} digits before the point and {places} after it"),
    "ambiguous_number": later("“{value}” may hold decimals or thousands"),
    "too_many_denominators": later("the fractions have too many different denominators; write them as decimals"),
    "not_positive": later("“{value}” is not above 0"),
    "not_a_count": later("“{value}” is not a whole number from {least} to {most}"),
    "not_a_choice": later("“{value}” is not one of {choices}"),
    "wrong_length": later("expected {expected} numbers and found {found} in “{value}”"),
    "bad_order": later("“{value}” is not cyclic, restart, shuffle or a list of rows such as 2,3,1"),
    "order_incomplete": later("the list must name each row from 1 to {rows} at least once, and no other"),
    "order_beyond_data": later("the list must name only rows from 1 to {rows}"),
    "negative": later("“{value}” is below 0"),
    "delta_has_no_margin": later("Adaline learns from net on every row, so it has no margin or dead zone"),
    "delta_never_restarts": later("Adaline updates on every row, so going back would never get past row 1"),
    "delta_has_no_mistakes": later("Adaline moves by y − net, so w is no sum of counted mistakes"),
    "zero_is_a_label": later("ŷ = 0 has to be neither class, which takes labels ±1: the rule pm1"),
    "batch_never_restarts": later("a batch updates only at the end of an epoch, so it has no update to go back after"),
    "counts_of_two_sizes": later("here an error is ±2 or ±1, so counts do not give w; update by label"),
    "too_many_digits": later("Adaline's exact numbers would pass {digits} digits after {updates} updates"),
    "bad_term": later("“{value}” is not a product of 2 to {most} features, such as x1*x2 or x1^2"),
    "repeated_term": later("“{value}” is there twice"),
    "term_beyond_data": later("“{value}” needs a feature that is not there; the data have {count}"),
    "too_many_terms": later("with the terms, the features are over the limit of {most}"),
    "term_too_large": later("“{value}” is over the limit of {digits} digits before the point"),
    "too_much_to_scale": later("these data are too large to scale exactly; use fewer rows or features"),
    "test_columns": later("its columns do not match the features ({choices}); give it the same headings"),
    "test_class": later("“{value}” is not a class of the training rows ({choices})"),
    "bad_range": later("“{value}” is not a number or a range such as 3-5, up to {most}"),
    "bad_toml": later("this is not valid TOML: {reason}"),
    "newer_format": later("the file has format {found}, and this version reads up to {known}; update the program"),
    "bad_entry": later("the entry “{key}” is missing, unknown or of the wrong kind"),
    "bad_labels": later("each row must end in its label, either 0/1 or ±1"),
    "bad_practice": later("the saved practice is damaged"),
    "selection_on_exercise": later("an exercise file has no columns or classes to choose"),
    "no_answer_columns": later("no heading names a column of the trace, such as net, y_hat, error, w or b"),
    "answer_beyond_data": later("there is a column “{value}”, but the data have {count} features"),
    "line_an_epoch": later("this has a line for each epoch; give one for each step, or for each update"),
    "no_students": later("there are no names in the list"),
    "too_many_students": later("there are more than the limit of {most} students"),
    "no_exercises": later("there are no exercise files in this folder"),
    "impossible_ranges": later("{sweeps} sweeps allow from {least} to {most} updates, not {updates}"),
    "too_few_variants": later(
        "only {found} different exercises turned up with {sweeps} sweeps and {updates} updates; "
        "widen --sweeps or --updates, or change the other options"
    ),
    "shuffle_needs_epochs": later("a shuffled run on rows that cannot be separated never ends; give --epochs"),
    "sweeps_against_epochs": later("--sweeps {sweeps} does not fit --epochs {epochs}"),
    "too_big_for_paper": later("a sheet holds at most {rows} rows and {features} features"),
    "too_long_for_paper": later("the run is over the {most} steps that a sheet holds; cut it short with --epochs"),
    "bad_class_file": later("the class list of this worksheet folder is damaged"),
    "other_set": later("that folder holds another set; to add students give its seed and options, or choose a new one"),
    "nobody_new": later("everyone in the list already has a sheet in that folder"),
    "not_folder_or_zip": later("the answers must be a folder or a zip; to mark one file, use perceptron check"),
    "bad_zip": later("this zip is damaged, locked with a password, or too big"),
    "too_many_uploads": later("the answers are over the limit of {files} files, or of {megabytes} MB unzipped"),
    "not_a_plain_file": later("this is a link or a special file, which is not opened"),
    "for_the_eye": later("this is a picture or a document, which has to be marked by hand"),
    "past_the_end": later("the run ends at epoch {epochs}"),
}

# The way out, where that is an option. A form calls the option by its field, and some places have neither.
ADVICE: dict[Problem, str] = {
    "no_labels": later("name another with {option[label]}"),
    "maybe_transposed": later("transpose the table, or else name the column of labels with {option[label]}"),
    "label_is_feature": later("see {option[label]} and {option[features]}"),
    "which_label": later("say which with {option[label]}"),
    "label_not_last": later("name the label with {option[label]}"),
    "no_label_column": later("add one, or name a class with {option[positive]}"),
    "maybe_targets": later("say which columns count with {option[features]}"),
    "maybe_bias_input": later("say which columns count with {option[features]}"),
    "w0_has_bias": later("give that one with {option[b0]}"),
    "no_features": later("see {option[label]} and {option[features]}"),
    "too_many_features": later("choose some with {option[features]}"),
    "maybe_row_numbers": later("say which columns count with {option[features]}"),
    "all_rows_missing": later("leave out the empty column with {option[features]}"),
    "many_classes": later("choose one with {option[positive]}, or another {option[label]}"),
    "one_class": later("choose another column with {option[label]}"),
    "too_many_digits": later("use {option[arithmetic]} float, or a shorter run"),
    "ambiguous_number": later("give {option[decimal]} point or {option[decimal]} comma"),
}

REMARKS: dict[Remark, str] = {
    "lines_skipped": later("Lines skipped as titles, comments or totals: {lines}."),
    "sheet_chosen": later("Reading the sheet “{sheet}” out of {choices}; {option[sheet]} picks another."),
    "text_columns": later("Columns left out because they hold no numbers: {columns}."),
    "row_numbers": later("Column {column} is left out: it numbers the rows."),
    "counting_feature": later(
        "Column {column} counts the rows, yet is used as a feature; {option[features]} changes that."
    ),
    "missing_rows": later("Rows left out for a missing value: {count} (lines {lines})."),
    "test_rows_left_out": later("Test rows left out for a missing value or another class: {count} (lines {lines})."),
    "test_by_place": later("The test file has other headings, so its columns are taken in order: {columns}."),
    "test_lines_skipped": later("Lines of the test file skipped as titles, comments, counts or totals: {lines}."),
    "other_classes": later("Rows left out for being in another class: {count}."),
    "positive_class": later("The positive class is “{positive}”; the negative one is “{negative}”."),
    "label_chosen": later("The labels are taken from column {column}; {option[label]} picks another."),
    "single_class": later("Every row is in the same class."),
    "numbered_header": later("Line {line} is read as the header, although it holds numbers."),
    "transposed": later("The table is read turned, with its headings down the side."),
    "counts_line": later("Lines skipped because they count the rows and columns: {lines}."),
    "side_notes": later("The cells to the right of column {column} are left out as notes."),
    "empty_columns": later("Columns left out because they are mostly empty: {columns}."),
    "yes_and_no": later("Yes is read as 1, and no as 0, in: {columns}."),
    "other_targets": later("Columns left out as other targets: {columns}."),
    "bias_input": later("Column {column} is always 1: it is the bias's input, and b is its weight."),
    "threshold_input": later("Column {column} is always −1: it is the bias's input, and θ = −b is its weight."),
    "no_steps": later("Lines that are not steps of the trace: {lines}."),
    "columns_read_as": later("Columns are read as follows: {pairs}."),
    "weights_before": later("The weights on each line are read as those before its step."),
    "updates_only": later("The trace is read as leaving out the steps that change nothing."),
    "dates_read": later("Dates are read as the fractions that a spreadsheet took for them (lines {lines})."),
    "step_numbers": later("The step numbers are out of line, which is no slip (lines {lines})."),
    "row_column": later("The row numbers are not those of the data, counted from 1, which is no slip (lines {lines})."),
    "unknown_columns": later("Columns that are not marked: {columns}."),
    "not_students": later("Some lines of the class list are not students, and are left out (lines {lines})."),
    "found_by_rows": later("It is known by its rows, not by its name."),
    "latest_attempt": later("The latest attempt counts, and not {files}."),
    "level_attempts": later("Another attempt has the same grade: {files}."),
    "not_marked": later("Not marked: {files}."),
    "which_attempt": later("Nothing shows which attempt is the latest: {files}."),
    "others_rows": later("The work is on the rows of {code}."),
    "foreign_rows": later("The work is on other rows than the exercise's."),
    "too_few_columns": later("A grade needs the weights, or else net and ŷ with no slip."),
    "rival_senders": later("Work for this line was also handed in by {senders}."),
    "unclaimed": later("Nothing in it tells whose it is."),
    "may_be_unclaimed": later("No work was found, but a file with no owner may be theirs; see the last lines."),
    "may_be_theirs": later("No work was found, but {files} may be theirs."),
    "namesakes": later("Its name fits more than one student: {names}."),
    "other_name": later("It bears the name of {name}."),
    "other_sender": later("It was sent by {name}, who may be someone else."),
    "not_theirs": later("This sender is not in the list, and is not taken for {name}."),
    "sent_by": later("It was sent by {name}."),
    "guessed_owner": later("The file's name does not say for sure whose it is."),
    "may_go_on": later("The table is unfinished, and may go on in a file that cannot be read."),
}

FLAGS = {name: f"--{name}" for name in (*Selection._fields, "b0", "arithmetic")}

_LISTED = 8
_LONGEST_VALUE = 60
_UNCUT = ("reason", "files")


def field_names() -> dict[str, str]:
    """What a form calls the options, in place of FLAGS."""
    return FLAGS | {name: f"[{_(words.label)}]" for name, words in (SETTINGS | SELECTION).items()}


def _detail(value: object) -> str:
    if type(value) in (list, tuple):
        assert isinstance(value, list | tuple)
        items = [_detail(str(item)) for item in value[:_LISTED]]
        return ", ".join([*items, "…"] if len(value) > _LISTED else items)
    text = count(value) if isinstance(value, int) else for_terminal(str(value)[: 2 * _LONGEST_VALUE])
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def _whole(value: object) -> str:
    return for_terminal(", ".join(value) if isinstance(value, list) else str(value))


def _fill(message: str, details: dict[str, object], options: Mapping[str, str] = FLAGS) -> str:
    values = {name: (_whole if name in _UNCUT else _detail)(value) for name, value in details.items()}
    return _(message, option=options, **values)


def cause(error: InputError, options: Mapping[str, str] | None = FLAGS) -> str:
    """`options` is what the options are called where this is shown, or None if they cannot be given there."""
    text = _fill(PROBLEMS[error.problem], error.details)
    if options is None or error.problem not in ADVICE:
        return text
    return f"{text}; {_fill(ADVICE[error.problem], error.details, options)}"


def problem(error: InputError, *, with_file: bool = True, options: Mapping[str, str] | None = FLAGS) -> str:
    """Where, then what."""
    places = {
        **({"file": "{}"} if with_file else {}),
        "table": "{}",
        "line": _("line {}"),
        "data_row": _("data row {}"),
        "column": _("column {}"),
    }
    where = [form.format(for_terminal(str(error.place[key]))) for key, form in places.items() if key in error.place]
    if "setting" in error.place:
        # A test file is named after its option, and an exercise file before its setting.
        name = str(error.place["setting"])
        where.insert(int(with_file and "file" in error.place and name != "test"), flag(name))
    return f"{', '.join(where)}: {cause(error, options)}" if where else cause(error, options)


def remark(notice: Notice, options: Mapping[str, str] = FLAGS) -> str:
    details = notice.details
    if isinstance(pairs := details.get("pairs"), list):
        details = {"pairs": [_("“{heading}” as {name}", heading=h, name=column_name(name)) for h, name in pairs]}
    return _fill(REMARKS[notice.remark], details, options)


def listed(names: Sequence[str]) -> str:
    """The first few."""
    return _detail(list(names))


def columns_used(reading: Reading) -> str:
    return _fill(
        later("Label column: {label}. Feature columns: {features}."),
        {"label": reading.label, "features": abridged(reading.features, _LISTED)},
    )

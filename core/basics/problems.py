"""What can be wrong with an input, or worth telling about it, as values that `tui` puts into words."""

from typing import Literal, NamedTuple

Problem = Literal[
    # files
    "no_such_file", "no_such_data", "is_folder", "no_permission", "disk_full", "file_exists", "folder_not_empty",
    "file_system", "file_too_big", "not_text", "bad_workbook", "locked_workbook", "workbook_too_big", "no_such_sheet",
    "bad_csv", "markup", "bad_notation", "too_big_as", "bad_suffix", "figure_exists",
    # data in code
    "bad_code", "no_lists", "no_label_list", "uneven_lists", "several_tables", "list_set_twice",
    # tables
    "no_rows", "too_many_rows", "too_many_columns", "ragged_row", "one_column", "no_such_column", "repeated_column",
    "label_is_feature", "no_features", "too_many_features", "maybe_row_numbers", "all_rows_missing",
    "many_classes", "one_class", "no_such_class", "same_class", "which_label", "label_not_last", "no_label_column",
    "maybe_targets", "maybe_bias_input", "maybe_transposed", "side_by_side", "decimal_comma", "no_labels",
    # numbers and settings
    "not_a_number", "not_finite", "number_too_long", "ambiguous_number", "too_many_denominators", "not_positive",
    "not_a_count", "not_a_choice", "wrong_length", "bad_order", "order_incomplete", "bad_range",
    "not_yes_or_no", "date", "w0_has_bias", "negative", "order_beyond_data",
    # other rules and features
    "delta_has_no_margin", "delta_never_restarts", "delta_has_no_mistakes", "zero_is_a_label", "batch_never_restarts",
    "counts_of_two_sizes", "too_many_digits", "bad_term", "repeated_term", "term_beyond_data", "too_many_terms",
    "term_too_large", "too_much_to_scale", "test_columns", "test_class",
    # stored files
    "bad_toml", "newer_format", "bad_entry", "bad_labels", "bad_practice", "selection_on_exercise",
    # answers and worksheets
    "no_answer_columns", "answer_beyond_data", "no_students", "too_many_students",
    "no_exercises", "line_an_epoch", "impossible_ranges", "too_few_variants", "shuffle_needs_epochs",
    "sweeps_against_epochs", "too_big_for_paper", "too_long_for_paper", "bad_class_file", "other_set", "nobody_new",
    "not_folder_or_zip", "bad_zip", "too_many_uploads", "not_a_plain_file", "past_the_end", "for_the_eye",
]  # fmt: skip

Remark = Literal[
    "lines_skipped", "sheet_chosen", "text_columns", "row_numbers", "counting_feature", "missing_rows",
    "other_classes", "positive_class", "single_class", "numbered_header", "unknown_columns",
    "label_chosen", "transposed", "counts_line", "yes_and_no", "other_targets", "bias_input", "threshold_input",
    "side_notes", "empty_columns", "test_rows_left_out", "test_by_place",
    "test_lines_skipped",
    "no_steps", "columns_read_as", "weights_before", "updates_only", "dates_read", "step_numbers", "row_column",
    "not_students", "found_by_rows", "latest_attempt", "level_attempts", "not_marked", "which_attempt", "others_rows",
    "foreign_rows", "too_few_columns", "rival_senders", "unclaimed", "may_be_unclaimed", "may_be_theirs", "namesakes",
    "other_name", "other_sender", "not_theirs", "sent_by", "guessed_owner", "may_go_on",
]  # fmt: skip


class InputError(Exception):
    """Input that cannot be used. `place` narrows it down: a file, line, column or setting."""

    def __init__(self, problem: Problem, **details: object) -> None:
        super().__init__(problem, details)
        self.problem = problem
        self.details = details
        self.place: dict[str, object] = {}

    def at(self, **place: object) -> InputError:
        self.place = place | self.place
        return self


class Notice(NamedTuple):
    """A choice that the reader made, which the user should hear of."""

    remark: Remark
    details: dict[str, object]

"""The sizes past which input is refused. docs/data.md and docs/teachers.md state them for users."""

MAX_FILE_BYTES = 64_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_CELLS = 10_000_000
MAX_CODE_CHARACTERS = 2_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 1_000
MAX_FEATURES = 200

# Inside these two, no float run can overflow and no exact number grows unwieldy.
MAX_WHOLE_DIGITS = 30
MAX_PLACES = 60
MAX_DENOMINATOR_DIGITS = 70

MAX_EPOCHS = 1_000_000_000
MAX_STEP = 10**15
MAX_STUDENTS = 2_000
MAX_UPLOADS = 20_000
MAX_UPLOAD_BYTES = 2_000_000_000

# What a printed sheet can hold.
MAX_SHEET_ROWS = 40
MAX_SHEET_FEATURES = 10
MAX_SHEET_STEPS = 400

DEFAULT_STEPS = 1_000_000

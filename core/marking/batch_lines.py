"""Books often give a batch's new weights a line of their own, below the rows of the sweep."""

from core.marking.headings import WEIGHTS, meanings
from core.marking.sheet import Sheet


def with_sums_folded_in(sheet: Sheet) -> Sheet:
    """Such a line's weights go on the line above it, which is the sweep's last step."""
    likely = [meanings(heading)[0] for heading in sheet.headings]
    weights = [i for i, each in enumerate(likely) if each.kind in WEIGHTS and each.when in ("", "new")]
    working = [i for i, each in enumerate(likely) if each.kind in ("x", "y", "net", "y_hat")]
    asides = {line: row + [""] * len(likely) for line, row in sheet.asides}
    rows: list[list[str]] = []
    lines: list[int] = []
    folded = set()
    for line, row in sorted([*zip(sheet.lines, sheet.rows, strict=True), *asides.items()]):
        is_worked = line not in asides and (not working or any(any(map(str.isdigit, row[i])) for i in working))
        if rows and not is_worked and any(any(map(str.isdigit, row[i])) for i in weights):
            rows[-1] = [row[i] if i in weights and row[i].strip() else cell for i, cell in enumerate(rows[-1])]
            folded.add(line)
        elif line not in asides:
            rows.append(row)
            lines.append(line)
    return sheet._replace(rows=rows, lines=lines, asides=tuple(each for each in sheet.asides if each[0] not in folded))

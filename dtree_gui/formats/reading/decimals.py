"""Which mark is the decimal one: by the column's other cells, then the file's, else by asking."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import could_be_missing, folded, number_with_mark
from dtree_gui.core.table.contents import reporting
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.inference import STRAY_SHARE, RawColumn
from dtree_gui.core.table.table import step
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.matching import columns_of

_NUMBERS_EXAMINED = 1_000


class AmbiguousNumberError(InputError):
    """Nothing in the file says whether `1,234` is about one or over a thousand."""

    def __init__(self, column: str, cell: str, line: int) -> None:
        self.column, self.cell, self.line = column, cell, line
        self.with_point = number_with_mark(cell, ".") or 0.0
        self.with_comma = number_with_mark(cell, ",") or 0.0
        message = translate(
            "Reading",
            "In “{name}”, “{cell}” on line {line} is {with_point:.15g} if the decimal mark is a "
            "point, and {with_comma:.15g} if it is a comma: set the decimal mark.",
        )
        super().__init__(message.format(name=column, **vars(self)))


@dataclass
class Clues:
    """What some cells say of the decimal mark."""

    marks: set[str] = field(default_factory=set)  # those without which a cell is no number
    decimal_commas: bool = False  # seen as such, not deduced from 1.234.567
    doubtful: list[str] = field(default_factory=list)  # a different number under each mark


def clues_in(texts: Iterable[str]) -> Clues:
    """Gather the clues of a column's cells."""
    clues = Clues()
    for text in texts:
        narrow = folded(text)
        if "," not in narrow and "." not in narrow:
            continue
        point, comma = number_with_mark(text, "."), number_with_mark(text, ",")
        if point is None and comma is not None:
            clues.marks.add(",")
            clues.decimal_commas |= "," in narrow
        elif comma is None and point is not None:
            clues.marks.add(".")
        elif point != comma:
            clues.doubtful.append(text)
    return clues


def likely_mark(rows: Sequence[Sequence[str]]) -> str:
    """The mark that a file's first rows suggest, with which its numbers are converted at speed."""
    cells = [cell for row in rows for cell in row]
    if not any("," in cell for cell in cells):
        return "."
    return "," if clues_in(cells).marks == {","} else "."


def with_decimal_marks(
    columns: Sequence[RawColumn],
    schema: Schema | None,
    line_of: Callable[[int], int],
    progress: Progress = no_progress,
) -> tuple[list[RawColumn], str]:
    """The columns, each with its decimal mark, and the mark of the file as a whole."""
    features = {feature.name: feature for feature in columns_of(schema)} if schema else {}
    in_doubt = any(feature.rules.decimal_mark == "," for feature in features.values())
    if not in_doubt and not any(map(_may_hold_commas, columns)):
        return list(columns), "."
    all_clues = [_column_clues(c, step(progress, i, len(columns))) for i, c in enumerate(columns)]
    file_marks = {"," for clues in all_clues if clues.decimal_commas}
    file_marks |= {"." for clues in all_clues if "." in clues.marks}
    file_mark = "," if file_marks == {","} else "."
    decided = []
    for column, clues in zip(columns, all_clues, strict=True):
        mark: str | None = file_mark
        if len(clues.marks) == 1:
            (mark,) = clues.marks
        elif clues.doubtful and (len(file_marks) != 1 or clues.marks):
            unused = schema is not None and column.name not in features
            mark = file_mark if unused else _mark_unaided(clues, features.get(column.name))
        if mark is None:
            cell = next((text for text in clues.doubtful if "," in text), clues.doubtful[0])
            raise AmbiguousNumberError(column.name, cell, line_of(_row_of(cell, column)))
        decided.append(replace(column, decimal_mark=mark))
    return decided, file_mark


def _may_hold_commas(column: RawColumn) -> bool:
    if column.contents.bare_mark == ",":
        return True
    return any("," in word or "，" in word or word.count(".") > 1 for word in column.contents.words)


def _column_clues(column: RawColumn, progress: Progress) -> Clues:
    """Only a column of numbers gives clues: `1,2` among `1,2,3` and `none` is a list."""
    contents = column.contents
    spells_none = np.flatnonzero(np.isnan(contents.word_numbers(".", progress))).tolist()
    strays = [
        c for c in reporting(spells_none, progress) if not could_be_missing(contents.words[c])
    ]
    if contents.word_counts[strays].sum() > max(1, STRAY_SHARE * len(contents)):
        return Clues()
    numbers = contents.bare_numbers
    # Numbers with other than three decimals settle the matter, so look at those first.
    with np.errstate(over="ignore"):
        three_decimals = (np.round(numbers, 3) == numbers) & (np.round(numbers, 2) != numbers)
    telling = ~three_decimals | (np.abs(numbers) < 1)
    fractional = numbers > np.floor(numbers)
    kinds = (fractional & telling, fractional, ~np.isnan(numbers))
    most = _NUMBERS_EXAMINED // len(kinds)
    rows = np.unique(np.concatenate([np.flatnonzero(kind)[:most] for kind in kinds]))
    return clues_in(reporting([*map(column.cells.text, rows.tolist()), *contents.words], progress))


def _mark_unaided(clues: Clues, feature: Feature | None) -> str | None:
    """The mark where the file does not tell. The tree may: by its own mark, or by its values."""
    has_commas = any("," in folded(text) for text in clues.doubtful)
    if feature is None or not (has_commas or feature.rules.decimal_mark == ","):
        return None if has_commas else "."
    if not feature.is_numeric and set(clues.doubtful) <= set(feature.values):
        return feature.rules.decimal_mark
    known = (number_with_mark(value, feature.rules.decimal_mark) for value in feature.values)
    seen = feature.span or [number for number in known if number is not None]
    if not seen:
        return feature.rules.decimal_mark
    # The two readings are a factor of 1,000 apart, so a wide margin still leaves one out.
    sizes = [abs(number) for number in seen]
    lowest, highest = (0 if min(seen) < 0 < max(seen) else min(sizes) / 10), max(sizes) * 10
    texts = clues.doubtful[:_NUMBERS_EXAMINED]
    plausible = [
        mark
        for mark in ".,"
        if all(lowest <= abs(number_with_mark(text, mark) or 0) <= highest for text in texts)
    ]
    return plausible[0] if len(plausible) == 1 else None


def _row_of(cell: str, column: RawColumn) -> int:
    contents = column.contents
    if cell in contents.words:
        return int(contents.word_rows[np.argmax(contents.word_codes == contents.words.index(cell))])
    return int(np.argmax(contents.bare_numbers == number_with_mark(cell, contents.bare_mark)))

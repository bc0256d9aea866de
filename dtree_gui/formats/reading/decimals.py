"""Whether `1,234` has a decimal comma or a thousands separator, and likewise `1.234`.

A column's other cells decide, failing them the rest of the file, and failing that the user.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, reporting, step
from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.core.table.cell_store import Cells
from dtree_gui.core.table.cells import (
    CellRules,
    could_be_missing,
    currency_of,
    folded,
    in_usual_form,
    number_with_mark,
    split_unit,
    typed_number,
)
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.survey import STRAY_SHARE
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.options import SPACES, ReadOptions
from dtree_gui.formats.reading.questions import CELLS_SHOWN, Answer, OpenQuestion
from dtree_gui.formats.reading.scanning import packed_pieces, scan_packed

_NUMBERS_EXAMINED = 1_000
_SCIENTIFIC = re.compile(r"[-+]?[0-9]+[.,][0-9]+[eE][-+]?[0-9]+")
_MEASUREMENT = re.compile(r"0|[-+]?[0-9]+\.[0-9]{3}")


@dataclass
class Clues:
    """What a column's cells show of its decimal mark."""

    marks: set[str] = field(default_factory=set)  # each is the only one that fits some cell
    decimal_commas: bool = False  # seen, as in 1,5, and not only deduced, as from 1.234.567
    doubtful: list[str] = field(default_factory=list)  # cells that fit both marks, as 1.234 does
    # Three decimals throughout, as an instrument writes; not 2.400 beside 950, or 1.200 €.
    measured: bool = True


def clues_in(texts: Iterable[str]) -> Clues:
    """Gather the clues of a column's cells."""
    clues = Clues()
    for text in texts:
        clues.measured &= could_be_missing(text) or _MEASUREMENT.fullmatch(text) is not None
        narrow = split_unit(text)[0]
        if "," not in narrow and "." not in narrow:
            continue
        point, comma = _number(text, "."), _number(text, ",")
        if _SCIENTIFIC.fullmatch(narrow):  # whose digits are never grouped
            point, comma = (None, comma) if "," in narrow else (point, None)
        if point is None and comma is not None:
            clues.marks.add(",")
            clues.decimal_commas |= "," in narrow
        elif point is not None and (comma is None or _is_grouped_money(narrow)):
            clues.marks.add(".")
        elif point != comma:
            clues.doubtful.append(text)
    clues.measured &= not all(text.endswith("00") for text in clues.doubtful)
    return clues


def likely_mark(rows: Sequence[Sequence[str]]) -> str:
    """The mark that a file's first rows suggest, with which its numbers are converted at speed."""
    cells = [cell for row in rows for cell in row]
    if not any("," in cell for cell in cells):
        return "."
    return "," if clues_in(cells).marks == {","} else "."


def with_decimal_marks(
    columns: Sequence[RawColumn],
    options: ReadOptions,
    exact: Collection[Cells],
    schema: Schema | None,
    line_of: Callable[[int], int],
    progress: Progress = no_progress,
) -> tuple[list[RawColumn], str]:
    """The columns, each read with its own decimal mark, and the mark of the file as a whole.

    `exact` cells were numbers already, as in a workbook. `schema` is that of the tree that is to
    predict on the file. Raises `OpenQuestion` where only the user can tell.
    """
    file_mark = options.decimal_mark or "."
    marks = [file_mark] * len(columns)
    if options.decimal_mark is None:
        features = {feature.name: feature for feature in schema.columns} if schema else {}
        all_clues = _all_clues(columns, features, progress)
        proven = {"," for clues in all_clues if clues.decimal_commas}
        proven |= {"." for clues in all_clues if "." in clues.marks}
        file = _FileClues(proven, options.delimiter, exact, features)
        file_mark, marks = file.mark, []
        for column, clues in zip(columns, all_clues, strict=True):
            if (mark := _column_mark(column, clues, file)) is None:
                raise _question(column, clues, line_of)
            marks.append(mark)
    return [
        _with_mark(column, mark, column.cells in exact, step(progress, 1, 1))
        for column, mark in zip(columns, marks, strict=True)
    ], file_mark


class _FileClues(NamedTuple):
    """What is known of a file's decimal mark, beyond any one column."""

    proven: set[str]  # the marks that some column is sure to use
    delimiter: str | None
    exact: Collection[Cells]
    features: Mapping[str, Feature]  # of the tree that is to predict on the file, if any

    @property
    def mark(self) -> str:
        return "," if self.proven == {","} else "."


def _column_mark(column: RawColumn, clues: Clues, file: _FileClues) -> str | None:
    """A column's decimal mark, by the first rule that settles it. None if the user must say."""
    if len(clues.marks) == 1:
        return next(iter(clues.marks))
    feature = file.features.get(column.name)
    if not clues.doubtful or (file.features and not feature):  # the mark makes no difference
        return file.mark
    commas = any("," in folded(text) for text in clues.doubtful)
    if not commas and (column.cells in file.exact or "." in clues.marks):
        return file.mark
    if feature and (mark := _mark_in_range(clues, feature)):
        return mark
    points_may_group = file.mark == "." and not commas and _looks_grouped(column)
    if len(file.proven) == 1 and not clues.marks and not points_may_group:
        return file.mark
    if feature and (mark := _trees_own_mark(clues, feature, commas)):
        return mark
    # Where decimal commas are the custom, files are seldom separated by commas or spaces.
    return "." if clues.measured and file.delimiter in (",", SPACES) else None


def _is_grouped_money(text: str) -> bool:
    """Whether the currency rules out a decimal comma: `$1,060` is no dollar and six cents."""
    return "," in text and currency_of(text) in ("$", "£", "¥", "元")


def _number(text: str, mark: str) -> float | None:
    return number_with_mark(in_usual_form(split_unit(text)[0]), mark)


def _all_clues(
    columns: Sequence[RawColumn], features: Mapping[str, Feature], progress: Progress
) -> list[Clues]:
    """Each column's clues. Once the file's points are known to be decimal, most are skipped."""
    only_points, is_plain = not any(map(_may_hold_commas, columns)), False
    all_clues = []
    for index, column in enumerate(columns):
        if is_plain:
            span = (feature := features.get(column.name)) and feature.span
            is_due = _looks_grouped(column) or bool(span and span[1] >= 1_000)
        else:
            is_due = not only_points or _may_hold_points(column)
        clues = _column_clues(column, step(progress, index, len(columns))) if is_due else Clues()
        is_plain |= only_points and "." in clues.marks
        all_clues.append(clues)
    return all_clues


def _looks_grouped(column: RawColumn) -> bool:
    """Whether many of its numbers are whole and of three digits, as 950 beside 2.400 is."""
    numbers = column.contents.bare_numbers
    if not 100 <= np.fmax.reduce(numbers) < 1_000:
        return False
    large = numbers[numbers >= 100]
    return bool((large == np.floor(large)).all() and len(large) > STRAY_SHARE * len(numbers))


def _may_hold_commas(column: RawColumn) -> bool:
    if column.contents.bare_mark == ",":
        return True
    return any("," in word or "，" in word or word.count(".") > 1 for word in column.contents.words)


def _may_hold_points(column: RawColumn) -> bool:
    numbers = column.contents.bare_numbers
    if (numbers > np.floor(numbers)).any() or any("." in word for word in column.contents.words):
        return True
    return "." in "".join(column.cells.texts(0, min(len(numbers), _NUMBERS_EXAMINED)))  # 2.000


def _column_clues(column: RawColumn, progress: Progress) -> Clues:
    """Clues from a sample of a numeric column. Text gives none: `1,2` beside `1,2,3` is a list."""
    contents = column.contents
    strays, max_strays = 0, max(1, STRAY_SHARE * len(contents))
    spells_none = np.isnan(contents.word_numbers(CellRules(), progress))
    for code in reporting(np.flatnonzero(spells_none).tolist(), progress):
        word = contents.words[code]
        if not could_be_missing(word) and typed_number(split_unit(word)[0]) is None:
            strays += contents.word_counts[code]
            if strays > max_strays:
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


def _trained_numbers(feature: Feature) -> Sequence[float]:
    known = (number_with_mark(value, feature.rules.decimal_mark) for value in feature.values)
    return feature.span or [number for number in known if number is not None]


def _mark_in_range(clues: Clues, feature: Feature) -> str | None:
    """The only mark that puts the doubtful cells near the range that the tree was built on."""
    if not (seen := _trained_numbers(feature)):
        return None
    # The two readings are a factor of 1,000 apart, so a wide margin still leaves one out.
    sizes = [abs(number) for number in seen]
    lowest, highest = (0 if min(seen) < 0 < max(seen) else min(sizes) / 10), max(sizes) * 10
    texts = clues.doubtful[:_NUMBERS_EXAMINED]
    plausible = [
        mark
        for mark in ".,"
        if all(lowest <= abs(_number(text, mark) or 0) <= highest for text in texts)
    ]
    return plausible[0] if len(plausible) == 1 else None


def _trees_own_mark(clues: Clues, feature: Feature, commas: bool) -> str | None:
    """The training file's mark, if the cells are its values, or fractions written alike."""
    seen = _trained_numbers(feature)
    if not seen or set(clues.doubtful) <= set(feature.values):
        return feature.rules.decimal_mark
    has_fractions = not all(float(number).is_integer() for number in seen)
    return "." if has_fractions and not commas and feature.rules.decimal_mark == "." else None


def _question(column: RawColumn, clues: Clues, line_of: Callable[[int], int]) -> OpenQuestion:
    with_commas = [text for text in clues.doubtful if "," in folded(text)]
    cells = list(dict.fromkeys(with_commas or clues.doubtful))[:CELLS_SHOWN]
    grouping = "." if with_commas else ","
    answers = [
        Answer(
            mark,
            translate("Reading", "The mark groups thousands")
            if mark == grouping
            else translate("Reading", "It is the decimal mark"),
            [number_text(_number(cell, mark) or 0) for cell in cells],
        )
        for mark in ".,"
    ]
    question = translate(
        "Reading",
        "In “{name}”, nothing tells what the mark means in {cells} (from line {line}).",
    )
    line = line_of(_row_of(cells[0], column))
    question = question.format(name=column.name, cells=quoted_list(cells), line=line)
    return OpenQuestion("decimal_mark", question, answers)


def _with_mark(column: RawColumn, mark: str, exact: bool, progress: Progress) -> RawColumn:
    """The column under a mark. Its numbers are converted again if they were read by the other."""
    if exact or mark == column.contents.bare_mark or not column.contents.bare_count:
        return replace(column, decimal_mark=mark)
    cells, contents = scan_packed(packed_pieces(column.cells, progress), mark, progress)
    return replace(column, cells=cells, contents=contents, decimal_mark=mark)


def _row_of(cell: str, column: RawColumn) -> int:
    contents = column.contents
    if cell in contents.words:
        return int(contents.word_rows[np.argmax(contents.word_codes == contents.words.index(cell))])
    return int(np.argmax(contents.bare_numbers == number_with_mark(cell, contents.bare_mark)))

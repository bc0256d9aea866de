"""The last step for every source: from named columns of cells to a table that means something."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cell_store import Cells
from dtree_gui.core.table.cells import DateOrder
from dtree_gui.core.table.column_facts import quoted_list
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import Table
from dtree_gui.core.table.times import DateOrderError
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.decimals import with_decimal_marks
from dtree_gui.formats.reading.options import ReadOptions
from dtree_gui.formats.reading.questions import CELLS_SHOWN, Answer, OpenQuestion


def interpreted(
    columns: Sequence[RawColumn],
    options: ReadOptions,
    exact: Collection[Cells],
    schema: Schema | None,
    line_of: Callable[[int], int],
    progress: Progress,
) -> tuple[Table, str]:
    """The table, and its decimal mark. `exact` cells were numbers in the source, not text."""
    columns, mark = with_decimal_marks(
        columns, options, exact, schema, line_of, part(progress, 0, 0.2)
    )
    columns = [
        replace(c, respelt={own: known for name, own, known in options.respelt if name == c.name})
        for c in columns
    ]
    marks = options.missing_marks
    try:
        table = infer_table(
            columns,
            None if marks is None else frozenset({"", *map(str.strip, marks)}),
            schema.columns if schema else (),
            part(progress, 0.2, 1),
            DateOrder(options.date_order) if options.date_order else None,
        )
    except DateOrderError as error:
        raise _date_question(error) from error
    return replace(table, line_of=line_of), mark


def _date_question(error: DateOrderError) -> OpenQuestion:
    cells, day_first, month_first = zip(*error.examples[:CELLS_SHOWN], strict=True)
    question = translate(
        "Reading", "In “{name}”, nothing tells whether the day or the month comes first in {cells}."
    )
    answers = [
        Answer("dmy", translate("Reading", "Day first"), day_first),
        Answer("mdy", translate("Reading", "Month first"), month_first),
    ]
    question = question.format(name=error.column, cells=quoted_list(cells))
    return OpenQuestion("date_order", question, answers)

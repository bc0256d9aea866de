"""The last step for every source: from columns of cells to a table that means something."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import Phrase, phrase, quoted_list, translate
from dtree_gui.core.table.cell_store import Cells
from dtree_gui.core.table.cells import DateOrder
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import Table
from dtree_gui.core.table.times import DateOrderError
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.decimals import with_decimal_marks
from dtree_gui.formats.reading.names import named
from dtree_gui.formats.reading.options import ReadOptions
from dtree_gui.formats.reading.questions import Answer, OpenQuestion
from dtree_gui.formats.reading.swapped_dates import mended


def interpreted(
    columns: Sequence[RawColumn],
    header: Sequence[str] | None,
    options: ReadOptions,
    exact: Collection[Cells],
    schema: Schema | None,
    progress: Progress,
    undated: Collection[str],
    line_of: Callable[[int], int] = lambda row: row + 1,
) -> tuple[Table, str]:
    """The table, and its decimal mark. `exact` cells were numbers in the source, not text."""
    notes: list[Phrase] = []
    columns = named(columns, header, schema, notes, options.renamed)
    columns, mark = with_decimal_marks(
        columns, options, exact, schema, line_of, part(progress, 0, 0.2)
    )
    columns = [
        replace(c, respelt={own: known for name, own, known in options.respelt if name == c.name})
        for c in columns
    ]
    typed = columns
    columns = [mended(column, options.date_order, part(progress, 0.2, 0.2)) for column in typed]
    notes += [
        phrase(
            "Reading",
            "In “{column}”, a spreadsheet had swapped the day and the month of the dates up to "
            "the 12th. They are changed back.",
            column=column.name,
        )
        for column, before in zip(columns, typed, strict=True)
        if column is not before
    ]
    marks = options.missing_marks
    try:
        table = infer_table(
            columns,
            None if marks is None else frozenset({"", *map(str.strip, marks)}),
            schema.columns if schema else (),
            part(progress, 0.2, 1),
            DateOrder(options.date_order) if options.date_order else None,
            undated,
        )
    except DateOrderError as error:
        raise _date_question(error) from error
    return replace(table, notes=(*notes, *table.notes), line_of=line_of), mark


def date_order_titles() -> dict[str, str]:
    """What each order of dates is called."""
    return {
        "dmy": translate("Reading", "Day first"),
        "mdy": translate("Reading", "Month first"),
        "ymd": translate("Reading", "Year first"),
    }


def _date_question(error: DateOrderError) -> OpenQuestion:
    question = translate("Reading", "In “{name}”, nothing tells what comes first in {cells}.")
    question = question.format(name=error.column, cells=quoted_list(error.cells))
    titles = date_order_titles()
    answers = [Answer(order.value, titles[order], dates) for order, dates in error.readings.items()]
    return OpenQuestion("date_order", question, answers)

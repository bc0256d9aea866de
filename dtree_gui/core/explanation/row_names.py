"""What a small table's rows are called in the working: D¹ = {1, 4, 6}."""

from collections.abc import Sequence

from dtree_gui.core.explanation.notation import is_plain
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.settings import MOST_ROWS_OF_A_SMALL_TABLE

MOST_ROWS_NAMED = 30  # in one set


def row_names(fit: Fit, rows: Dataset) -> Sequence[str]:
    """A name for each of some of the fit's rows; none if they are too many to be worth naming."""
    if len(rows) > MOST_ROWS_OF_A_SMALL_TABLE:
        return ()
    places = rows.table_rows.tolist()
    if (recipe := fit.recipe) is None:
        return [str(place + 1) for place in places]
    table = (
        recipe.validation.table if recipe.validation and rows is fit.validation else recipe.table
    )
    return _identifiers(fit, table, places) or [str(table.row_number(place)) for place in places]


def _identifiers(fit: Fit, table: Table, places: list[int]) -> list[str]:
    """The cells of an unused first column, where they tell the rows apart, as the books' do."""
    column, used = table.columns[0], {each.name for each in fit.tree.schema.columns}
    if column.name in used or column.inferred_type is not ColumnType.IGNORED:
        return []
    names = [column.text(place).strip() for place in places]
    return names if all(map(is_plain, names)) and len(set(names)) == len(names) else []

from dtree_gui.bundled import resource_path
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.table.edits.changes import Comparison, DeleteRows, LeaveOutWhere, SetCells
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.tree.settings import Settings
from dtree_gui.formats.documents.preparation import preparation
from dtree_gui.formats.reading import read_table

WEATHER = read_table(resource_path("samples", "weather.csv")).table


def test_an_untouched_table_needs_no_statement():
    assert preparation(fit(Recipe(WEATHER, Choices.inferred(WEATHER), Settings()))) == []


def test_what_was_left_out_deleted_edited_and_merged_is_stated():
    edits = [
        DeleteRows((0,)),
        LeaveOutWhere("outlook", Comparison.EQUAL, "overcast"),
        SetCells((1,), ("humidity",), (("normal",),)),
    ]
    table = Edited.of(WEATHER).then(edits).table
    choices = Choices.inferred(table).with_values("temperature", {"hot": "mild"})
    assert preparation(fit(Recipe(table, choices, Settings()))) == [
        "Left out: 4 of 13 rows.",
        "That includes the rows where outlook = overcast.",
        "Deleted: 1 row.",
        "Cells edited: 1, in “humidity”.",
        "Merged in “temperature”: “hot”, “mild”, as “mild”.",
    ]

"""What the status bar and the side panel say before a Build."""

from dtree_gui.core.table.edits.edited import new_table
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import Reading
from dtree_gui.models.source import first_state
from dtree_gui.models.status import label_note, status_line


def test_a_column_of_counts_is_pointed_out_until_it_has_that_type(document, open_table):
    def note():
        return label_note(document.state.table, document.state.choices)

    open_table("team,status,Count\nsales,senior,30\nsales,junior,40\nsystems,junior,3\n")
    assert note().endswith("pick another label and make it a Count.")
    document.set_label("status")
    assert note() == "2 classes\nIf “Count” counts each row's cases, set its type to Count."
    document.set_types(["Count"], ColumnType.COUNT)
    assert note() == "2 classes"


def test_an_empty_table_is_not_ready_to_build():
    assert "ready" not in status_line(first_state("", Reading(new_table())))

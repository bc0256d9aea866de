"""Deleted cells reach neither a saved project nor a recovery copy."""

from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.tree.tree import ROOT


def test_a_column_that_the_tree_tests_is_deleted_and_the_work_saved(user, tmp_path, monkeypatch):
    table, project, told = tmp_path / "ill.csv", tmp_path / "ill.dtree", []
    table.write_text("illness,sex,stays\n" + "gout,f,no\nmumps,f,yes\ngout,m,no\nmumps,m,yes\n" * 3)
    user.build(table)
    user.select_cells((0, 0))
    user.do(user.data.commands.delete_columns)

    user.program.recovery.write()
    user.wait()
    copy = user.program.recovery.copy
    assert copy.read(no_progress).table.names == ("sex", "stays")
    assert not any(b"mumps" in path.read_bytes() for path in copy._folder.iterdir())

    monkeypatch.setattr(user.prompts, "tell", lambda _, text: told.append(text))
    user.do(user.commands.save, file=project)
    assert b"mumps" not in project.read_bytes()
    assert ["saved without its rows" in text for text in told] == [True]

    user.open(project)
    user.select_node(ROOT)
    assert user.state.tree.schema.features[0].values == ("(deleted 1)", "(deleted 2)")

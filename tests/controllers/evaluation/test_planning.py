"""Test on, in the whole window."""

import pytest

from dtree_gui.core.base.words import phrase
from dtree_gui.core.evaluation.result import Source
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.tree.tree import ROOT
from tests.window_driver import choose


@pytest.fixture
def row(user, tmp_path):
    lines = [
        f"{2000 + n // 10},{'test' if n % 4 == 0 else 'train'},{n * 7 % 31},{'ab'[n * 7 % 31 > 12]}"
        for n in range(200)
    ]
    (tmp_path / "rows.csv").write_text("\n".join(["year,part,x,y", *lines]), encoding="utf-8")
    user.build(tmp_path / "rows.csv")
    return user.parts.evaluation_pane.test_on


def counts(user):
    user.wait()
    return user.state.tree.rows[ROOT], user.state.evaluation.outcomes.rows


def test_each_complete_plan_builds_again(user, row):
    choose(row.kind, "A random share")
    assert counts(user) == (140, 60)
    row.share.setValue(25)
    assert counts(user) == (150, 50)
    choose(row.kind, "The latest share by a column")
    assert counts(user) == (150, 50)
    choose(row.column, "year")
    assert counts(user) == (160, 40)
    assert "from 2016 on" in user.parts.evaluation_pane.summary.explanation.text()
    choose(row.kind, "Whole groups of a column")
    choose(row.column, "year")
    assert counts(user) == (200, 200)
    assert user.state.evaluation.held_out_by == "year"


def test_a_plan_is_undone_saved_and_scores_an_edited_tree(user, row, tmp_path):
    choose(row.kind, "Rows where a column has a value")
    choose(row.column, "part")
    choose(row.value, "test")
    assert counts(user) == (150, 50)
    assert user.document.has_unsaved_work
    user.do(user.commands.undo)
    assert (row.kind.currentText(), user.state.out_of_date) == ("Automatic", True)
    user.do(user.commands.redo)
    user.document.alter_tree(user.state.fit, prune_here(user.state.tree, ROOT), phrase("", "Prune"))
    user.do(user.commands.save, file=tmp_path / "a.dtree")
    user.open(tmp_path / "a.dtree")
    assert (row.column.currentText(), row.value.currentText()) == ("part", "test")
    assert counts(user) == (150, 50)
    assert user.state.evaluation.on_test_rows and not user.state.out_of_date


def test_a_test_file_gives_the_table_its_rows_back(user, row, tmp_path):
    choose(row.kind, "A random share")
    user.wait()
    (tmp_path / "new.csv").write_text("year,part,x,y\n2030,test,1,a\n2031,test,20,b\n")
    user.prompts.files.append(tmp_path / "new.csv")
    choose(row.kind, "Another file…")
    assert counts(user) == (200, 2)
    assert user.state.evaluation.source is Source.TEST_FILE


def test_a_column_that_cannot_serve_is_named_and_the_tree_stays(user, row):
    tree = user.state.tree
    choose(row.kind, "Whole groups of a column")
    choose(row.column, "part")
    user.wait()
    assert "“part” has too few groups" in user.prompts.said[-1]
    assert user.state.tree is tree

"""Answering that a suspected column is known beforehand."""

from pathlib import Path

from dtree_gui.api import load_tree

LEAKING = Path(__file__).parents[2] / "core/evaluation/cases/leaks_of_other_kinds_1.csv"


def test_it_is_dismisses_the_warning_and_the_project_remembers(user, tmp_path):
    tree, project = user.build(LEAKING), tmp_path / "kept.dtree"
    user.do(user.commands.save, file=project)
    pane = user.parts.evaluation_pane
    assert "Is it known beforehand?" in pane.warnings.text.text()

    pane.warnings.keep.click()
    user.wait()
    assert pane.warnings.isHidden() and user.parts.findings_pane.warnings.isHidden()
    assert "clearly better" in pane.summary.verdict.text()
    assert user.state.tree is tree and not user.state.out_of_date
    assert user.document.has_unsaved_work

    user.document.undo()
    user.wait()
    assert not pane.warnings.isHidden() and not user.document.has_unsaved_work
    user.document.redo()
    user.wait()
    user.do(user.commands.save)
    assert not any("beforehand" in note for note in load_tree(project).notes)
    user.open(project)
    assert not user.state.evaluation.leaks
    user.build()
    assert not user.state.evaluation.leaks

    user.document.set_label("plan")
    assert not user.state.known_beforehand

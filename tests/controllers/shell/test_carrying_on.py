"""What carries from one step of a job to the next: names, rows, wishes and the user's place."""

from dataclasses import replace

import pytest

from dtree_gui.core.tree.settings import Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.camera import LEGIBLE_ZOOM
from dtree_gui.models.preferences import Language
from tests.shared_data import shared
from tests.translation.tour import switch_language

NEW_ROWS, TREES_ROWS = 0, 1
DISCARD = 1
ROWS = "sky,wind,go\nsun,low,yes\nsun,high,no\nrain,low,no\nrain,high,no\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "days.csv"
    path.write_text(ROWS)
    return path


def validate_on(user, path):
    form = user.setup.settings
    assert form.validation.isVisible()
    user.prompts.files.append(path)
    form.validation.activated.emit(form.validation.count() - 1)
    user.wait()


def test_each_output_is_named_after_what_it_is_made_from(user, table, tmp_path):
    user.build(table)
    (tmp_path / "next week.csv").write_text("sky,wind\nsun,low\n")
    user.do(user.commands.save)
    user.do(user.parts.exporting.worked_solution)
    user.do(user.parts.batch.predict_file, file=tmp_path / "next week.csv")
    user.parts.batch.window.save.click()
    assert user.prompts.suggested == [
        "days.dtree",
        "days.solution.docx",
        "next week-predictions.xlsx",
    ]


def test_an_exported_model_is_a_recent_file_and_a_picture_is_not(user, table, tmp_path):
    user.build(table)
    user.do(user.commands.export_model, file=tmp_path / "model.dtree")
    user.do(user.commands.export, file=tmp_path / "tree.svg")
    assert user.preferences.recent_files == [tmp_path / "model.dtree", table]


def test_a_report_does_not_miss_an_evaluation_still_under_way(user, table, tmp_path):
    user.build(table)
    user.do(user.commands.export, file=tmp_path / "late.html")
    user.document.set_evaluation(None)
    user.do(user.commands.export, file=tmp_path / "early.html")
    report = (tmp_path / "early.html").read_text(encoding="utf-8")
    assert "Held-out accuracy" in report
    assert report == (tmp_path / "late.html").read_text(encoding="utf-8")


def test_a_model_is_framed_for_the_room_that_it_gets(user, tmp_path):
    user.build(shared("benchmark/titanic-raw.csv"))
    canvas = user.workspace.tree.canvas
    user.workspace.tree.unfold_all()
    user.do(user.commands.export_model, file=tmp_path / "model.dtree")
    user.workspace.splitters["centre"].setSizes([200, 500])
    user.open(tmp_path / "model.dtree")
    user.wait(lambda: canvas.has_painted_tree)
    assert canvas.is_fitted


def test_a_larger_size_is_shown_from_its_top_as_small_as_can_be_read(user):
    user.build(shared("benchmark/titanic-raw.csv"))
    canvas, sizes = user.workspace.tree.canvas, user.parts.evaluation_pane.sizes
    while sizes.larger.isEnabled() and user.state.tree.leaf_count < 25:
        sizes.larger.click()
        user.wait()
    assert canvas.camera.zoom == LEGIBLE_ZOOM
    assert canvas.rect().contains(canvas.position_of(ROOT))


def test_an_unpruned_tree_is_scored_on_a_validation_file(user):
    tree = user.build(shared("textbook/watermelon_2.0_train.csv"))
    assert user.setup.settings.validation.currentText() == "Nothing"
    validate_on(user, shared("textbook/watermelon_2.0_valid.csv"))
    assert user.state.tree is tree and not user.state.out_of_date
    assert "2 of 7" in user.parts.node_pane.accuracy.text()


def test_reloading_an_unchanged_file_leaves_the_tree_up_to_date(user, table):
    user.build(table)
    user.do(user.commands.reload)
    assert not user.state.out_of_date
    table.write_text(ROWS.replace("sun,high", "sun,low"))
    user.do(user.commands.reload)
    assert user.state.out_of_date
    assert user.shown_column("wind") == ["low", "low", "low", "high"]


@pytest.mark.parametrize(("answer", "row_count"), [(TREES_ROWS, 4), (NEW_ROWS, 5)])
def test_saving_after_a_reload_asks_which_rows_to_keep(user, table, tmp_path, answer, row_count):
    user.build(table)
    table.write_text(ROWS + "sun,low,yes\n")
    user.do(user.commands.reload)
    project = tmp_path / "work.dtree"
    user.do(user.commands.save, file=project)
    assert not project.exists(), "the question was cancelled"
    user.do(user.commands.save, file=project, answer=answer)
    assert (user.state.project_path == project) == (answer == NEW_ROWS)
    user.open(project)
    assert user.state.table.row_count == row_count
    assert (user.state.fit.dataset is not None) == (answer == TREES_ROWS)


@pytest.mark.parametrize("command", ["reload", "use_another_file"])
def test_only_a_save_of_what_the_window_shows_counts_as_saved(user, table, tmp_path, command):
    user.build(table)
    table.write_text(ROWS + "sun,low,yes\n")
    user.do(getattr(user.commands, command), file=table)
    user.prompts.files.clear()
    user.data.model.cell_typed.emit(0, 0, "fog")
    user.do(user.commands.save, file=tmp_path / "old.dtree", answer=TREES_ROWS)
    assert user.document.has_unsaved_work
    user.do(user.commands.save, file=tmp_path / "new.dtree", answer=0)  # the default
    assert not user.document.has_unsaved_work
    user.open(tmp_path / "new.dtree")
    assert user.shown_column("sky") == ["fog", "sun", "rain", "rain", "sun"]


def test_a_saved_tree_keeps_the_validation_file_that_pruned_it(user, table, tmp_path):
    user.open(table)
    user.document.set_settings(replace(user.state.settings, pruning=Pruning.POST))
    for name in ("first.csv", "second.csv"):
        (tmp_path / name).write_text(ROWS)
    validate_on(user, tmp_path / "first.csv")
    user.build()
    validate_on(user, tmp_path / "second.csv")
    user.do(user.commands.save, file=tmp_path / "work.dtree", answer=TREES_ROWS)
    user.open(tmp_path / "work.dtree", answer=DISCARD)
    assert user.state.validation.name == "first.csv"
    assert len(user.state.fit.validation) == 4 and not user.state.out_of_date


def test_build_waits_for_the_file_that_is_being_read(user, table):
    user.program.open_path(table)
    user.do(user.commands.build)
    assert user.state.tree.leaf_count == 3


def test_a_waiting_build_is_dropped_if_the_file_fails(user, table, tmp_path):
    user.open(table)
    user.program.open_path(tmp_path / "absent.csv")
    user.do(user.commands.build)
    user.do(user.commands.reload)
    assert user.state.tree is None


def test_a_waiting_build_spares_the_tree_of_a_project(user, table, tmp_path):
    user.build(table)
    user.do(user.parts.steering.prune_action)
    user.do(user.commands.save, file=tmp_path / "work.dtree")
    user.program.open_path(tmp_path / "work.dtree")
    user.do(user.commands.build)
    assert user.state.tree.leaf_count == 1


def test_predict_never_rounds_a_share_to_certainty(user, table):
    table.write_text("sky,go\n" + "sun,yes\n" * 2999 + "sun,no\n" + "rain,no\n" * 9)
    user.build(table)
    user.do(user.commands.predict)
    user.parts.predicting.dialog.fields[0].box.setCurrentText("sun")
    assert "yes >99.9%, no <0.1%" in user.parts.predicting.dialog.result_view.as_text()


def test_a_new_language_keeps_the_tab_and_rewords_the_rows_rule(user, table):
    tree = user.build(table)
    user.select_node(next(n for n in tree.preorder() if tree.nodes.parent[n] > ROOT))
    user.workspace.tabs.setCurrentWidget(user.parts.findings_pane)
    switch_language(user, Language.CHINESE)
    assert user.workspace.tabs.currentWidget() is user.parts.findings_pane
    assert "sky = sun 且 wind" in str(user.state.row_filter.description)

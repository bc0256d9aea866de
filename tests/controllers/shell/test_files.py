"""Opening, reading again, saving and exporting, through the whole window."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage

from dtree_gui.bundled import samples
from dtree_gui.controllers.shell import saving
from dtree_gui.controllers.shell.exporting import Scope
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.export import export_formats
from dtree_gui.formats.project import load_project, save_project
from dtree_gui.views.reading.dialog import ReadingDialog
from dtree_gui.views.shell.welcome import FileLink

SAVE, DISCARD = 0, 1
SAVE_AS, REPLACE = 0, 1
WEATHER = next(sample.file for sample in samples() if sample.file.name == "weather.csv")


@pytest.fixture
def weather(tmp_path):
    path = tmp_path / "天气 & co.csv"
    path.write_bytes(WEATHER.read_bytes())
    return path


def test_every_sample_opens_from_the_welcome_page_and_builds(user):
    links = user.window.welcome.findChildren(FileLink)
    assert len(links) == 6
    rest = user.window.welcome.more_samples.menu().actions()[6:]
    for choose in [*(link.click for link in links), *(item.trigger for item in rest)]:
        choose()
        user.wait()
        assert user.build().leaf_count > 1
    assert user.state.name == samples()[-1].file.name
    assert user.preferences.recent_files == []


@pytest.mark.parametrize("content", [b"", b"a,b,c\n", bytes(range(256)) * 8, None])
@pytest.mark.parametrize("name", ["bad.csv", "bad.dtree"])
def test_a_bad_file_gets_a_message_and_changes_nothing(user, weather, tmp_path, content, name):
    user.open(weather)
    before, bad = user.state, tmp_path / name
    if content is not None:
        bad.write_bytes(content)
    user.open(bad)
    (message,) = user.prompts.said
    assert message.count(name) == 1
    assert user.state is before
    assert user.preferences.recent_files == [weather]


def test_a_dropped_file_opens_and_is_never_moved(user, weather):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(weather))])
    moving = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    drop = QDropEvent(
        QPointF(), moving, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    )
    user.window.dropEvent(drop)
    user.wait()
    assert (user.state.source_path, drop.dropAction()) == (weather, Qt.DropAction.CopyAction)


def test_pasted_cells_open_and_count_as_unsaved(user):
    QGuiApplication.clipboard().setText("色泽\t好瓜\n青绿\t是\n浅白\t否\n")
    user.do(user.commands.paste)
    assert user.shown_column("色泽") == ["青绿", "浅白"]
    user.do(user.commands.close)
    assert not user.state.is_empty
    user.do(user.commands.close, answer=DISCARD)
    assert user.window.welcome.isVisible()


def test_pasting_outside_the_grid_replaces_nothing_unasked(user, weather):
    tree = user.build(weather)
    for text, question_count in (("5", 0), ("5\r\n", 0), ("a\tb\n1\t2\n", 1)):
        QGuiApplication.clipboard().setText(text)
        user.do(user.commands.paste)
        assert user.state.tree is tree and len(user.prompts.said) == question_count
    user.do(user.commands.paste, answer=0)
    assert user.state.table.names == ("a", "b")


@pytest.mark.parametrize("answer", [None, SAVE_AS, REPLACE])
def test_a_reopened_projects_source_is_not_replaced_unasked(user, weather, tmp_path, answer):
    user.open(weather)
    user.data.model.cell_typed.emit(0, 0, "fog")
    user.do(user.commands.save, file=tmp_path / "work.dtree")
    user.open(tmp_path / "work.dtree")
    user.prompts.files.append(weather)
    user.do(user.data.commands.save_table, file=tmp_path / "other.csv", answer=answer)
    assert (b"fog" in weather.read_bytes()) == (answer == REPLACE)
    assert (tmp_path / "other.csv").exists() == (answer == SAVE_AS)


def test_reload_keeps_the_choices_of_the_columns_that_remain(user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("a,b,c,y\n5,x,p,u\n7,z,q,v\n9,x,q,u\n")
    user.open(path)
    user.document.set_types(["a"], ColumnType.DISCRETE)
    user.document.set_label("b")
    tree = user.build()
    path.write_text("a,b,d,y\n5,x,1.5,u\n7,z,2.5,v\n9,x,3.5,u\n8,z,9.5,v\n")
    user.do(user.commands.reload)
    choices = user.state.choices
    assert (choices.label, list(choices.types)) == ("b", ["a", "b", "d", "y"])
    assert (choices.types["a"], choices.types["d"]) == (ColumnType.DISCRETE, ColumnType.CONTINUOUS)
    assert user.state.tree is tree
    assert "table has changed" in user.workspace.banner.label.text()
    user.select_node(ROOT)
    assert user.shown_column("a") == ["5", "7", "9"], "a node shows the rows that it was grown on"


def test_change_previews_and_then_reads_again(user, weather):
    user.open(weather)
    before = user.state.table
    weather.write_bytes(weather.read_bytes().replace(b"sunny", b"clear"))
    user.do(user.commands.change_reading)
    user.window.findChild(ReadingDialog).accept()
    user.wait()
    assert user.state.table is not before
    assert user.state.table.names == before.names


def test_a_project_opens_whole_without_its_table(user, weather, tmp_path):
    user.open(weather)
    user.document.set_method(Method.CART)
    user.document.set_types(["windy"], ColumnType.IGNORED)
    user.document.set_method(Method.ID3)
    tree = user.build()
    view = ViewState(frozenset(n for n in tree.children(ROOT) if not tree.is_leaf[n]))
    user.document.set_view(view)
    saved, project = user.state, tmp_path / "work.dtree"
    user.do(user.commands.save, file=project)
    user.do(user.commands.close)
    weather.unlink()
    user.open(project)
    state = user.state
    assert (state.choices, state.settings, state.view) == (saved.choices, saved.settings, view)
    assert nested_dict(state.tree) == nested_dict(tree)
    assert user.workspace.tree.view == view
    assert not state.out_of_date and not user.document.has_unsaved_work
    assert user.prompts.said == []


def test_a_model_opens_ready_to_predict(user, weather, tmp_path):
    tree = user.build(weather)
    user.do(user.commands.export_model, file=tmp_path / "model.dtree")
    user.open(tmp_path / "model.dtree")
    assert user.state.table is None
    assert nested_dict(user.state.tree) == nested_dict(tree)
    assert not user.commands.build.isEnabled() and not user.setup.isVisible()
    user.select_node(ROOT)
    user.do(user.commands.predict)
    assert user.parts.predicting.dialog.result_view.verdict.text() == "Next: outlook?"


def test_closing_asks_and_saves_before_it_goes(user, weather, tmp_path):
    user.open(weather)
    user.document.set_label("outlook")
    user.do(user.commands.quit)
    assert user.window.isVisible()
    user.do(user.commands.quit, answer=SAVE, file=tmp_path / "kept.dtree")
    assert (tmp_path / "kept.dtree").exists()
    assert not user.window.isVisible()


@pytest.mark.parametrize("answer", [None, SAVE_AS, REPLACE])
def test_another_windows_changes_are_not_saved_over_unasked(user, weather, tmp_path, answer):
    project, other = tmp_path / "work.dtree", tmp_path / "other.dtree"
    user.open(weather)
    user.do(user.commands.save, file=project)
    user.do(user.commands.save)
    assert user.prompts.said == [], "a window's own saves are no conflict"
    theirs = load_project(project)
    save_project(project, replace(theirs, choices=replace(theirs.choices, label="windy")))
    user.document.set_label("outlook")
    user.do(user.commands.save, answer=answer, file=other)
    assert "changed by another window" in user.prompts.said[0]
    assert load_project(project).choices.label == ("outlook" if answer == REPLACE else "windy")
    assert other.exists() == (answer == SAVE_AS)
    assert user.document.has_unsaved_work == (answer is None)


def test_a_failed_save_keeps_the_window_and_the_work(user, weather, tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OutputError("The disk is full.")

    monkeypatch.setattr(saving, "write_project", full_disk)
    user.open(weather)
    user.document.set_label("outlook")
    user.do(user.commands.quit, answer=SAVE, file=tmp_path / "kept.dtree")
    assert "The disk is full." in user.prompts.said
    assert user.window.isVisible() and user.document.has_unsaved_work


def test_every_format_is_exported(user, weather, tmp_path):
    tree = user.build(weather)
    for known in export_formats():
        path = tmp_path / f"out{known.extension}"
        user.do(user.commands.export, file=path)
        assert path.stat().st_size > 0
    user.do(user.parts.exporting.worked_solution, file=tmp_path / "steps.md")
    assert (tmp_path / "steps.md").read_bytes() == (tmp_path / "out.md").read_bytes()
    assert json.loads((tmp_path / "out.json").read_text(encoding="utf-8")) == nested_dict(tree)


def test_no_export_replaces_the_table_or_the_open_project(user, weather, tmp_path):
    user.build(weather)
    project = tmp_path / "work.dtree"
    user.do(user.commands.save, file=project)
    for path in (weather, project):
        before = path.read_bytes()
        user.do(user.commands.export, file=path)
        assert path.read_bytes() == before
        assert "is not replaced" in user.prompts.said.pop()


def test_pictures_are_of_the_whole_the_folded_or_the_subtree(user, weather, tmp_path):
    tree = user.build(weather)
    split = next(node for node in tree.children(ROOT) if not tree.is_leaf[node])
    user.select_node(split)
    user.document.set_view(ViewState(frozenset({split})))
    sizes = {}
    for scope in Scope:
        path = tmp_path / f"{scope.name}.png"
        user.do(user.parts.exporting.export_picture[scope], file=path)
        user.do(user.parts.exporting.copy_picture[scope])
        sizes[scope] = QImage(str(path)).size()
        assert QGuiApplication.clipboard().image().size() == sizes[scope]
    assert sizes[Scope.WHOLE].width() > sizes[Scope.AS_FOLDED].width()
    assert sizes[Scope.WHOLE].height() > sizes[Scope.SUBTREE].height()

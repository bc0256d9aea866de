"""Start-up, and the habits of a desktop program."""

import re
import subprocess
import sys
import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QTabBar,
    QTableView,
    QToolBar,
    QWidget,
)

from dtree_gui.bundled import DOCS, VERSION, samples
from dtree_gui.controllers.setup import building
from dtree_gui.controllers.shell.appearance import system_language
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.models.preferences import Language, ThemeChoice
from dtree_gui.views.widgets.controls import is_dark
from tests.scripted_prompts import ScriptedPrompts
from tests.translation.tour import write_table
from tests.window_driver import User, pause

PENGUINS = next(sample.file for sample in samples() if sample.file.stem == "penguins")
CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit)
# Qt's own buttons and editors inside these are named by what holds them.
COMPOUNDS = (QAbstractSpinBox, QComboBox, QLineEdit, QMenuBar, QTabBar, QTableView)


@pytest.fixture
def busy_window(user):
    user.build(PENGUINS)
    user.select_node(ROOT)
    user.setup.settings.advanced_button.click()
    for command in (user.commands.predict, user.commands.help, user.commands.about):
        user.do(command)
    return user.window


@pytest.mark.parametrize(
    ("stage", "later"),
    [
        ("app", "numpy pandas matplotlib"),
        ("controllers.assembly", "matplotlib docx pptx lxml sqlglot xlrd xlsxwriter"),
    ],
)
def test_starting_imports_nothing_that_can_wait(stage, later):
    code = f"import sys, dtree_gui.{stage}; print({set(later.split())} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"


def test_every_control_has_a_tooltip_and_an_accessible_name(busy_window):
    controls = [
        widget
        for widget in busy_window.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and not isinstance(widget.parent(), COMPOUNDS)
        and not widget.objectName().startswith("qt_")
    ]
    assert len(controls) > 50
    assert [w for w in controls if not (w.toolTip() and w.accessibleName())] == []


def test_no_label_guesses_at_markup(busy_window):
    labels = [label for label in busy_window.findChildren(QLabel) if label.text()]
    assert [w.text() for w in labels if w.textFormat() is Qt.TextFormat.AutoText] == []


def test_the_window_fits_a_small_laptop(busy_window):
    needed = busy_window.minimumSizeHint()
    assert needed.width() <= 1366 and needed.height() <= 680
    toolbar = busy_window.findChild(QToolBar)
    assert toolbar.sizeHint().width() <= 1366


def test_all_at_once_fits_above_the_taskbar_at_200_percent(user, tmp_path):
    user.window.resize(960, 470)
    user.build(write_table(tmp_path / "notes.csv"))
    user.document.set_method(Method.ID3)
    for toggle in user.workspace.panels:
        toggle.setChecked(True)
    pause(50)
    assert user.workspace.banner.isVisible() and user.data.reading_bar.notes_area.isVisible()
    assert user.window.size().toTuple() == (960, 470)


def test_no_two_commands_share_a_shortcut(user):
    keys = [key.toString() for item in user.menu_commands() for key in item.shortcuts()]
    assert {"Ctrl+O", "Ctrl+B", "Ctrl+P", "Ctrl+E", "Ctrl+S", "Ctrl+Z"} <= set(keys)
    assert len(keys) == len(set(keys))


def test_no_two_items_of_a_menu_share_a_mnemonic(user):
    for menu in user.window.findChildren(QMenu):
        letters = re.findall(r"&(\w)", " ".join(item.text() for item in menu.actions()).lower())
        assert len(letters) == len(set(letters)), menu.title()


def test_about_lists_versions_and_every_dependency(user, busy_window):
    about = user.parts.help.about.page.toPlainText()
    assert all(text in about for text in (VERSION, "LGPL", "pandas", "Fisher"))
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = [re.split("[>=]|-Essentials", needed)[0] for needed in project["dependencies"]]
    assert [name for name in names if name.lower() not in about.lower()] == []


def test_a_theme_reaches_every_widget(user, busy_window):
    for theme in (ThemeChoice.DARK, ThemeChoice.LIGHT):
        user.program.appearance.set_theme(theme)
        user.wait()
        labels = busy_window.findChildren(QLabel)
        assert {is_dark(label.palette()) for label in labels} == {theme is ThemeChoice.DARK}


def test_a_new_language_gives_a_new_window_over_the_same_document(user):
    tree = user.build(PENGUINS)
    user.select_node(tree.children(ROOT)[0])
    rows, widgets = user.data.model.rowCount(), len(QApplication.allWidgets())
    for language, cancel in ((Language.CHINESE, "取消"), (Language.ENGLISH, "Cancel")):
        old = user.parts
        user.program.appearance.set_language(language)
        user.wait(lambda old=old: user.parts is not old and user.jobs.is_idle)
        box = QMessageBox(user.window)
        assert box.addButton(QMessageBox.StandardButton.Cancel).text().replace("&", "") == cancel
        assert user.state.tree is tree and user.data.model.rowCount() == rows
    assert len(QApplication.allWidgets()) < 1.5 * widgets
    user.select_node(None)
    assert user.data.model.rowCount() == user.state.table.row_count
    assert user.build() is not tree


@pytest.mark.parametrize(
    ("preferred", "language"),
    [(["zh-Hans-CN", "en"], "zh_CN"), (["de", "en-GB", "zh"], "en"), (["fr"], "en")],
)
def test_the_system_language_is_the_first_that_is_spoken(preferred, language):
    assert system_language(preferred) == language


def test_the_layout_and_recent_files_are_remembered(user, tmp_path):
    path = tmp_path / "a,b.csv"
    path.write_bytes(PENGUINS.read_bytes())
    user.open(path)
    user.workspace.splitters["across"].moveSplitter(270, 1)
    user.window.resize(user.window.width(), 600)
    user.do(user.commands.quit)
    user.preferences.save()

    again = User(tmp_path, ScriptedPrompts(), resize=False)
    assert (again.preferences.recent_files, again.window.height()) == ([path], 600)
    again.open(path)
    setup_width = again.workspace.splitters["across"].sizes()[0]
    again.leave()
    assert setup_width == pytest.approx(270, abs=2)


def test_an_unexpected_error_is_shown_and_logged_without_the_data(user, monkeypatch):
    def break_down(recipe, progress, adopted):
        raise KeyError(recipe.table.columns[-1].text(0))

    tree = user.build(PENGUINS)
    monkeypatch.setattr(building, "fit", break_down)
    assert user.build() is tree
    user.program.errors.dialog.copy_button.click()
    details, log = QGuiApplication.clipboard().text(), user.log.read_text(encoding="utf-8")
    user.log.unlink()
    assert "KeyError" in details and "break_down" in details and details in log
    assert user.state.table.columns[-1].text(0) not in log

"""The real modal dialogs, answered from a timer."""

import pytest
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from dtree_gui.models.preferences import Preferences
from dtree_gui.views.shell.prompts import FileType, Prompts

TYPES = [FileType("PNG", [".png"]), FileType("PDF", [".pdf"])]


@pytest.fixture
def real_prompts(qtbot, tmp_path):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window = QWidget()
    qtbot.addWidget(window)
    preferences = Preferences(QSettings(str(tmp_path / "s.ini"), QSettings.Format.IniFormat))
    preferences.folder = tmp_path
    return Prompts(window, preferences)


def answer_with(*answers):
    """Call each answer on the next modal dialog to open."""

    def answer():
        answers[0](QApplication.activeModalWidget())
        if answers[1:]:
            answer_with(*answers[1:])

    QTimer.singleShot(0, answer)


def typing(name):
    def type_name(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        dialog.accept()

    return type_name


@pytest.mark.parametrize(
    ("typed", "saved"), [("a", "a.png"), ("a.PDF", "a.PDF"), ("西瓜 2.0", "西瓜 2.0.png")]
)
def test_a_saved_name_ends_in_a_known_suffix(real_prompts, tmp_path, typed, saved):
    answer_with(typing(typed))
    assert real_prompts.file_to_save("Export", TYPES, "tree") == tmp_path / saved


@pytest.mark.parametrize(
    ("returned", "saved"),
    [("a.pdf.png", "a.pdf"), ("a.b.png", "a.b.png"), ("scan.pdf.png", "scan.pdf.png")],
)
def test_a_typed_suffix_wins_though_windows_adds_another(
    real_prompts, tmp_path, monkeypatch, returned, saved
):
    monkeypatch.setattr("dtree_gui.views.shell.prompts._ADDS_SUFFIX", True)
    answer_with(typing(returned))
    assert real_prompts.file_to_save("Export", TYPES, "scan.pdf") == tmp_path / saved


def test_an_ending_that_is_not_written_is_said_to_be_not_offered(real_prompts, tmp_path):
    said = []

    def read(box):
        said.append(box.text())
        box.accept()

    answer_with(typing("name.xyz"), read, typing("name.pdf"))
    assert real_prompts.file_to_save("Export", TYPES, "tree") == tmp_path / "name.pdf"
    assert said == ["“.xyz” is not offered here. Choose from: .png, .pdf."]


def test_an_added_suffix_replaces_no_file_unasked(real_prompts, tmp_path):
    (tmp_path / "v2.0.png").touch()
    answer_with(typing("v2.0"), lambda question: question.reject())
    assert real_prompts.file_to_save("Export", TYPES, "tree") is None


@pytest.mark.parametrize(("text", "index"), [("Save", 0), ("Discard", 1), ("Cancel", None)])
def test_a_question_is_plain_text_and_gives_the_answer_clicked(real_prompts, text, index):
    def click(box):
        assert box.textFormat() is Qt.TextFormat.PlainText
        next(button for button in box.buttons() if text in button.text()).click()

    answer_with(click)
    assert real_prompts.ask("Title", "a<b and c>d", ["Save", "Discard"]) == index


def test_a_typed_path_opens_the_file_and_not_its_folder(real_prompts, qtbot, tmp_path):
    file = tmp_path / "folder" / "a.png"
    file.parent.mkdir()
    file.touch()

    def type_path(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(file.parent.as_posix())
        qtbot.keyClicks(name, "/a.png")
        dialog.accept()
        if dialog.isVisible():
            dialog.reject()

    answer_with(type_path)
    assert real_prompts.file_to_open("Open", TYPES) == file

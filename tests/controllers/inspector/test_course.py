"""A course's path through the window: practice, a chosen tie, the hand-in and the lecture."""

from dataclasses import replace
from pathlib import Path

import docx
import openpyxl
import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QMenu, QToolBar

from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.views.evaluation.details import ImportanceSection
from tests.window_driver import pause

BOOK = Path(__file__).parents[2] / "data" / "textbook"
MELONS, TRAINING = BOOK / "watermelon_2.0.csv", BOOK / "watermelon_2.0_train.csv"


def text_of(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


@pytest.fixture
def answer(user, pane, click):
    """Answer the question with a feature, or with none a leaf, and go on."""

    def give(name=None):
        card = pane.practice
        card.choice.setCurrentText(name or card.choice.itemText(0))
        click(card.check)
        marks = card.title.text(), card.comments.text()
        click(card.go_on)
        return marks

    return give


def test_the_books_c45_tree_is_right_at_every_node(user, pane, answer):
    user.open(MELONS)
    user.document.set_method(Method.C45)
    user.do(pane.steps.practise_action)
    assert pane.practice.rules.text() == (
        "Method: C4.5. Score: Gain ratio. Only features of at least average gain compete. "
        "A split must have some gain."
    )
    for name in ["纹理", "触感", None, "色泽", "根蒂", None, None, None, "触感", None, None, None]:
        assert answer(name)[0] == "✓ Right"
    assert pane.practice.comments.text() == "Nodes decided rightly: 12 of 12"
    assert user.state.tree.leaf_count == 9


def test_a_limit_is_stated_with_the_question(user, pane):
    user.build(MELONS)
    limits = {"max_depth": 2, "least_rows": 3, "continuous_once": True, "max_leaves": 3}
    user.document.set_settings(replace(user.state.settings, **limits))
    user.do(pane.steps.practise_action)
    assert user.state.is_exercise and not user.state.out_of_date
    assert pane.practice.rules.text().endswith(
        "Depth limit: 2. Least rows in a branch: 3. Cut a feature once per path: on. "
        "Pruning: none yet, so grow the tree in full."
    )


def test_practice_starts_from_the_table_and_nothing_shows_the_answer(user, pane, click):
    user.open(MELONS)
    click(user.window.findChild(QToolBar).widgetForAction(pane.steps.practise_action))
    parts, commands = user.parts, user.commands
    assert ROOT not in user.state.stage.decided and pane.practice.isVisible()
    assert user.status == "17 rows · practising" and "leaves" not in user.window.windowTitle()
    telling = [
        *(commands.predict, commands.export, commands.export_model, commands.copy_text),
        *(parts.batch.predict_file, parts.exporting.worked_solution, pane.steps.pruning_action),
        *(parts.exporting.formats_menu, parts.exporting.copy_menu),
    ]
    assert not any(each.isEnabled() for each in telling)
    assert not user.workspace.tree.toolbar.isVisible()
    user.workspace.tree.menu_opening.emit(menu := QMenu(), ROOT)
    assert not [a for a in menu.actions() if {"Split", "Here", "Subtree"} & set(a.text().split())]
    user.select_row(0)
    assert user.state.lit_node is None
    user.do(user.workspace.plot_command)
    plot = user.workspace.plot
    assert (plot.across.currentText(), plot.up.currentText()) == ("色泽", "根蒂")

    click(pane.practice.finish)
    assert commands.predict.isEnabled() and commands.export.isEnabled()
    assert "9 leaves" in user.status and "纹理" in (
        plot.across.currentText(),
        plot.up.currentText(),
    )


def test_every_score_is_marked_and_the_result_saved(user, pane, answer, click, tmp_path):
    user.open(MELONS)
    user.do(pane.steps.practise_action)
    card = pane.practice
    card.every_score.setChecked(True)
    typed = ["0.109", "0.143", "0.141", "0.381", "0.708", ""]  # Zhou prints 0.109 for 0.108
    for field, text in zip(card.scores.values(), typed, strict=True):
        field.setText(text)
    title, comments = answer("纹理")
    assert title == "The decision is right, but not every score"
    assert [line[0] for line in comments.splitlines()] == list("✓✓✓✓✗✗")
    assert "another figure: Conditional entropy" in comments and "left blank" in comments
    assert "纹理" not in [field.accessibleName() for field in card.scores.values()]

    click(card.finish)
    user.prompts.files.append(path := tmp_path / "2021001张三.docx")
    click(card.save)
    text = text_of(path)
    assert "Scores worked out rightly: 4 of 6" in text and "Nodes not answered: 12" in text
    assert "Answer: a split on “纹理”." in text and comments in text


def test_the_exercise_goes_on_with_the_books_side_of_a_tie(user, pane, answer):
    user.open(TRAINING)
    user.do(pane.steps.practise_action)
    title, comments = answer("脐部")
    assert title == "✓ Right" and comments.endswith("as “色泽”.\nThe tree goes on with yours.")
    for name in ["色泽", None, None, None, "根蒂", None, "色泽", None, "纹理", None, None, None]:
        assert answer(name)[0] == "✓ Right"  # Zhou's figure 4.5
    assert pane.practice.comments.text() == "Nodes decided rightly: 13 of 13"
    tree = user.state.tree
    assert (tree.feature(ROOT).name, tree.leaf_count, tree.is_edited) == ("脐部", 11, False)


def test_a_chosen_tie_lasts_and_is_no_edit(user, pane, choose, click, tmp_path):
    user.build(TRAINING)
    choose("脐部")
    click(pane.steering.split)
    assert user.document.has_unsaved_work
    user.prompts.files.append(BOOK / "watermelon_2.0_valid.csv")
    user.setup.settings.validation_file_requested.emit()
    user.wait()
    user.do(user.commands.save, file=(project := tmp_path / "lecture.dtree"))
    user.do(user.commands.close)
    user.open(project)
    for pruning, leaves in {Pruning.PRE: 3, Pruning.POST: 7, Pruning.NONE: 11}.items():
        user.document.set_settings(replace(user.state.settings, pruning=pruning))
        tree = user.build()
        assert (tree.feature(ROOT).name, tree.leaf_count) == ("脐部", leaves)
    assert user.prompts.said == [] and not tree.is_edited and "hand" not in user.status
    solution = "\n".join(map(str, solution_blocks(user.state.fit, user.state.working)))
    assert "Of these, “脐部” was chosen." in solution and "by hand" not in solution
    user.do(user.parts.exporting.format_items[".docx"], file=(report := tmp_path / "r.docx"))
    assert "the user chose among them" in text_of(report) and "by hand" not in text_of(report)


def test_the_menu_item_decides_what_a_plain_ending_holds(user, tmp_path):
    user.build(MELONS)
    exporting, path = user.parts.exporting, tmp_path / "2021001张三.docx"
    for item in (exporting.worked_solution, exporting.format_items[".solution.docx"]):
        user.do(item, file=path)
        assert "Step 1" in text_of(path)
    user.do(user.commands.export, file=path)
    assert "Step 1" not in text_of(path)
    user.prompts.selected_suffix = ".solution.docx"
    user.do(user.commands.export, file=path)
    assert "Step 1" in text_of(path)
    user.do(exporting.format_items[".paper.docx"], file=path)
    assert "Methods" in text_of(path) and "Step 1" not in text_of(path)
    user.do(exporting.format_items[".segments.xlsx"], file=tmp_path / "groups.xlsx")
    assert openpyxl.load_workbook(tmp_path / "groups.xlsx").active.max_row > 5
    for name in ("plain.sql", "named.typed.sql"):
        user.do(exporting.format_items[".typed.sql"], file=tmp_path / name)
    user.do(exporting.format_items[".sql"], file=tmp_path / "text.sql")
    plain, named, text = (
        (tmp_path / f"{n}.sql").read_bytes() for n in ("plain", "named.typed", "text")
    )
    assert plain == named != text and user.prompts.said == []


def test_a_lecture_on_a_small_projector(user, pane, monkeypatch):
    user.build(MELONS)
    user.workspace.show_tab(1)
    user.wait()
    bars = user.window.findChild(ImportanceSection).table
    width = bars.columnWidth(1)
    monkeypatch.setattr(user.window, "setWindowState", lambda state: None)
    screen = type("Screen", (), {"size": lambda self: QSize(1024, 768)})()
    monkeypatch.setattr(user.workspace, "screen", lambda: screen)
    user.window.setMaximumSize(1024, 768)  # or Windows leaves room for the title bar
    user.window.resize(1024, 768)
    user.do(user.parts.presentation.present)
    user.do(pane.steps.next_action)
    pause(50)
    position = pane.steps.position
    assert position.sizeHint().width() <= position.width()
    assert pane.gist.text().splitlines()[-1].endswith("0.381") and pane.gist.isVisible()
    bottom = pane.gist.mapTo(pane, QPoint(0, pane.gist.height()))
    assert bottom.y() <= pane.foot.mapTo(pane, QPoint()).y()
    user.do(user.workspace.plot_command)
    user.do(pane.steps.whole_tree_action)
    tree = user.workspace.tree
    assert tree.canvas.camera.shows_all and not tree.minimap.isVisible()
    assert user.workspace.plot.view.zoom > 1.3
    user.do(user.parts.presentation.present)
    assert bars.columnWidth(1) == width and user.workspace.plot.view.zoom < 1.3

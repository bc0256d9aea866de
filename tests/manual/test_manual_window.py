"""F1, and the manual's window."""

from importlib import import_module

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dtree_gui.bundled import resource_path
from dtree_gui.controllers.shell.help import TOPICS
from dtree_gui.models import manual
from dtree_gui.models.preferences import Language, ThemeChoice
from dtree_gui.views.shell.print_dialog import PrintDialog
from tests.translation.tour import switch_language


def activate(user, window):
    window.activateWindow()
    user.wait(lambda: QApplication.activeWindow() is window, seconds=10)


def press(user, *keys):
    for key in keys:
        QTest.keySequence(QApplication.focusWidget() or QApplication.activeWindow(), key)
        user.wait()


def f1(user):
    press(user, "F1")
    activate(user, user.parts.help.manual)
    return user.parts.help.manual


def top_line(dialog):
    return dialog.page.cursorForPosition(QPoint(40, 8)).block().text()


@pytest.fixture
def built(user):
    user.build(resource_path("samples", "weather.csv"))
    activate(user, user.window)
    return user


def test_every_topic_joins_a_part_of_the_window_to_a_section():
    for module, name in TOPICS.items():
        import_module(f"dtree_gui.views.{module}")
        assert manual.anchor(manual.topic(name).title) == name


def test_f1_opens_at_the_pane_or_tab_in_use(built):
    space = built.workspace
    tabs = space.tabs.tabBar()
    ways = {
        "Read the tree": space.tree.setFocus,
        "See how good the tree is": lambda: press(built, "Ctrl+2"),
        "Type or mend a table": lambda: built.select_cells((0, 0)),
        "Find the groups that matter": lambda: QTest.mouseClick(
            tabs, Qt.LeftButton, pos=tabs.tabRect(2).center()
        ),
        "See the regions": lambda: press(built, "Ctrl+4"),
        "Choose a method": space.setup.settings.advanced_button.setFocus,
    }
    for title, go in ways.items():
        activate(built, built.window)
        go()
        assert top_line(f1(built)) == title


def test_f1_works_in_dialogs_and_a_modal_one_does_not_block_the_manual(built):
    built.do(built.commands.predict)
    activate(built, built.parts.predicting.dialog)
    assert top_line(f1(built)) == "Predict new rows"
    modal = PrintDialog(built.window)
    modal.open()
    activate(built, modal)
    dialog = f1(built)
    assert (top_line(dialog), dialog.parent()) == ("Write a thesis or a paper", modal)
    modal.reject()
    modal.deleteLater()
    activate(built, built.window)
    built.workspace.tree.setFocus()
    assert top_line(f1(built)) == "Read the tree"


def test_the_search_covers_every_page_from_the_keyboard(user):
    activate(user, user.window)
    dialog = f1(user)
    assert top_line(dialog) == "Your first tree"
    press(user, "Ctrl+F")
    QTest.keyClicks(dialog.search, "stirling BONFERRONI")
    press(user, "Return")
    assert (dialog.page.source().fileName(), top_line(dialog)) == (
        "chaid.md",
        "How a node is split",
    )
    assert dialog.page.textCursor().selectedText() == "Stirling"
    QTest.keyClicks(dialog.search, " (zzz")
    press(user, "Return")
    assert dialog.list.item(0).text().startswith("No part") and dialog.isVisible()
    press(user, "Esc")
    assert not dialog.isVisible()


def test_a_link_leads_to_its_heading_and_back_returns(user):
    user.do(user.commands.help)
    dialog = user.parts.help.manual
    dialog.page.setSource(QUrl("working.md#overrule-the-method"))
    assert top_line(dialog) == "Overrule the method"
    dialog.back.click()
    assert top_line(dialog) == "Your first tree"


def test_every_line_of_every_page_is_shown(user):
    user.do(user.commands.help)
    dialog = user.parts.help.manual
    for index, section in enumerate(manual.contents()):
        if section.level == 1:
            dialog.list.setCurrentRow(index)
            page = dialog.page.document()
            blocks = map(page.findBlockByNumber, range(page.blockCount()))
            box = page.documentLayout().blockBoundingRect
            assert [each.text() for each in blocks if each.text() and box(each).isEmpty()] == []
            assert manual.sections(section.page)[-1].title in page.toPlainText()


def test_links_follow_the_theme(user):
    user.do(user.commands.help)
    page = user.parts.help.manual.page
    for theme in (ThemeChoice.DARK, ThemeChoice.LIGHT):
        user.program.appearance.set_theme(theme)
        user.wait()
        link = page.document().find("Your first tree").charFormat()
        assert link.foreground().color() == QApplication.palette().link().color()


def test_a_chinese_window_has_the_chinese_guide(user):
    switch_language(user, Language.CHINESE)
    try:
        user.do(user.commands.help)
        dialog = user.parts.help.manual
        assert top_line(dialog) == "生成第一棵树"
        assert "**" not in dialog.page.toPlainText()  # Markdown is strict about bold beside 。or …
        dialog.search.setText("漏报")
        assert dialog.list.item(0).text() == "使用指南 ▸ 权衡漏报与误报"
    finally:
        user.program.appearance.set_language(Language.ENGLISH)

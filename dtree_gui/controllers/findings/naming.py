"""Asks for the user's words: what the rows are, what a class means, and a group's name."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.core.table.edits.changes import column_name
from dtree_gui.core.tree.naming import class_key, group_key, group_name, meaning
from dtree_gui.views.findings.words_dialog import WordsDialog
from dtree_gui.views.widgets.controls import action


class NamingController(QObject):
    def __init__(self, window: QWidget, command: QAction, context: Context) -> None:
        super().__init__(window)
        self._window, self._command = window, command
        self._document, self._prompts = context.document, context.prompts
        command.triggered.connect(self._ask_words)
        self._document.tree_changed.connect(self._enable)
        self._enable()

    def add_node_items(self, menu: QMenu, node: int) -> None:
        """Offer to name a node's group in its context menu."""
        item = action(menu, translate("Naming", "Name This Group…"), "")
        item.triggered.connect(partial(self._name_group, node))
        menu.addAction(item)

    def _enable(self) -> None:
        self._command.setEnabled(self._document.state.fit is not None)

    def _ask_words(self) -> None:
        if (tree := self._document.state.tree) is None:
            return
        label, focus = tree.schema.label, [tree.focus.name] if tree.focus else []
        classes = dict.fromkeys([*focus, *label.values] if len(label.values) == 2 else focus)
        meanings = {name: meaning(tree, name) for name in classes}
        dialog = WordsDialog(self._window, tree.names.rows, label.name, meanings)

        def keep() -> None:
            said = {class_key(tree, n): column_name(e.text()) for n, e in dialog.meanings.items()}
            self._rename(
                rows=column_name(dialog.rows.text()), meanings={**tree.names.meanings, **said}
            )

        dialog.accepted.connect(keep)
        dialog.open()

    def _name_group(self, node: int) -> None:
        if (tree := self._document.state.shown_tree) is None:
            return
        title, question = translate("Naming", "Group"), translate("Naming", "The group's name:")
        if (typed := self._prompts.ask_text(title, question, group_name(tree, node))) is not None:
            self._rename(groups={**tree.names.groups, group_key(tree, node): column_name(typed)})

    def _rename(self, **words: Any) -> None:
        names = replace(self._document.state.names, **words)
        self._document.revise(phrase("Naming", "Change Words"), names=names)

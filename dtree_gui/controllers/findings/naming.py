"""Asks for the user's words: what the rows are, what a class means, and a group's name."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.core.table.edits.changes import column_name
from dtree_gui.core.tree.naming import class_key, group_key, group_name, meaning
from dtree_gui.core.tree.values import Names
from dtree_gui.views.widgets.controls import action


class NamingController(QObject):
    def __init__(self, window: QWidget, command: QAction, context: Context) -> None:
        super().__init__(window)
        self._command, self._document, self._prompts = command, context.document, context.prompts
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
        question = translate("Naming", "What are the rows? Give a plural, such as “customers”:")
        tree = self._document.state.tree
        if tree is None or (rows := self._ask(question, tree.names.rows)) is None:
            return
        names = replace(tree.names, rows=rows)
        if focus := tree.focus:
            question = translate("Naming", "What did those of the focus class do? Such as “left”:")
            if (said := self._ask(question, meaning(tree, focus.name))) is not None:
                names = replace(
                    names, meanings={**names.meanings, class_key(tree, focus.name): said}
                )
        self._keep(names)

    def _name_group(self, node: int) -> None:
        question, tree = translate("Naming", "The group's name:"), self._document.state.shown_tree
        if tree and (name := self._ask(question, group_name(tree, node))) is not None:
            self._keep(
                replace(tree.names, groups={**tree.names.groups, group_key(tree, node): name})
            )

    def _ask(self, question: str, text: str) -> str | None:
        typed = self._prompts.ask_text(translate("Naming", "Your Words"), question, text)
        return typed and column_name(typed)

    def _keep(self, names: Names) -> None:
        self._document.revise(phrase("Naming", "Change Words"), names=names)

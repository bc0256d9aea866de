"""Keeps the Rules tab true to the tree, and links its selection with the canvas."""

from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.views.findings.rules_pane import RulesPane

JOB = "rules"
# Up to here listing the leaves takes a few milliseconds, and a job would only make the tab blink.
_MOST_NODES_LISTED_AT_ONCE = 5_000
_MOST_CLASSES_LISTED_AT_ONCE = 50


class RulesController(QObject):
    """Lists the rules of the document's tree."""

    def __init__(self, pane: RulesPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        self._document.tree_changed.connect(self._follow_tree)
        self._document.selection_changed.connect(self._follow_selection)
        pane.list.leaf_selected.connect(self._document.select_node)
        self._follow_tree()

    def _follow_tree(self) -> None:
        tree, jobs = self._document.state.tree, self._context.jobs
        jobs.cancel(JOB)
        if tree is None:
            self._pane.show_message(translate("Rules", "Build a tree to read it as rules."))
        elif _is_small(tree) and self._pane.isVisible():
            self._show(Rules(tree))
        else:
            self._pane.show_message(translate("Rules", "Listing the rules…"))
            jobs.run_in_background(JOB, "", partial(_listed, tree), self._show)

    def _show(self, rules: Rules) -> None:
        self._pane.show_rules(rules)
        self._follow_selection()

    def _follow_selection(self) -> None:
        self._pane.show_node(self._document.state.selected_node)


def _is_small(tree: Tree) -> bool:
    few_classes = tree.schema.target.width <= _MOST_CLASSES_LISTED_AT_ONCE
    return few_classes and tree.id_count <= _MOST_NODES_LISTED_AT_ONCE


def _listed(tree: Tree, progress: Progress) -> Rules:
    progress(0)  # waits while the new tree is being shown
    tint_colour(tree.values.key[-1].tint)  # a large palette is slow to work out, once
    return Rules(tree)

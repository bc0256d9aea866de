"""Overruling the method at a node: another split, pruning there, or growing on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.setup.building import TREE_JOB
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import Phrase, leaves_text, phrase, translate
from dtree_gui.core.learning import editing
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.pane import InspectorPane
from dtree_gui.views.inspector.steer_bar import SplitDialog, SplitRequest
from dtree_gui.views.widgets.controls import action, without_mnemonic

MOST_FEATURES_IN_A_MENU = 20

# From the rows that the tree grew on, and those that pruned it, to the changed tree.
Regrowth = Callable[[Dataset, Dataset | None, Progress], Tree]


class SteeringController(QObject):
    """Acts on the selected node, or on the root while none is selected."""

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        bar = pane.steering
        self.split_action = action(
            self,
            translate("Steering", "Split on…"),
            translate(
                "Steering", "Split the node on a feature, threshold or groups of your choice"
            ),
            "Ctrl+T",
        )
        self.prune_action = action(
            self, bar.prune.text(), bar.prune.accessibleDescription(), "Ctrl+K", "prune"
        )
        self.grow_action = action(self, bar.grow.text(), bar.grow.accessibleDescription(), "Ctrl+G")
        self.split_action.triggered.connect(self._ask_for_split)
        self.prune_action.triggered.connect(self._prune)
        self.grow_action.triggered.connect(self._grow)
        bar.split_requested.connect(self._split)
        bar.dialog_requested.connect(self._ask_for_split)
        bar.prune.clicked.connect(self._prune)
        bar.grow.clicked.connect(self._grow)
        self._document.tree_changed.connect(self._enable)
        self._document.steps_changed.connect(self._enable)
        self._document.selection_changed.connect(self._enable)
        self._enable()

    def fill_menu(self, menu: QMenu, node: int) -> None:
        """Add the changes that a node can take to its context menu."""
        self._document.select_node(node)
        tree = self._document.state.tree
        if tree is None:
            return
        menu.addSeparator()
        if self.split_action.isEnabled() and len(tree.schema.features) <= MOST_FEATURES_IN_A_MENU:
            features = menu.addMenu(translate("Steering", "Split on"))
            for index, feature in enumerate(tree.schema.features):
                entry = features.addAction(without_mnemonic(one_line(feature.name)))
                entry.triggered.connect(partial(self._split, SplitRequest(index)))
            features.addSeparator()
            own = features.addAction(translate("Steering", "Your Own Threshold or Groups…"))
            own.triggered.connect(self._ask_for_split)
        else:
            menu.addAction(self.split_action)
        menu.addAction(self.grow_action if tree.is_leaf[node] else self.prune_action)

    @property
    def _node(self) -> int:
        return self._document.state.selected_node or ROOT

    def _enable(self) -> None:
        state, node = self._document.state, self._node
        split = prune = grow = False
        # A replay shows nodes that pruning has since removed.
        if (fit := state.fit) and node in fit.tree.live and not state.is_exercise:
            tree, has_rows = fit.tree, fit.dataset is not None
            split = has_rows and bool(tree.schema.features) and bool(tree.rows[node] > 0)
            prune = not tree.is_leaf[node]
            grow = has_rows and editing.can_grow(tree, node)
        self.split_action.setEnabled(split)
        self.prune_action.setEnabled(prune)
        self.grow_action.setEnabled(grow)
        self._pane.steering.allow(split=split, prune=prune, grow=grow)

    def _ask_for_split(self) -> None:
        fit, node = self._document.state.fit, self._node
        if fit is None:
            return
        own = SplitRequest(max(int(fit.tree.nodes.feature[node]), 0))
        dialog = SplitDialog(fit.tree, node, self._pane.steering.offered or own, self._pane)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(partial(self._split_as_asked, dialog, fit, node))
        dialog.open()

    def _split_as_asked(self, dialog: SplitDialog, fit: Fit, node: int) -> None:
        self._force(fit, node, dialog.request)

    def _split(self, asked: SplitRequest, _checked: bool = False) -> None:
        if fit := self._document.state.fit:
            self._force(fit, self._node, asked)

    def _force(self, fit: Fit, node: int, asked: SplitRequest) -> None:
        def regrow(training: Dataset, validation: Dataset | None, progress: Progress) -> Tree:
            where = fit.tree, training, node, asked.feature, asked.threshold
            return editing.force_split(
                *where, validation, progress, group=asked.group, keep_below=asked.keep_below
            )

        name = fit.tree.schema.features[asked.feature].name
        self._regrow(fit, regrow, phrase("Steering", "Split on {name}", name=name))

    def _grow(self) -> None:
        fit, node = self._document.state.fit, self._node
        if fit is None:
            return

        def regrow(training: Dataset, validation: Dataset | None, progress: Progress) -> Tree:
            return editing.grow_from(fit.tree, training, node, validation, progress)

        self._regrow(fit, regrow, phrase("Steering", "Grow from Here"))

    def _prune(self) -> None:
        if fit := self._document.state.fit:
            pruned = editing.prune_here(fit.tree, self._node)
            self._adopt(fit, phrase("Steering", "Prune Here"), pruned)

    def _regrow(self, fit: Fit, regrow: Regrowth, change: Phrase) -> None:
        def work(progress: Progress) -> Tree:
            assert fit.grown_on is not None
            return regrow(fit.grown_on, fit.pruned_on, progress)

        title = translate("Steering", "Regrowing…")
        self._context.jobs.run(TREE_JOB, title, work, partial(self._adopt, fit, change))

    def _adopt(self, fit: Fit, change: Phrase, tree: Tree) -> None:
        self._document.alter_tree(fit, tree, change)
        if self._document.state.tree is tree:
            text = translate("Steering", "The tree now has {leaves}.")
            self._context.notify(text.format(leaves=leaves_text(tree.leaf_count)))

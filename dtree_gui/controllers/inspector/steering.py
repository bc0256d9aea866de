"""Overruling the method at a node: another split, pruning there, or growing on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.jobs import Result
from dtree_gui.controllers.setup.building import TREE_JOB, failures_text
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import Phrase, leaves_text, phrase, translate
from dtree_gui.core.explanation.split_preview import feature_at, preview
from dtree_gui.core.learning import editing
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.reapplying import Reapplied, split_siblings
from dtree_gui.core.learning.ties import break_tie
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.pane import InspectorPane
from dtree_gui.views.inspector.split_dialog import SplitDialog, SplitRequest, grows_below
from dtree_gui.views.widgets.controls import action, open_once, without_mnemonic

MAX_FEATURES_IN_A_MENU = 20
PREVIEW_JOB = "split preview"


class _Previewer(QObject):
    """Works out what an open Split dialog shows."""

    def __init__(
        self, dialog: SplitDialog, fit: Fit, node: int, start: Split | int, context: Context
    ) -> None:
        super().__init__(dialog)
        assert fit.grown_on is not None
        self._dialog, self._jobs, self._where = dialog, context.jobs, (fit.tree, fit.grown_on, node)
        dialog.feature_chosen.connect(self._look_at)
        dialog.split_entered.connect(self._preview)
        dialog.finished.connect(self._stop)
        context.document.tree_changed.connect(dialog.reject)  # a Build that was running has ended
        self._look_at(start)

    def _look_at(self, start: Split | int) -> None:
        self._run(partial(feature_at, *self._where, start), self._dialog.show_feature)

    def _preview(self, split: Split | None) -> None:
        if split is None:
            self._stop()
        else:
            self._run(partial(preview, *self._where, split), self._dialog.show_branches)

    def _run(self, work: Callable[[Progress], Result], done: Callable[[Result], None]) -> None:
        self._jobs.run_in_background(PREVIEW_JOB, "", work, done, self._dialog.show_problem)

    def _stop(self) -> None:
        self._jobs.cancel(PREVIEW_JOB)


class SteeringController(QObject):
    """Acts on the selected node, or on the root while none is selected."""

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        bar = pane.steering
        self.split_action = action(
            self,
            translate("Steering", "Split on…"),
            bar.other.accessibleDescription(),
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
        if (fit := self._document.state.fit) is None or self._document.state.is_exercise:
            return
        tree = fit.tree
        menu.addSeparator()
        if self.split_action.isEnabled() and len(tree.schema.features) <= MAX_FEATURES_IN_A_MENU:
            features = menu.addMenu(translate("Steering", "Split on"))
            for index, feature in enumerate(tree.schema.features):
                entry = features.addAction(without_mnemonic(one_line(feature.name)))
                asked = SplitRequest(index, grows_below(tree, node))
                entry.triggered.connect(partial(self._force, fit, node, asked))
            features.addSeparator()
            own = features.addAction(translate("Steering", "Your Own Cuts or Groups…"))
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
        tree, start = fit.tree, self._pane.steering.offered
        own = None if tree.is_leaf[node] else tree.split(node)
        if own and start in (None, own.feature, Split(own.feature, own.cuts)):
            start = own
        start = start or 0
        feature = start if isinstance(start, int) else start.feature
        dialog = SplitDialog(tree, node, feature, self._pane)
        _Previewer(dialog, fit, node, start, self._context)
        open_once(dialog, lambda: self._force(fit, node, dialog.request))

    def _split(self, split: Split | int) -> None:
        if fit := self._document.state.fit:
            self._force(fit, self._node, SplitRequest(split, grows_below(fit.tree, self._node)))

    def _force(self, fit: Fit, node: int, asked: SplitRequest, _checked: bool = False) -> None:
        split, grows = asked.split, asked.grow_below

        def work(progress: Progress) -> Reapplied:
            assert fit.grown_on is not None
            is_plain = asked == SplitRequest(split) and not fit.tree.is_leaf[node]
            if is_plain and (tied := break_tie(fit, node, split, progress=progress)):
                return Reapplied(tied, 1, [])
            share = part(progress, 0, 0.5) if asked.siblings_too else progress
            where = fit.tree, fit.grown_on, node, split, fit.pruned_on, share
            tree = editing.split_node(*where, grow_below=grows, keep_below=asked.keep_below)
            if isinstance(split, int) or not asked.siblings_too:
                return Reapplied(tree, 1, [])
            share = part(progress, 0.5, 1)
            return split_siblings(replace(fit, tree=tree), node, split, grows, share)

        def done(result: Reapplied) -> None:
            self._adopt(fit, change, result.tree)
            if result.failures:
                lead = translate("Steering", "These branches stay as they were:")
                self._context.prompts.tell(str(change), failures_text(lead, result))

        name = fit.tree.schema.features[split if isinstance(split, int) else split.feature].name
        change = phrase("Steering", "Split on {name}", name=name)
        self._regrow(work, done)

    def _grow(self) -> None:
        fit, node = self._document.state.fit, self._node
        if fit and fit.grown_on is not None:
            work = partial(editing.grow_from, fit.tree, fit.grown_on, node, fit.pruned_on)
            self._regrow(work, partial(self._adopt, fit, phrase("Steering", "Grow from Here")))

    def _prune(self) -> None:
        if fit := self._document.state.fit:
            pruned = editing.prune_here(fit.tree, self._node)
            self._adopt(fit, phrase("Steering", "Prune Here"), pruned)

    def _regrow(self, work: Callable[[Progress], Result], done: Callable[[Result], None]) -> None:
        self._context.jobs.run(TREE_JOB, translate("Steering", "Regrowing…"), work, done)

    def _adopt(self, fit: Fit, change: Phrase, tree: Tree) -> None:
        self._document.alter_tree(fit, tree, change)
        if self._document.state.tree is tree:
            text = translate("Steering", "The tree now has {leaves}.")
            self._context.notify(text.format(leaves=leaves_text(tree.leaf_count)))

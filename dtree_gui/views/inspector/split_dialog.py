"""The dialog in which a user gives a node any split, and sees its branches while typing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QHeaderView, QLineEdit, QTableView, QWidget

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import rows_text, short_list, translate
from dtree_gui.core.explanation.split_preview import (
    BranchLine,
    FeatureAtNode,
    branch_names,
    figure_title,
)
from dtree_gui.core.learning.reapplying import is_hand_split, siblings
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.typed import cuts_text, text_to_type, typed_cuts
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Stop, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.branches_model import BranchesModel
from dtree_gui.views.inspector.labels import bold, paragraph, say
from dtree_gui.views.widgets.controls import (
    STRETCH,
    Callout,
    ElidedLabel,
    bare_name,
    check_box,
    column,
    combo_box,
    describe,
    dialog_layout,
    hint_label,
    ok_button,
    plain_label,
    push_button,
    row,
)
from dtree_gui.views.widgets.theme import FLAT_HEADER, ROOMY_CELLS, styled

MAX_CUT_VALUES = 50  # of a number or date, for each to be offered a branch
_AUTOMATIC, _ALONE, _FIRST_BRANCH = range(3)  # the choices of where missing values go


class SplitRequest(NamedTuple):
    """A split of the user's, or a feature to be split as scores best, and what happens round it."""

    split: Split | int
    grow_below: bool = True
    keep_below: bool = False
    siblings_too: bool = False


def grows_below(tree: Tree, node: int) -> bool:
    """Whether the method starts by growing under a split here: not in a tree grown by hand."""
    return all(tree.stop(each) is not Stop.NOT_GROWN for each in (node, *tree.children(node)))


class _Table(QTableView):
    digit_typed = Signal(int)

    def __init__(self, *titles: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.shown = BranchesModel(titles, self)
        self.setModel(self.shown)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = styled(styled(self, ROOMY_CELLS).horizontalHeader(), FLAT_HEADER)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(100)
        header.setMaximumSectionSize(20 * self.fontMetrics().height())
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif event.text().isdecimal() and int(event.text()):
            self.digit_typed.emit(int(event.text()))
        else:
            super().keyPressEvent(event)


class SplitDialog(QDialog):
    """It asks for what it shows: `show_feature` answers `feature_chosen`, and `show_branches`
    answers `split_entered`. Either can be answered by `show_problem`."""

    feature_chosen = Signal(int)
    split_entered = Signal(object)  # a Split, or None where the entry cannot be read

    def __init__(self, tree: Tree, node: int, feature: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Steering", "Split This Node"))
        self._tree, self._node = tree, node
        self._found: FeatureAtNode | None = None
        self._numbers: list[int] = []  # each listed value's branch, as the user numbered them
        self._split: Split | None = None
        self._is_checked = self._accepts_once_checked = False
        self._make_entries()
        self._make_options()
        self._lay_out()
        self.feature.setCurrentIndex(feature)
        self._start_feature()

        self.feature.currentIndexChanged.connect(self._start_feature)
        self.feature.currentIndexChanged.connect(self.feature_chosen)
        self.cuts.textChanged.connect(self._enter)
        self.values.digit_typed.connect(self._move_selected)
        self.values.selectionModel().selectionChanged.connect(self._enable)
        self.missing.currentIndexChanged.connect(self._enter)
        self.keep_below.toggled.connect(self._enable)

    @property
    def request(self) -> SplitRequest:
        assert self._split is not None
        keeps = self.keep_below.isEnabled() and self.keep_below.isChecked()
        grows = keeps or not self.one_level.isChecked()
        return SplitRequest(self._split, grows, keeps, self.siblings.isChecked())

    def show_feature(self, found: FeatureAtNode) -> None:
        """Start from its first split, unless cuts have been typed meanwhile."""
        self._found, first = found, found.first
        self.cuts.setPlaceholderText(cuts_text(self._feature, first.cuts))
        number_of = {value: at + 1 for at, group in enumerate(first.groups) for value in group}
        self._numbers = [number_of.get(int(v), 1) for v in found.values[: len(found.lines)]]
        self._hint.setText(_hint(self._feature, found.values))
        self._missing_rows.setText(rows_text(found.missing_rows))
        self._offer_missing(first)
        tree, node, side = self._tree, self._node, first.missing_branch
        with QSignalBlocker(self.missing), QSignalBlocker(self.cuts):
            if is_hand_split(tree, node) and first == tree.split(node):
                self.cuts.setText(self.cuts.text() or self.cuts.placeholderText())
                self.missing.setCurrentIndex(_AUTOMATIC if side is None else _FIRST_BRANCH + side)
            if first.missing_alone:
                self.missing.setCurrentIndex(_ALONE)
        self._enter()

    def show_branches(self, lines: Sequence[BranchLine]) -> None:
        self._is_checked = True
        self.branches.shown.show_lines(lines)
        self._say("")
        if self._accepts_once_checked:
            self.accept()

    def show_problem(self, error: Exception) -> None:
        self._split, self._accepts_once_checked = None, False
        self.branches.shown.show_lines(())
        self._say(str(error))

    def accept(self) -> None:
        """Enter can come before the entry's branches do, and then waits for them."""
        self._accepts_once_checked = True
        if self._is_checked:
            super().accept()

    @property
    def _feature(self) -> Feature:
        return self._tree.schema.features[self.feature.currentIndex()]

    def _start_feature(self) -> None:
        feature = self._feature
        self._found, self._split, self._is_checked = None, None, False
        with QSignalBlocker(self.cuts), QSignalBlocker(self.missing):
            self.cuts.clear()
            self.missing.setCurrentIndex(_AUTOMATIC)
        self.cuts.setPlaceholderText("")
        self.values.shown.show_lines(())
        self.branches.shown.show_lines(())
        self._missing_rows.clear()
        self._form.setRowVisible(self.cuts, feature.is_numeric)
        self._form.setRowVisible(self.values, not feature.is_numeric)
        self.group.setVisible(not feature.is_numeric)
        self._hint.setText(" ")  # it keeps its line
        self._say("")

    def _enter(self) -> None:
        if (found := self._found) is None:
            return
        self._is_checked = False
        numbered = zip(found.lines, self._numbers, strict=True)
        self.values.shown.show_lines([(*line, str(number)) for line, number in numbered])
        try:
            split = self._entered(found)
        except InputError as error:
            self.split_entered.emit(None)
            self.show_problem(error)
            return
        self._offer_missing(split)
        choice = self.missing.currentIndex()
        side = split.known_count if choice == _ALONE else choice - _FIRST_BRANCH
        self._split = replace(split, missing_branch=None if choice == _AUTOMATIC else side)
        self._say("")
        self.split_entered.emit(self._split)

    def _entered(self, found: FeatureAtNode) -> Split:
        index = found.first.feature
        if self._feature.is_numeric:
            return Split(index, typed_cuts(self._feature, self.cuts.text()) or found.first.cuts)
        groups = defaultdict(list)
        for value, number in zip(found.values, self._numbers, strict=True):
            groups[number].append(int(value))
        return Split(index, groups=tuple(tuple(groups[number]) for number in sorted(groups)))

    def _offer_missing(self, split: Split) -> None:
        names = branch_names(self._tree, replace(split, missing_branch=None))
        text, choice = translate("Steering", "With {branch}"), self.missing.currentIndex()
        with QSignalBlocker(self.missing):
            self.missing.model().removeRows(_FIRST_BRANCH, self.missing.count() - _FIRST_BRANCH)
            self.missing.addItems([one_line(text.format(branch=name)) for name in names])
            self.missing.setCurrentIndex(choice if choice < self.missing.count() else _AUTOMATIC)

    def _move_selected(self, number: int) -> None:
        for index in self.values.selectionModel().selectedRows():
            self._numbers[index.row()] = number
        self._enter()

    def _group_selected(self) -> None:
        selected = {index.row() for index in self.values.selectionModel().selectedRows()}
        old = [0 if at in selected else number for at, number in enumerate(self._numbers)]
        renumbered = {number: at + 1 for at, number in enumerate(dict.fromkeys(old))}
        self._numbers = [renumbered[number] for number in old]
        self._enter()

    def _give_each_a_branch(self) -> None:
        assert self._found is not None
        if self._feature.is_numeric:
            self.cuts.setText(cuts_text(self._feature, self._found.values[:-1]))
        else:
            self._numbers = list(range(1, len(self._numbers) + 1))
            self._enter()

    def _say(self, problem: str) -> None:
        say(self.problem, problem)
        self._warning.setVisible(bool(problem))
        self.split.setEnabled(not problem)
        self._enable()

    def _enable(self) -> None:
        tree, node, found, split = self._tree, self._node, self._found, self._split
        self.group.setEnabled(self.values.selectionModel().hasSelection())
        self.per_value.setEnabled(
            bool(found and (found.lines or len(found.values) <= MAX_CUT_VALUES))
        )
        self.keep_below.setEnabled(
            split is not None
            and split.feature == int(tree.nodes.feature[node])
            and split.branch_count == len(tree.children(node))
        )
        self.one_level.setEnabled(not (self.keep_below.isEnabled() and self.keep_below.isChecked()))

    def _make_entries(self) -> None:
        self.feature = combo_box(
            translate("Steering", "Feature"), translate("Steering", "The feature to split on")
        )
        self.feature.addItems([one_line(feature.name) for feature in self._tree.schema.features])
        self.cuts = describe(
            QLineEdit(),
            translate("Steering", "Cut at"),
            translate("Steering", "The highest value of each branch but the last"),
        )
        branch, figures = translate("Steering", "Branch"), figure_title(self._tree)
        rows = translate("Values", "Rows")
        self.values = describe(
            _Table(translate("Values", "Value"), rows, figures, branch),
            translate("Values", "Values"),
            translate("Steering", "The values in this node. Ctrl or Shift selects several."),
        )
        self.group = push_button(
            translate("Steering", "&Group Selected"),
            translate("Steering", "Make one branch of just the selected values"),
            self._group_selected,
        )
        self.per_value = push_button(
            translate("Steering", "A Branch per &Value"),
            translate("Steering", "Give each value in this node a branch of its own"),
            self._give_each_a_branch,
        )
        self.missing = combo_box(
            translate("Steering", "Missing"),
            translate("Steering", "Where the rows that have no value go, now and in predictions"),
        )
        self.missing.addItem(translate("Steering", "As the method decides"))
        self.missing.addItem(translate("Steering", "In a branch of their own"))
        self.branches = describe(
            _Table(branch, rows, figures),
            translate("Steering", "Branches"),
            translate("Steering", "The branches that this split gives"),
        )
        self.branches.setSelectionMode(QTableView.SelectionMode.NoSelection)

    def _make_options(self) -> None:
        tree, node = self._tree, self._node
        self.one_level = check_box(
            translate("Steering", "Split &one level only"),
            translate("Steering", "The branches stay leaves, for you to split or grow"),
        )
        self.one_level.setChecked(not grows_below(tree, node))
        self.keep_below = check_box(
            translate("Steering", "&Keep the splits below"),
            translate("Steering", "For the same feature and as many branches as the node has now"),
        )
        self.siblings = check_box(
            translate("Steering", "Split the &neighbouring branches alike"),
            translate(
                "Steering", "Make the same split in the other branches of this node's parent"
            ),
        )
        self.split = ok_button(
            self, translate("Steering", "Split"), translate("Steering", "Make this split")
        )
        for box in self.one_level, self.keep_below, self.siblings:
            box.setAccessibleName(bare_name(box.text()))

    def _lay_out(self) -> None:
        tree, node = self._tree, self._node
        place = rule_text(tree, path_conditions(tree, node), 4)
        place = translate("Steering", "The root") if node == ROOT else place
        self._hint, self._missing_rows = hint_label(), hint_label(wrap=False)
        self.problem, self._warning = paragraph(), Callout(warns=True)
        self._warning.setLayout(column(self.problem))
        self._form = QFormLayout()
        for control in self.feature, self.cuts, self.values:
            self._form.addRow(plain_label(control.accessibleName()), control)
        self._form.addRow("", self._hint)
        self._form.addRow("", row(self.group, self.per_value, STRETCH))
        missing = row(self.missing, self._missing_rows, grows=self.missing)
        self._form.addRow(plain_label(self.missing.accessibleName()), missing)
        self._form.addRow(plain_label(self.branches.accessibleName()), self.branches)
        title = bold(ElidedLabel(f"{place} · {rows_text(tree.rows[node])}"))
        options = self.one_level, self.keep_below, self.siblings
        dialog_layout(self, title, self._form, self._warning, *options, ok=self.split)
        self.keep_below.setVisible(bool(tree.leaves_below[node] > max(len(tree.children(node)), 1)))
        self.siblings.setVisible(bool(siblings(tree, node)))
        self.feature.setFocus()
        self.resize(540, 580)


def _hint(feature: Feature, values: Sequence[float]) -> str:
    if not feature.is_numeric:
        return translate(
            "Steering", "Select values, then type their branch's number or group them."
        )
    if feature.kind is Kind.ORDERED:
        hint = translate("Steering", "The last value of each branch, with commas between: {values}")
        return hint.format(values=short_list((one_line(feature.text(each)) for each in values), 12))
    hint = translate("Steering", "One cut or several, with commas between, from {low} to {high}.")
    return hint.format(low=text_to_type(feature, values[0]), high=text_to_type(feature, values[-1]))

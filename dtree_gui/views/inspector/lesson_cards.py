"""What a lesson puts at the top of the Node tab: a decision of pruning, or a question."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation import practice
from dtree_gui.core.explanation.practice import Marking, StudentAnswer, asked_figure, asks_for_group
from dtree_gui.core.explanation.replay import Decision
from dtree_gui.core.table.cells import typed_number
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.typed import ANY_NUMBER, complaint_about
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.labels import bold, paragraph, say
from dtree_gui.views.inspector.split_fields import GroupField, ThresholdField
from dtree_gui.views.inspector.working_view import WorkingView
from dtree_gui.views.widgets.controls import (
    STRETCH,
    Callout,
    ElidedLabel,
    check_box,
    column,
    combo_box,
    describe,
    plain_label,
    push_button,
    row,
)

_MAX_FEATURES_SCORED = 30


class DecisionCard(Callout):
    def __init__(self) -> None:
        super().__init__()
        self.question, self.outcome = bold(paragraph()), bold(paragraph())
        self.rows, self.change, self.reason = paragraph(), paragraph(), paragraph(quiet=True)
        self.working = WorkingView()
        said = self.question, self.rows, self.change, self.outcome, self.reason
        self.setLayout(column(*said, self.working))

    def show_decision(self, decision: Decision | None) -> None:
        self.setVisible(decision is not None)
        if decision:
            say(self.question, decision.question)
            say(self.rows, decision.rows)
            say(self.change, decision.change)
            say(self.outcome, decision.outcome)
            say(self.reason, sentences_text([decision.reason, decision.principle]))
            self.working.show_blocks(decision.working)


class PracticeCard(Callout):
    """Asks how a node is decided, then shows the marking, and at last the tally."""

    answered = Signal(object)  # an Answer

    def __init__(self) -> None:
        super().__init__()
        self._tree: Tree | None = None
        self._node = ROOT
        self.title, self.comments = bold(paragraph()), paragraph()
        self.rules = paragraph(quiet=True)
        self.scores: dict[int, QLineEdit] = {}  # by feature
        self.every_score = check_box(
            translate("Practice", "Score every feature"),
            translate("Practice", "Give each feature's score before you choose, as in homework"),
        )
        self.choice = combo_box(
            translate("Practice", "Split on"),
            translate("Practice", "The feature that splits this node, or none if it is a leaf"),
        )
        self.choice.setPlaceholderText(translate("Practice", "Choose…"))
        self.field = describe(
            ThresholdField(),
            translate("Steering", "Threshold"),
            translate("Practice", "The highest value that takes the first branch, or a midpoint"),
        )
        self.field.setPlaceholderText("")
        self.group = GroupField(translate("Practice", "Tick the values of one branch"))
        self.score = QLineEdit(placeholderText=translate("Practice", "optional"))
        tip = translate("Practice", "The score of your split")
        describe(self.score, tip, tip)
        self._score_name = plain_label()
        self.check = push_button(
            translate("Practice", "Check"),
            translate("Practice", "Mark this answer and show the working"),
            self._answer,
        )
        self.go_on = push_button(
            translate("Practice", "Continue"), translate("Practice", "Go on to what comes next")
        )
        self.go_on.setAutoDefault(True)
        self.finish = push_button(
            translate("Practice", "Finish"),
            translate("Practice", "End the exercise here, and see the tally"),
        )
        self.save = push_button(
            translate("Practice", "Save Result…"),
            translate("Practice", "Write your answers and their marks as a document"),
        )
        self._fields = QWidget()
        self._form = QFormLayout(self._fields)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._form.addRow(self.rules)
        self._form.addRow(self.every_score)
        for control in self.choice, self.field, self.group:
            self._form.addRow(plain_label(control.accessibleName()), control)
        self._form.addRow(self._score_name, self.score)
        buttons = row(self.check, self.go_on, STRETCH, self.finish, self.save)
        self.setLayout(column(self.title, self._fields, self.comments, buttons))

        self.choice.currentIndexChanged.connect(self._follow_choice)
        self.every_score.toggled.connect(self._ask_for_scores)
        for changed in self.field.textChanged, self.group.itemChanged, self.score.textChanged:
            changed.connect(self._allow_check)

    def ask(self, tree: Tree, node: int) -> None:
        self._tree, self._node, score_name = tree, node, str(asked_figure(tree).name)
        self.choice.clear()
        names = [one_line(feature.name) for feature in tree.schema.features]
        self.choice.addItems([translate("Practice", "Nothing: it is a leaf"), *names])
        self._score_name.setText(score_name)
        self.score.setAccessibleName(score_name)
        say(self.rules, practice.rules_in_force(tree))
        self.every_score.setEnabled(len(names) <= _MAX_FEATURES_SCORED)
        self._show(translate("Practice", "How is this node decided?"), "", self.choice)
        self._ask_for_scores()

    def show_marking(self, marking: Marking) -> None:
        self._show(marking.verdict, "\n".join(marking.comments), self.go_on)

    def show_tally(self, lines: Sequence[str]) -> None:
        self._show(translate("Practice", "The exercise is over"), "\n".join(lines), self.go_on)
        self.finish.hide()
        self.save.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.check.isVisible():
            self.check.click()
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:  # which a style sheet keeps from the drop-down
            for part in self.choice, self.choice.view():
                part.setFont(self.font())
        super().changeEvent(event)

    def _show(self, title: str, comments: str, next_control: QWidget) -> None:
        say(self.title, title)
        say(self.comments, comments)
        self.show()
        self.go_on.setVisible(next_control is self.go_on)
        self.finish.show()
        self.save.hide()
        for part in self._fields, self.check:
            part.setVisible(next_control is self.choice)
        next_control.setFocus()

    @property
    def _feature(self) -> int | None:
        place = self.choice.currentIndex()
        return place - 1 if place > 0 else None

    def _ask_for_scores(self) -> None:
        while self.scores:
            self._form.removeRow(self.scores.popitem()[1])
        if (tree := self._tree) and self.every_score.isChecked() and self.every_score.isEnabled():
            for index in practice.scored_features(tree, self._node):
                name, place = one_line(tree.schema.features[index].name), len(self.scores) + 2
                tip = translate("Practice", "The score of the best split on “{name}”")
                self.scores[index] = field = describe(QLineEdit(), name, tip.format(name=name))
                field.textChanged.connect(self._allow_check)
                self._form.insertRow(place, ElidedLabel(name), field)
        stops = [self.every_score, *self.scores.values(), self.choice]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        stops[1].setFocus()
        self._follow_choice()

    def _follow_choice(self) -> None:
        tree, index = self._tree, self._feature
        feature: Feature | None = None
        self.group.clear()
        if tree and index is not None:
            feature = tree.schema.features[index]
            if asks_for_group(tree, index):
                self.group.take_feature(tree, self._node, index)
        self.field.take_feature(feature)
        self.score.clear()
        self._form.setRowVisible(self.field, bool(feature and feature.is_numeric))
        self._form.setRowVisible(self.group, self.group.count() > 0)
        self._form.setRowVisible(self.score, feature is not None and not self.scores)
        self._allow_check()

    def _allow_check(self) -> None:
        has_threshold = self.field.isHidden() or self.field.threshold is not None
        has_group = self.group.isHidden() or 0 < len(self.group.ticked) < self.group.count()
        typed = (field.text() for field in (self.score, *self.scores.values()))
        complaint = self.field.complaint or max(complaint_about(ANY_NUMBER, t) for t in typed)
        say(self.comments, complaint)
        is_chosen = self.choice.currentIndex() >= 0
        self.check.setEnabled(is_chosen and has_threshold and has_group and not complaint)

    def _answer(self) -> None:
        score, group = typed_number(self.score.text()), self.group.ticked or None
        scores = {index: typed_number(field.text()) for index, field in self.scores.items()}
        self.answered.emit(StudentAnswer(self._feature, self.field.threshold, score, group, scores))

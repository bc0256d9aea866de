"""What a lesson puts at the top of the Node tab: a decision of pruning, or a question."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation.practice import Answer, Marking
from dtree_gui.core.explanation.replay import Decision
from dtree_gui.core.table.cells import typed_number
from dtree_gui.core.table.feature import Feature
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.labels import Card, bold, paragraph, say
from dtree_gui.views.inspector.steer_bar import ThresholdField
from dtree_gui.views.widgets.controls import (
    STRETCH,
    column,
    combo_box,
    describe,
    plain_label,
    push_button,
    row,
)


class DecisionCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.question, self.change, self.outcome = bold(paragraph()), paragraph(), bold(paragraph())
        self.reason = paragraph(quiet=True)
        self.setLayout(column(self.question, self.change, self.outcome, self.reason))

    def show_decision(self, decision: Decision | None) -> None:
        self.setVisible(decision is not None)
        if decision:
            say(self.question, decision.question)
            say(self.change, decision.change)
            say(self.outcome, decision.outcome)
            say(self.reason, sentences_text([decision.reason, decision.principle]))


class PracticeCard(Card):
    """Asks how a node is decided, then shows the marking, and at last the tally."""

    answered = Signal(object)  # an Answer

    def __init__(self) -> None:
        super().__init__()
        self._features: Sequence[Feature] = ()
        self.title, self.comments = bold(paragraph()), paragraph()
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
        self._fields = QWidget()
        self._form = QFormLayout(self._fields)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for control in self.choice, self.field:
            self._form.addRow(plain_label(control.accessibleName()), control)
        self._form.addRow(self._score_name, self.score)
        buttons = row(self.check, self.go_on, STRETCH, self.finish)
        self.setLayout(column(self.title, self._fields, self.comments, buttons))

        self.choice.currentIndexChanged.connect(self._follow_choice)
        for field in self.field, self.score:
            field.textChanged.connect(self._allow_check)
            field.returnPressed.connect(self.check.click)

    def ask(self, features: Sequence[Feature], score_name: str) -> None:
        self._features = features
        self.choice.clear()
        names = [one_line(feature.name) for feature in features]
        self.choice.addItems([translate("Practice", "Nothing: it is a leaf"), *names])
        self._score_name.setText(score_name)
        self.score.setAccessibleName(score_name)
        self._follow_choice()
        self._show(translate("Practice", "How is this node decided?"), "", self.choice)

    def show_marking(self, marking: Marking) -> None:
        title = translate("Practice", "✓ Right")
        if not marking.is_right:
            title = translate("Practice", "✗ Not right")
        elif marking.score_is_right is False:
            title = translate("Practice", "The split is right, but not its score")
        self._show(title, "\n".join(marking.comments), self.go_on)

    def show_tally(self, lines: Sequence[str]) -> None:
        self._show(translate("Practice", "The exercise is over"), "\n".join(lines), self.go_on)
        self.finish.hide()

    def _show(self, title: str, comments: str, next_control: QWidget) -> None:
        say(self.title, title)
        say(self.comments, comments)
        self.show()
        self.go_on.setVisible(next_control is self.go_on)
        self.finish.show()
        for part in self._fields, self.check:
            part.setVisible(next_control is self.choice)
        next_control.setFocus()

    @property
    def _feature(self) -> int | None:
        place = self.choice.currentIndex()
        return place - 1 if place > 0 else None

    def _follow_choice(self) -> None:
        feature = None if self._feature is None else self._features[self._feature]
        self.field.take_feature(feature)
        self.score.clear()
        self._form.setRowVisible(self.field, bool(feature and feature.is_numeric))
        self._form.setRowVisible(self.score, feature is not None)
        self._allow_check()

    def _allow_check(self) -> None:
        needs_threshold = self._feature is not None and self._features[self._feature].is_numeric
        has_threshold = not needs_threshold or self.field.threshold is not None
        has_score = not self.score.text().strip() or typed_number(self.score.text()) is not None
        self.check.setEnabled(self.choice.currentIndex() >= 0 and has_threshold and has_score)

    def _answer(self) -> None:
        score = typed_number(self.score.text())
        self.answered.emit(Answer(self._feature, self.field.threshold, score))

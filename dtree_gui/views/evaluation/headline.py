"""The top of the Evaluation tab: the headline, what to read it against, and the verdict."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.outcomes import Estimate, Figure, Measure
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.views.evaluation.parts import paint_bar
from dtree_gui.views.widgets.controls import (
    SPACING,
    column,
    heading,
    hint_label,
    holding,
    plain_label,
    row,
    show_text,
    tooltip,
)

_MAX_SIDE_FIGURES = 8


class EvaluationSummary(QWidget):
    """The figures, each over a bar on one scale, then the verdict and how they were measured."""

    def __init__(self) -> None:
        super().__init__()
        self.name = heading()
        self.name.setWordWrap(True)
        self.value = heading(scale=2.2)
        self.detail = hint_label()
        self.verdict = plain_label(wrap=True, selectable=True)
        self.explanation = hint_label()
        self._meter = _Meter(height=14)
        self._side_figures = [_SideFigure() for _ in range(_MAX_SIDE_FIGURES)]

        self.detail.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        figure = row(self.value, self.detail, grows=self.detail)
        self._headline = holding(column(self.name, figure, self._meter, spacing=0))
        self.verdict.setContentsMargins(0, SPACING, 0, 0)
        self.setLayout(column(self._headline, *self._side_figures, self.verdict, self.explanation))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        figures = wording.figures(evaluation)
        self._headline.setVisible(bool(figures))
        if evaluation.outcomes:
            self._show_headline(figures[0], evaluation.outcomes.criterion.measure)
        for index, side_figure in enumerate(self._side_figures, start=1):
            side_figure.setVisible(index < len(figures))
            if index < len(figures):
                side_figure.show_figure(figures[index])
        self.verdict.setText(wording.verdict(evaluation))
        show_text(self.explanation, "\n".join(wording.explanations(evaluation)))

    def _show_headline(self, figure: Figure, measure: Measure) -> None:
        self.name.setText(figure.name)
        self.value.setText(figure.value)
        self.detail.setText("\n".join(figure.details))
        self._meter.show_share(figure.share, figure.estimate)
        tip = translate(
            "Evaluation",
            "Other rows would give a somewhat different figure: 19 times in 20, the range holds "
            "the true one.",
        )
        tips = [str(measure.meaning), tip if figure.estimate else ""]
        self._headline.setToolTip(tooltip(sentences_text(tips)))


class _SideFigure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name = plain_label(wrap=True)
        self._name.setMinimumWidth(1)  # a long word of the user's must not widen the tab
        self._detail = hint_label(wrap=False)
        self._value = heading()
        self._meter = _Meter(height=5)
        words = row(self._name, self._detail, self._value, grows=self._name)
        self.setLayout(column(words, self._meter, spacing=2))

    def show_figure(self, figure: Figure) -> None:
        self._name.setText(figure.name)
        self._value.setText(figure.value)
        self._detail.setText(figure.detail)
        self._meter.show_share(figure.share)


class _Meter(QWidget):
    """A bar from 0 to 100%. Only a held-out figure, which has a range, gets the accent colour."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self._share = 0.0
        self._estimate: Estimate | None = None

    def show_share(self, share: float, estimate: Estimate | None = None) -> None:
        self._share, self._estimate = share, estimate
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, width, middle = self.palette(), self.width(), self.height() / 2
        brush = palette.highlight() if self._estimate else palette.placeholderText()
        thickness = min(self.height(), 8)
        with QPainter(self) as painter:
            area = QRectF(0, middle - thickness / 2, width, thickness)
            paint_bar(painter, area, self._share, brush.color(), palette)
            if self._estimate:
                low, high = (
                    1 + max(end, 0) * (width - 2)
                    for end in (self._estimate.low, self._estimate.high)
                )
                painter.setPen(QPen(palette.windowText(), 1.5))
                painter.drawLine(QLineF(low, middle, high, middle))
                painter.drawLines([QLineF(end, 1, end, self.height() - 1) for end in (low, high)])

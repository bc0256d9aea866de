"""The inspector's charts: the spread of a node's rows, and the score at every threshold."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.threshold_scan import Histogram, Scan
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import Theme
from dtree_gui.views.widgets.chart import AxesView

if TYPE_CHECKING:
    from dtree_gui.drawing.pictures.chart import HistogramSheet


class SpreadPlot(AxesView):
    """A histogram of a node's labels, for regression."""

    def __init__(self) -> None:
        super().__init__(
            translate("Inspector", "Spread of the rows"),
            translate("Inspector", "How many of this node's rows have each amount"),
            lines=4,
        )
        self.show_spread(None)

    def show_spread(self, spread: Histogram | None) -> None:
        self.spread = spread
        self.setVisible(spread is not None)
        self.redraw()

    def lay_out(self, size: Pair, theme: Theme) -> "HistogramSheet | None":
        from dtree_gui.drawing.pictures.chart import HistogramSheet

        return HistogramSheet(self.spread, size, theme) if self.spread else None


class ThresholdPlot(AxesView):
    """The score at each threshold of a feature. A click or a drag picks the nearest."""

    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__(
            translate("Inspector", "Score at each threshold"),
            translate(
                "Inspector",
                "The line is the score at each threshold, and the bars are the rows, in their "
                "label's colours. Click to work out another threshold.",
            ),
            lines=9,
        )
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.show_scan(None, None)

    def show_scan(self, scan: Scan | None, threshold: float | None) -> None:
        """Plot a scan, with a line at the threshold that is being worked out."""
        self.scan, self._threshold = scan, threshold
        self.redraw()

    def lay_out(self, size: Pair, theme: Theme) -> "HistogramSheet | None":
        from dtree_gui.drawing.pictures.chart import HistogramSheet

        scan = self.scan
        return HistogramSheet(scan.spread, size, theme, scan, self._threshold) if scan else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scan and event.buttons() & Qt.MouseButton.LeftButton:
            self.picked.emit(self.scan.nearest(self.x_at(event.position())))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

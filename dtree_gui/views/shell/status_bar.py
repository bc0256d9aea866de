"""The status bar: a summary, passing messages, and the running job with its Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QStatusBar

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import (
    MARGIN,
    ElidedLabel,
    describe,
    holding,
    row,
    tool_button,
)
from dtree_gui.views.widgets.theme import SLIM_PROGRESS, styled

MESSAGE_MS = 6000
QUIET_MS = 200  # a job that ends sooner is never shown
PROGRESS_STEPS = 1000


class StatusBar(QStatusBar):
    def __init__(self, cancel: QAction) -> None:
        super().__init__()
        self.cancel = cancel
        self.setSizeGripEnabled(False)
        self.summary = ElidedLabel()
        self.summary.setContentsMargins(MARGIN, 0, 0, 0)
        self.message = ElidedLabel()
        self.message.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self._job_title = ElidedLabel()
        self._progress = describe(
            styled(QProgressBar(textVisible=False, maximum=PROGRESS_STEPS), SLIM_PROGRESS),
            translate("StatusBar", "Progress"),
            translate("StatusBar", "How much of the work is done"),
        )
        self._progress.setFixedWidth(160)
        self._job = holding(row(self._job_title, self._progress, tool_button(self.cancel)))
        self.addWidget(self.summary, 1)
        self.addPermanentWidget(self.message)
        self.addPermanentWidget(self._job)
        self.setFixedHeight(self.sizeHint().height())
        self._job.hide()

        self._reveal = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._reveal.timeout.connect(self._job.show)
        self._expiry = QTimer(self, singleShot=True, interval=MESSAGE_MS)
        self._expiry.timeout.connect(self.message.clear)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, self.palette().mid())

    def show_message(self, text: str) -> None:
        self.message.setText(text)
        self._expiry.start()

    def show_job(self, title: str, share_done: float) -> None:
        """Show a job's progress; an empty title means that none is running."""
        if not title:
            self._reveal.stop()
            self._job.hide()
        elif self._job.isHidden() and not self._reveal.isActive():
            self._reveal.start()
        # A bar in sight paints the window at once, so it is hidden before it is emptied.
        self._progress.setValue(round(min(share_done, 1) * PROGRESS_STEPS))
        self._job_title.setText(title)

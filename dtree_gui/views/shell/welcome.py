"""The page shown while nothing is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QAbstractButton, QLabel, QVBoxLayout, QWidget

from dtree_gui.bundled import resource_path, samples
from dtree_gui.core.base.words import translate
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ScrollPage,
    column,
    describe,
    heading,
    hint_label,
    holding,
    primary_button,
    push_button,
    row,
)
from dtree_gui.views.widgets.icons import icon

PAGE_WIDTH = 860
MAX_RECENT_SHOWN = 5
MAX_SAMPLES_SHOWN = 6
_Role = QPalette.ColorRole


class WelcomePage(ScrollPage):
    """Open, a drop target, the samples and recent files."""

    file_chosen = Signal(object)

    def __init__(self, commands: Commands) -> None:
        super().__init__(sideways=True)
        self.drop_zone = DropZone(commands)
        self.setFocusProxy(self.drop_zone.open_button)
        sample_links = [
            self._link(sample.title, sample.summary, sample.credit, sample.file)
            for sample in samples()[:MAX_SAMPLES_SHOWN]
        ]
        self.more_samples = push_button(
            translate("Welcome", "All Samples"), translate("Welcome", "List every sample table")
        )
        self._recent = column()
        self._no_recent = hint_label(translate("Welcome", "Files that you open are listed here."))
        lists, more = row(), row(self.more_samples, STRETCH)
        lists.addLayout(_list(translate("Welcome", "Samples"), column(*sample_links, more)), 1)
        lists.addSpacing(2 * MARGIN)
        recent = column(self._no_recent, self._recent)
        lists.addLayout(_list(translate("Welcome", "Recent files"), recent), 1)

        parts = STRETCH, _title(), self.drop_zone, lists, STRETCH
        content = holding(column(*parts, spacing=2 * MARGIN))
        content.setMaximumWidth(PAGE_WIDTH)
        centred = row(STRETCH, content, STRETCH, margin=MARGIN)
        centred.setStretchFactor(content, 100)
        self.setWidget(holding(centred))

    def show_recent(self, paths: Sequence[Path]) -> None:
        while item := self._recent.takeAt(0):
            if link := item.widget():
                link.hide()
                link.deleteLater()
        for path in paths[:MAX_RECENT_SHOWN]:
            self._recent.addWidget(self._link(path.name, str(path.parent), str(path), path))
        self._no_recent.setVisible(not paths)

    def _link(self, title: str, detail: str, tip: str, path: Path) -> "FileLink":
        link = describe(FileLink(title, detail), title, tip)
        link.clicked.connect(lambda: self.file_chosen.emit(path))
        return link


class DropZone(QWidget):
    """The dashed area that invites a file. The whole window takes the drop."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._lit = False
        self.open_button = primary_button(
            translate("Welcome", "Open a Table…"),
            translate("Welcome", "Open a table, a project or a model"),
            commands.open.trigger,
        )
        self.new_button = push_button(
            translate("Welcome", "New Table"),
            translate("Welcome", "Type a table in"),
            commands.new_table.trigger,
        )
        self.new_button.setMinimumSize(self.open_button.sizeHint() - QSize(2 * MARGIN, 0))
        lines = [
            hint_label(translate("Welcome", "or drop a file here, or paste cells from a sheet")),
            hint_label(
                translate(
                    "Welcome", "CSV · TSV · Excel · ODS · SPSS · Stata · ARFF · saved projects"
                )
            ),
        ]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.open_button, self.new_button, STRETCH)
        self.setLayout(column(buttons, *lines, margin=3 * MARGIN))

    def set_lit(self, lit: bool) -> None:
        self._lit = lit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = self.palette().color(_Role.Highlight if self._lit else _Role.Mid)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 2, Qt.PenStyle.DashLine))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)


class FileLink(QAbstractButton):
    """A file's name over a quieter line about it."""

    def __init__(self, title: str, detail: str) -> None:
        super().__init__()
        self._lines = ((title, _Role.Link), (detail, _Role.PlaceholderText))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(240, 2 * self.fontMetrics().height() + MARGIN)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        line = QRect(40, MARGIN // 2, self.width() - 46, metrics.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.palette().midlight())
                painter.drawRoundedRect(self.rect(), 6, 6)
            icon("table").paint(painter, QRect(MARGIN, (self.height() - 20) // 2, 20, 20))
            for text, role in self._lines:
                painter.setPen(self.palette().color(role))
                elided = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, line.width())
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, elided)
                line.translate(0, metrics.height())


def application_icon() -> QIcon:
    return QIcon(str(resource_path("icons", "app.svg")))


def _title() -> QVBoxLayout:
    logo = QLabel()
    logo.setPixmap(application_icon().pixmap(QSize(56, 56), logo.devicePixelRatio()))
    motto = translate("Welcome", "Turn a table into a decision tree that you can read and check.")
    words = STRETCH, heading("dtree-gui", 1.9), hint_label(motto, wrap=False), STRETCH
    logo.setFixedHeight(64)
    return column(row(logo, column(*words, spacing=0), STRETCH, spacing=MARGIN + 4))


def _list(title: str, links: QVBoxLayout) -> QVBoxLayout:
    return column(heading(title), links, STRETCH)

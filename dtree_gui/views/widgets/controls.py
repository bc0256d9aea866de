"""Small makers of widgets that keep users' text plain and name every control."""

import html
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListView,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.icons import icon
from dtree_gui.views.widgets.theme import AMBER, PRIMARY_BUTTON, styled

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Shortcut = QKeySequence.StandardKey | str
Item = QWidget | QLayout | None
Margin = int | tuple[int, int, int, int]  # all round, or left, top, right and bottom

MARGIN = 10
SPACING = 6
STRETCH = None  # in `row` and `column`: takes up the spare room
LONGEST_UNWRAPPED_TOOLTIP = 60


def tooltip(text: str) -> str:
    """`text` as a tooltip that shows it as typed. Qt would take `a<b and c>d` for markup."""
    if not text:
        return ""
    longest = max(map(len, text.splitlines()))
    wrapping = "pre" if longest <= LONGEST_UNWRAPPED_TOOLTIP else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{html.escape(text)}</p>'


def without_mnemonic(text: str) -> str:
    """Users' text for a button, tab or menu item, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def bare_name(text: str) -> str:
    """A command's text without its ellipsis and its mnemonic, which in Chinese is "(&O)"."""
    return re.sub(r"\(&\w\)|&|…$", "", text)


def describe(widget: Widget, name: str, tip: str) -> Widget:
    """Give a control its accessible name and its tooltip."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip))
    return widget


def is_dark(palette: QPalette) -> bool:
    return palette.color(QPalette.ColorRole.Window).lightness() < 128


def blend(base: QColor, other: QColor, share: float) -> QColor:
    """`base` moved a share of the way to `other`."""
    channels = zip(
        (base.redF(), base.greenF(), base.blueF()),
        (other.redF(), other.greenF(), other.blueF()),
        strict=True,
    )
    return QColor.fromRgbF(*(own + (theirs - own) * share for own, theirs in channels))


def restyled(font: QFont, scale: float = 1, *, bold: bool = False) -> QFont:
    """A copy of a font. At a scale of 1, a widget with it still follows its parent's size."""
    copy = QFont(font)
    copy.setBold(bold)
    if scale != 1:
        copy.setPointSizeF(font.pointSizeF() * scale)
    return copy


def plain_label(text: str = "", *, wrap: bool = False, selectable: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if selectable:
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def hint_label(text: str = "", *, wrap: bool = True) -> QLabel:
    """A quieter label, for explanations."""
    label = plain_label(text, wrap=wrap)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def show_text(label: QLabel, text: str) -> None:
    """Set a label's text, and give up its room while that is empty."""
    label.setText(text)
    label.setVisible(bool(text))


def heading(text: str = "", scale: float = 1.0) -> QLabel:
    """A bold label."""
    label = plain_label(text)
    font = label.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    return label


def placeholder(text: str = "") -> QLabel:
    """What a pane says while it has nothing to show."""
    label = hint_label(text)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    label.setMargin(2 * MARGIN)
    return label


class ElidedLabel(QLabel):
    """One line of plain text that ends in "…" rather than widen its parent."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


class ScrollPage(QScrollArea):
    """A frameless area whose page takes its width. Tab stops on it only if it has a name."""

    def __init__(self, name: str = "", *, sideways: bool = False) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAccessibleName(name)
        if not name:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if not sideways:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def showEvent(self, event: QEvent) -> None:
        if (page := self.widget()) and (layout := page.layout()):
            layout.invalidate()  # Qt drops a resize that comes while the page is being shown


class Callout(QWidget):
    """A tinted ground: amber for a warning, else in the accent colour. It starts hidden."""

    def __init__(self, *, warns: bool = False) -> None:
        super().__init__()
        self._warns = warns
        self.setContentsMargins(*[SPACING + 2] * 4)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        tint, share = (AMBER, 0.2) if self._warns else (palette.highlight().color(), 0.12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(blend(palette.base().color(), tint, share))
            painter.drawRoundedRect(self.rect(), 5, 5)


class _AllCommands(QObject):
    triggered = Signal()


@cache
def all_commands() -> _AllCommands:
    """What signals that an `action` or a `push_button` was used, before that one's own slots."""
    return _AllCommands()


def push_button(text: str, tip: str, clicked: Callable[[], object] | None = None) -> QPushButton:
    """A described button that does not take Enter from its dialog."""
    button = describe(QPushButton(text), bare_name(text), tip)
    button.setAutoDefault(False)
    button.clicked.connect(all_commands().triggered)
    if clicked:
        button.clicked.connect(clicked)
    return button


def primary_button(text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    """The button for a page's next step. Enter presses it while it has the focus."""
    button = styled(push_button(text, tip, clicked), PRIMARY_BUTTON)
    button.setAutoDefault(True)
    return button


def ok_button(dialog: QDialog, text: str, tip: str) -> QPushButton:
    """The button that accepts a dialog, which Enter presses from anywhere in it."""
    button = primary_button(text, tip, dialog.accept)
    button.setDefault(True)
    return button


def close_button(dialog: QDialog) -> QPushButton:
    tip = translate("Controls", "Close this window")
    return push_button(translate("Controls", "Close"), tip, dialog.reject)


def cancel_button(dialog: QDialog) -> QPushButton:
    tip = translate("ReadingDialog", "Leave things as they are")
    return push_button(translate("ReadingDialog", "Cancel"), tip, dialog.reject)


def flat_button(text: str, tip: str) -> QToolButton:
    button = describe(QToolButton(autoRaise=True), bare_name(text), tip)
    button.setText(text)
    return button


def check_box(text: str, tip: str) -> QCheckBox:
    return describe(QCheckBox(text), text, tip)


def combo_box(name: str, tip: str) -> QComboBox:
    """A described drop-down that long items do not widen, and that scrolling past leaves alone."""
    box = describe(QComboBox(), name, tip)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    box.setMaxVisibleItems(20)
    # A scrolling list of even rows: the menu-like default measures every item before it opens.
    box.setStyleSheet("QComboBox { combobox-popup: 0; }")
    if isinstance(items := box.view(), QListView):
        items.setUniformItemSizes(True)
    return ignoring_wheel(box)


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()
        return True


def ignoring_wheel(widget: Widget) -> Widget:
    """Let the wheel scroll the panel round a field instead of changing its value."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget


def action(
    parent: QObject,
    text: str,
    tip: str,
    shortcut: Shortcut | None = None,
    icon_name: str = "",
    *,
    waits: bool = True,
) -> QAction:
    """A command for menus and toolbars. Its tooltip names its shortcut.

    It `waits` for the table's edits to finish, as all but Cancel should.
    """
    command = QAction(text, parent)
    if waits:
        command.triggered.connect(all_commands().triggered)
    command.setIconText(bare_name(text))
    keys = ""
    if shortcut is not None:
        if isinstance(shortcut, str):
            command.setShortcut(QKeySequence(shortcut))
        else:
            command.setShortcuts(shortcut)
        keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    command.setToolTip(tooltip(f"{tip} ({keys})" if keys else tip))
    if icon_name:
        command.setIcon(icon(icon_name))
    return command


def menu(parent: QWidget, title: str) -> QMenu:
    """A menu that shows its items' tooltips."""
    return QMenu(title, parent, toolTipsVisible=True)


def context_menu(parent: QWidget) -> QMenu:
    """A menu that pops up once, and is deleted when it closes."""
    choices = menu(parent, "")
    choices.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return choices


def fill_menu(to: QMenu, *groups: Sequence[QAction | QMenu]) -> None:
    """Add groups of items, with a line between one and the next."""
    to.setToolTipsVisible(True)
    for group in groups:
        if not to.isEmpty():
            to.addSeparator()
        to.addActions([item.menuAction() if isinstance(item, QMenu) else item for item in group])


def tool_button(command: QAction, *, with_text: bool = False) -> QToolButton:
    """A flat button for an action."""
    button = QToolButton()
    button.setDefaultAction(command)
    button.setAutoRaise(True)
    button.setAccessibleName(command.iconText())
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def menu_button(command: QAction) -> QToolButton:
    """A flat button that opens its `menu()`, which starts empty."""
    button = tool_button(command)
    button.setMenu(menu(button, command.text()))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button


def row(
    *items: Item, margin: Margin = 0, spacing: int = SPACING, grows: Item = None
) -> QHBoxLayout:
    """Items side by side. The one that `grows` takes up the spare room."""
    return _filled(QHBoxLayout(), items, margin, spacing, grows)


def column(
    *items: Item, margin: Margin = 0, spacing: int = SPACING, grows: Item = None
) -> QVBoxLayout:
    """Items one above another. The one that `grows` takes up the spare room."""
    return _filled(QVBoxLayout(), items, margin, spacing, grows)


def holding(layout: QLayout) -> QWidget:
    """A widget round a layout, so that its items can be hidden or scrolled together."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def dialog_layout(dialog: QDialog, *items: Item, ok: QPushButton) -> None:
    """Lay a dialog out: the items one above another, over `ok` and Cancel."""
    dialog.setLayout(column(*items, row(STRETCH, ok, cancel_button(dialog)), margin=MARGIN))


def open_once(dialog: QDialog, accepted: Callable[[], object] | None = None) -> None:
    """Open a dialog without waiting for it. It is deleted when it closes."""
    if accepted:
        dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _filled(box: Box, items: Sequence[Item], margin: Margin, spacing: int, grows: Item) -> Box:
    box.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, item is grows)
        else:
            box.addWidget(item, item is grows)
    return box

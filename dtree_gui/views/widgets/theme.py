"""The light and the dark look."""

from typing import TypeVar

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

Widget = TypeVar("Widget", bound=QWidget)

_Role = QPalette.ColorRole

_COLOURS = {  # light, dark
    (_Role.Window,): ("#f5f6f8", "#25282d"),
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#1b1d21"),
    (_Role.AlternateBase,): ("#f8f9fb", "#212429"),
    (_Role.Button,): ("#fbfbfc", "#2a2d33"),
    (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText): ("#1f242c", "#e4e7eb"),
    (_Role.PlaceholderText,): ("#636c78", "#9da5b0"),
    (_Role.Highlight,): ("#2566c9", "#3673d1"),
    (_Role.Accent,): ("#6ea2ef", "#6ea2ef"),
    (_Role.HighlightedText, _Role.BrightText): ("#ffffff", "#ffffff"),
    (_Role.Link, _Role.LinkVisited): ("#1d5bb8", "#86b4f7"),
    (_Role.Light,): ("#ffffff", "#474c55"),
    (_Role.Midlight,): ("#e8ebef", "#32363d"),
    (_Role.Mid,): ("#d3d8df", "#434851"),
    (_Role.Dark,): ("#a4acb7", "#15171a"),
    (_Role.Shadow,): ("#6f7783", "#0b0c0e"),
}
_DISABLED_COLOURS = {
    (_Role.WindowText, _Role.Text, _Role.ButtonText): ("#a2a9b3", "#6b727c"),
    (_Role.Base, _Role.Button): ("#f2f3f5", "#25282d"),
}

AMBER = QColor("#f0a818")  # of warnings, in both themes

FLAT_HEADER = """
QHeaderView { background: palette(window); }
QHeaderView::section {
    padding: 4px 8px; border: none; background: palette(window); color: palette(window-text);
}
QHeaderView::section:horizontal {
    border-right: 1px solid palette(midlight); border-bottom: 1px solid palette(mid);
}
QHeaderView::section:vertical { padding: 0 8px; color: palette(placeholder-text); }
"""
ROOMY_CELLS = """
QTableView::item { padding: 0 5px; }
QTableCornerButton::section { border: none; background: palette(window); }
"""
FLAT_TOOLBAR = """
QToolBar { border: none; border-bottom: 1px solid palette(mid); padding: 3px 6px; spacing: 4px; }
QToolBar::separator { background: palette(mid); width: 1px; margin: 5px 4px; }
"""
PRIMARY_BUTTON = """
QPushButton {
    padding: 6px 18px; border: 2px solid palette(highlight); border-radius: 5px; font-weight: bold;
    background: palette(highlight); color: palette(highlighted-text);
}
QPushButton:hover, QPushButton:focus { border-color: palette(accent); }
QPushButton:pressed { background: palette(accent); }
QPushButton:disabled { border-color: palette(mid); background: palette(mid); }
"""
SLIM_PROGRESS = """
QProgressBar { border: none; border-radius: 3px; max-height: 6px; background: palette(mid); }
QProgressBar::chunk { border-radius: 3px; background: palette(highlight); }
"""


def styled(widget: Widget, sheet: str) -> Widget:
    """Give a widget one of the sheets above. Never a container: sheets stop palettes spreading."""
    widget.setStyleSheet(sheet)
    return widget


def apply_theme(*, dark: bool) -> None:
    """Recolour the whole program."""
    palette = QPalette()
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for roles, colours in _DISABLED_COLOURS.items():
        for role in roles:
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours[dark]))
    # A sheet holds its widget to the palette that it was set under.
    sheets = [(w, sheet) for w in QApplication.allWidgets() if (sheet := w.styleSheet())]
    for widget, _ in sheets:
        widget.setStyleSheet("")
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # Fusion outlines these in a darker shade of the window, which a dark window hides.
    for kind, fill in (
        ("QCheckBox", _Role.Light),
        ("QMenu", _Role.Midlight if dark else _Role.Light),
    ):
        palette.setColor(_Role.Base, palette.color(fill))
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]  # the stub says bytes
    for widget, sheet in sheets:
        widget.setStyleSheet(sheet)

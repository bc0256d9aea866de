"""Qt's item roles as plain numbers. An enum is slow to look up, and a repaint asks thousands."""

from PySide6.QtCore import Qt

TEXT = int(Qt.ItemDataRole.DisplayRole)
SPOKEN = int(Qt.ItemDataRole.AccessibleTextRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
FOREGROUND = int(Qt.ItemDataRole.ForegroundRole)
BACKGROUND = int(Qt.ItemDataRole.BackgroundRole)
FONT = int(Qt.ItemDataRole.FontRole)
EDIT = int(Qt.ItemDataRole.EditRole)

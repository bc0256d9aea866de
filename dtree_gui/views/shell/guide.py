"""The built-in guide."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import METHODS, Method, method_name
from dtree_gui.views.widgets.page_dialog import paragraph, section, table


def guide_html(commands: Iterable[QAction]) -> str:
    """The guide, ending in the shortcuts of `commands`."""
    native = QKeySequence.SequenceFormat.NativeText
    keys = [(c.shortcut().toString(native), c.iconText()) for c in commands if c.shortcuts()]
    parts = [
        *(section(title) + paragraph(text) for title, text in _first_steps()),
        section(translate("Guide", "The methods")),
        table((method_name(method), str(METHODS[method].purpose)) for method in Method),
        *(section(title) + paragraph(text) for title, text in _further_steps()),
        section(translate("Guide", "Shortcuts")),
        table(keys),
    ]
    return "".join(parts)


def _first_steps() -> list[tuple[str, str]]:
    return [
        (
            translate("Guide", "From a table to a tree"),
            translate(
                "Guide",
                "Open a table with one example in each row, and click Build. The tree learns to "
                "predict one column, the label, from the others. The bar under the table says how "
                "the file was read; if it looks wrong, click Change there.",
            ),
        ),
        (
            translate("Guide", "Label and types"),
            translate(
                "Guide",
                "The label starts as the last column. A discrete column holds categories, a "
                "continuous one holds numbers to cut at a threshold, and an ignored one is left "
                "out. Click a column's type to change it; select several with Ctrl or Shift to "
                "change them together. Rows with no label are left out.",
            ),
        ),
    ]


def _further_steps() -> list[tuple[str, str]]:
    return [
        (
            translate("Guide", "Reading the tree"),
            translate(
                "Guide",
                "Start at the top and follow the branch that fits your row. A leaf shows its class "
                "and how many of its training rows have that class. Drag to move, turn the wheel "
                "to zoom, and click a +N badge to unfold. Select a node to see its rows in the "
                "table and its arithmetic in the Node tab; select a row to light its path.",
            ),
        ),
        (
            translate("Guide", "Checking homework"),
            translate(
                "Guide",
                "In the Node tab, click a feature for its arithmetic, and Next to replay the "
                "growth one split at a time. The Tree menu exports every step as a worked "
                "solution. For an exercise on pruning, choose its validation file under Validate "
                "on: the Node tab then counts the rows that each tree gets right.",
            ),
        ),
        (
            translate("Guide", "How good is it?"),
            translate(
                "Guide",
                "The Evaluation tab scores the method on rows that the tree did not learn from. "
                "Trust that figure, not the training accuracy. If the two are far apart, the tree "
                "has learnt noise: prune it, or try Compact.",
            ),
        ),
        (
            translate("Guide", "Changing the tree"),
            translate(
                "Guide",
                "Right-click a node to split it on another feature, prune it or grow it further. "
                "Undo takes any of these back, and also a Build that replaced them.",
            ),
        ),
        (
            translate("Guide", "Predicting"),
            translate(
                "Guide",
                "Predict shows the class and the path as you enter values, and any value may stay "
                "unknown. The Tree menu also predicts every row of a file.",
            ),
        ),
        (
            translate("Guide", "Saving and exporting"),
            translate(
                "Guide",
                "Save keeps the table, your choices and the tree in one .dtree project. Export "
                "Model writes the tree without any rows, to hand on. Export also writes pictures, "
                "a report, rules and code.",
            ),
        ),
    ]

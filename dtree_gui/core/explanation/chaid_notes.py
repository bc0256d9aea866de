"""What to know of a whole CHAID tree: whether its limits stopped it, and how it took its label."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import PRESETS, Method, Settings
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

_SHARE_STOPPED = 0.2  # of the rows; nearly every tree has some small leaf
_SMALLER_BRANCHES = (25, 10, 5, 2, 1)
_SHARE_IN_A_BRANCH = 0.05


def smaller_limits(tree: Tree) -> Settings | None:
    """Settings with limits that suit the table's size, if CHAID's usual ones stopped the tree."""
    settings, usual = tree.settings, PRESETS[Method.CHAID]
    limits = [(each.least_rows, each.least_rows_to_split) for each in (settings, usual)]
    if not settings.is_chaid or limits[0] != limits[1]:
        return None
    stopped = np.isin(tree.nodes.stop, (Stop.MIN_ROWS, Stop.TOO_FEW_TO_SPLIT))
    stopped &= tree.node_depth != settings.max_depth
    if (tree.rows * stopped)[tree.live].sum() < _SHARE_STOPPED * tree.rows[ROOT]:
        return None
    least = next(n for n in _SMALLER_BRANCHES if n <= max(_SHARE_IN_A_BRANCH * tree.rows[ROOT], 1))
    return replace(settings, least_rows=least, least_rows_to_split=2 * least)


def chaid_notes(fit: Fit) -> list[str]:
    """That the limits stopped the tree, and that an ordered label lost its order, if so."""
    settings, notes = fit.tree.settings, []
    if smaller := smaller_limits(fit.tree):
        text = translate(
            "Chaid",
            "CHAID's limits stopped this tree: a node needs {to_split} to be split, and each "
            "branch {branch}. Try {fewer} and {fewest}.",
        )
        to_split, branch = map(rows_text, (settings.least_rows_to_split, settings.least_rows))
        offered = {"fewer": smaller.least_rows_to_split, "fewest": smaller.least_rows}
        notes.append(text.format(to_split=to_split, branch=branch, **offered))
    if settings.is_chaid and fit.recipe and _has_ordered_label(fit.recipe.choices):
        text = translate(
            "Chaid",
            "The label is tested as classes with no order. SPSS tests an ordinal label in another "
            "way, so its tree may differ.",
        )
        notes.append(text)
    return notes


def _has_ordered_label(choices: Choices) -> bool:
    label = choices.label
    is_ordered = bool(choices.orders.get(label)) or choices.types[label] is ColumnType.ORDERED
    return is_ordered and not choices.regression

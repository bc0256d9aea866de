"""The tree as indented text."""

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line

_INDENT = "|   "
_MAX_INDENTS = 40  # deeper lines give their depth as a number


def tree_text(tree: Tree, progress: Progress = no_progress) -> str:
    """A line per branch; a leaf adds its class and how many of its training rows have it."""
    if tree.is_leaf[ROOT]:
        return one_line(leaf_text(tree, ROOT)) + "\n"
    lines: list[str] = []
    asked: dict[int, str] = {}
    for node in tree.preorder():
        progress(len(lines) / len(tree.live))
        if node != ROOT:
            outcome = f": {leaf_text(tree, node)}" if tree.is_leaf[node] else ""
            lines.append(_indent(int(tree.node_depth[node])) + one_line(asked.pop(node) + outcome))
        if not tree.is_leaf[node]:
            feature = tree.feature(node)
            texts = [condition_text(feature, test) for test in branch_conditions(tree, node)]
            asked.update(zip(tree.children(node), texts, strict=True))
    return "\n".join(lines) + "\n"


def leaf_text(tree: Tree, node: int) -> str:
    """A leaf as text, such as 'yes (5/6)'."""
    value = tree.values[node]
    if value.rows:
        return f"{value.text} ({value.support})"
    return translate("TreeText", "{name} (no rows: the parent's majority)").format(name=value.text)


def _indent(depth: int) -> str:
    if depth <= _MAX_INDENTS:
        return _INDENT * (depth - 1)
    return f"{_INDENT * _MAX_INDENTS}[{depth}] "

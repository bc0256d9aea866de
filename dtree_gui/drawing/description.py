"""A node in words, with all that its box has no room for. For tooltips and screen readers."""

from dtree_gui.core.base.words import leaves_text, rows_text, share_text, translate
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.core.tree.values import NodeValue
from dtree_gui.drawing.cards import Role, feature_name
from dtree_gui.drawing.layout import Layout

_MOST_CLASSES = 8
_MOST_VALUES = 300  # about as many as a screen holds


def node_description(layout: Layout, node: int) -> str:
    """The branch that leads to a shown node, what the node does, and its rows by class."""
    tree, row = layout.tree, layout.row_of[node]
    lines = [] if node == ROOT else [branch_description(tree, node, _MOST_VALUES)]
    lines += [_purpose(tree, node, Role(int(layout.roles[row]))), *_parts(tree.values[node])]
    if layout.folded[row]:
        folded = translate("Drawing", "Folded, with {leaves} below")
        lines.append(folded.format(leaves=leaves_text(int(tree.leaves_below[node]))))
    if tree.edited[node]:
        lines.append(translate("Drawing", "Edited by hand"))
    return "\n".join(lines)


def branch_description(tree: Tree, node: int, most_values: int) -> str:
    """The condition on the edge into a node, with its feature's name."""
    asked = branch_conditions(tree, int(tree.nodes.parent[node]))[tree.branch(node)]
    return condition_text(tree.schema.features[asked.feature], asked, most_values)


def _purpose(tree: Tree, node: int, role: Role) -> str:
    rows, name = rows_text(float(tree.rows[node])), tree.values[node].text
    if role is Role.SPLIT:
        name = feature_name(tree, node)
    sentences = {
        Role.SPLIT: translate("Drawing", "Splits {rows} on {name}"),
        Role.PENDING: translate("Drawing", "{rows}, not split yet"),
        Role.LEAF: translate("Drawing", "Predicts {name}, from {rows}"),
        Role.EMPTY: translate(
            "Drawing", "No row came here. Predicts {name}, its parent’s majority"
        ),
    }
    return sentences[role].format(rows=rows, name=name)


def _parts(value: NodeValue) -> list[str]:
    present = sorted((part for part in value.parts if part.rows), key=lambda part: -part.rows)
    most = len(present) if len(present) <= _MOST_CLASSES + 1 else _MOST_CLASSES
    lines = [f"   {part.name}: {share_text(part.rows, value.rows)}" for part in present[:most]]
    if most < len(present):
        more = translate("Drawing", "and {count} more classes")
        lines.append("   " + more.format(count=len(present) - most))
    return lines

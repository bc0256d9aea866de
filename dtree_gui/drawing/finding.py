"""Nodes for the keyboard and the pointer: found by name or by stepping, and put in words."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.words import leaves_text, rows_text, share_text, translate
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.core.tree.values import NodeValue
from dtree_gui.drawing.cards import Role
from dtree_gui.drawing.layout import Layout

_MAX_CLASSES = 8
_MAX_VALUES = 300  # about as many as a screen holds


def search(tree: Tree, query: str) -> Ints:
    """The splits on a feature, and the leaves of a class, whose name holds `query`, top first.

    A name typed in full finds only itself, so the class "A" is not lost among the features.
    """
    wanted = _plain(query)
    if not wanted:
        return tree.live[:0]
    features = tree.schema.features
    _, examples, said = np.unique(tree.values.predictions, return_index=True, return_inverse=True)
    texts = [tree.values[node].text for node in examples.tolist()]
    hits = _matching([*(feature.name for feature in features), *texts], wanted)
    names = np.where(tree.is_leaf, len(features) + said, tree.nodes.feature)
    return tree.live[hits[names[tree.live]]]


def neighbour(layout: Layout, node: int, across: int, along: int) -> int:
    """The node one step across its level, or up (-1) or down (1) its branch; itself at an end."""
    row = int(layout.row_of[node])
    if along < 0:
        return int(layout.nodes[layout.parents[row]])
    if along > 0:
        children = layout.tree.children(node)
        return children[(len(children) - 1) // 2] if children else node
    level = layout.nodes[(layout.levels == layout.levels[row]) & ~layout.faint].tolist()
    beside = level.index(node) + across
    return int(level[beside]) if 0 <= beside < len(level) else node


def _matching(names: Sequence[str], wanted: str) -> Bools:
    plain = [_plain(name) for name in names]
    exact = wanted in plain
    return np.array([name == wanted if exact else wanted in name for name in plain])


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def node_description(layout: Layout, node: int) -> str:
    """The branch that leads to a shown node, what the node does, and its rows by class."""
    tree, row = layout.tree, layout.row_of[node]
    lines = [] if node == ROOT else [branch_description(tree, node, _MAX_VALUES)]
    lines += [_purpose(tree, node, Role(int(layout.roles[row]))), *_parts(tree.values[node])]
    lines += filter(None, [tree.values[node].spread])
    if layout.roles[row] == Role.SPLIT and (feature := tree.feature(node)).codebook.description:
        lines.append(f"{feature.name}: {feature.codebook.description}")
    if layout.folded[row]:
        folded = translate("Drawing", "Folded, with {leaves} below")
        lines.append(folded.format(leaves=leaves_text(int(tree.leaves_below[node]))))
    if tree.edited[node]:
        lines.append(translate("Drawing", "Edited by hand"))
    return "\n".join(lines)


def branch_description(tree: Tree, node: int, max_values: int) -> str:
    """The condition on the edge into a node, with its feature's name."""
    asked = branch_conditions(tree, int(tree.nodes.parent[node]))[tree.branch(node)]
    return condition_text(tree.schema.features[asked.feature], asked, max_values)


def _purpose(tree: Tree, node: int, role: Role) -> str:
    rows, name = rows_text(float(tree.rows[node])), tree.values[node].text
    if role is Role.SPLIT:
        name = tree.feature(node).name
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
    most = len(present) if len(present) <= _MAX_CLASSES + 1 else _MAX_CLASSES
    lines = [f"   {part.name}: {share_text(part.rows, value.rows)}" for part in present[:most]]
    if most < len(present):
        more = translate("Drawing", "and {count} more classes")
        lines.append("   " + more.format(count=len(present) - most))
    return lines

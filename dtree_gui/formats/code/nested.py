"""The tree as the nested dict that tutorials print."""

import json
from typing import TypeAlias

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import Condition, as_values, branch_conditions
from dtree_gui.core.tree.tree import ROOT, Tree

# Each level nests two dicts, and Python's JSON parser reads under 1,000.
MAX_LEVELS = 400

Nested: TypeAlias = "str | float | dict[str, dict[str, Nested]]"


def nested_dict(tree: Tree, progress: Progress = no_progress) -> Nested:
    """`{feature: {branch: subtree}}`, where a leaf is its prediction. Keys are never translated."""
    built: dict[int, Nested] = {}
    for node in reporting(tree.live[::-1].tolist(), progress, every=1):
        if tree.is_leaf[node]:
            built[node] = tree.values[node].prediction
            continue
        feature = tree.feature(node)
        subtrees = map(built.pop, tree.children(node))
        built[node] = {feature.name: dict(zip(_keys(tree, node, feature), subtrees, strict=True))}
    return built[ROOT]


def nested_json(tree: Tree, progress: Progress = no_progress) -> str:
    """The nested dict as JSON, unless it is too deep to be loaded again."""
    if tree.depth > MAX_LEVELS:
        message = translate(
            "Export",
            "The tree is {depth:,} levels deep, and a nested dict can be read to {limit} levels. "
            "Export it as rules, Python, SQL or PMML instead.",
        )
        raise LimitError(message.format(depth=tree.depth, limit=MAX_LEVELS))
    nested = nested_dict(tree, part(progress, 0, 0.5))
    pieces = []
    for piece in json.JSONEncoder(ensure_ascii=False, indent=2).iterencode(nested):
        progress(0.5)
        pieces.append(piece)
    return "".join(pieces) + "\n"


def _keys(tree: Tree, node: int, feature: Feature) -> list[str]:
    conditions = [as_values(feature, condition) for condition in branch_conditions(tree, node)]
    keys = [_key(feature, condition, quoted=False) for condition in conditions]
    if len(set(keys)) < len(keys):  # the value "a, b" against the group of a and b
        keys = [_key(feature, condition, quoted=True) for condition in conditions]
    return keys


def _key(feature: Feature, condition: Condition, *, quoted: bool) -> str:
    if not condition.takes_known:
        return "missing"
    if condition.values is not None:
        values = [feature.values[value] for value in condition.values]
        key = json.dumps(values, ensure_ascii=False) if quoted else ", ".join(values)
    else:
        ends = (operator + feature.text(end) for operator, end in condition.comparisons)
        key = " and ".join(ends) or "not missing"
    return f"{key} or missing" if condition.takes_missing else key

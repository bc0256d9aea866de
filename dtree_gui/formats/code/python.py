"""The tree as a Python module that needs only the standard library."""

import math

from dtree_gui.core.cells import folded, value_key
from dtree_gui.core.progress import Progress, no_progress
from dtree_gui.core.schema import Feature
from dtree_gui.core.thresholds import number_text
from dtree_gui.core.tree import Tree
from dtree_gui.formats.branch_tests import BranchTest
from dtree_gui.formats.code.python_reading import READING_CODE
from dtree_gui.formats.code.spellings import codes_as_numbers, missing_numbers, truth_values
from dtree_gui.formats.code.steps import shallow_steps

_INDENT = "    "
_OPENING = '''\
"""A decision tree, written by dtree-gui. It needs only the standard library."""

import math
import numbers
import re
import unicodedata


def predict(row: dict) -> str:
    """The class of one row: a dict by column name, with None for a missing value."""
    x = _read(row)
'''


def python_text(tree: Tree, progress: Progress = no_progress) -> str:
    """`predict(row)` as plain ifs, then the code that reads cells as the reader does."""
    features, lines = tree.schema.features, []
    for step in shallow_steps(tree, progress):
        indent = _INDENT * (step.depth + 1)
        if step.test:
            lines.append(f"{indent}if {_condition(features[step.test.feature], step.test)}:")
            indent += _INDENT
        if tree.is_leaf[step.node]:
            lines.append(f"{indent}return {tree.class_name(step.node)!r}")
    lines += ["", "", "# The columns that the tree tests.", "_COLUMNS = {"]
    for index in tree.used_features:
        lines.append(f"{_INDENT}{features[index].name!r}: {{")
        lines += [f"{_INDENT * 2}{k!r}: {v!r}," for k, v in _description(features[index]).items()]
        lines.append(f"{_INDENT}}},")
    return _OPENING + "\n".join(lines) + "\n}\n" + READING_CODE


def _condition(feature: Feature, test: BranchTest) -> str:
    cell = f"x[{feature.name!r}]"
    if test.values:
        listed: list[str | None] = [feature.values[value] for value in sorted(test.values)]
        if test.takes_missing != test.all_but:
            listed.append(None)
        if len(listed) == 1:
            return f"{cell} {'!=' if test.all_but else '=='} {listed[0]!r}"
        return f"{cell} {'not in' if test.all_but else 'in'} {{{', '.join(map(repr, listed))}}}"
    if test.up_to < math.inf:
        comparison = f"{cell} <= {number_text(test.up_to)}"
    elif test.above > -math.inf:
        comparison = f"{cell} > {number_text(test.above)}"
    else:
        return f"{cell} is None" if test.takes_missing else f"{cell} is not None"
    if test.takes_missing:
        return f"{cell} is None or {comparison}"
    return f"{cell} is not None and {comparison}"


def _description(feature: Feature) -> dict[str, object]:
    rules = feature.rules
    marks = sorted({"", *map(folded, rules.missing_marks)})
    description: dict[str, object] = {
        "missing": [*marks, *missing_numbers(feature)],
        "decimal mark": rules.decimal_mark,
    }
    if not feature.continuous:
        description["any case"] = rules.merge_case
        values = {value_key(value, rules): value for value in feature.values}
        codes = {key: feature.values[code] for key, code in codes_as_numbers(feature).items()}
        description["values"] = values | codes
    if truths := truth_values(feature):
        description["booleans"] = {truth: feature.values[code] for truth, code in truths.items()}
    return description

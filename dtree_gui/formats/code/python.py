"""The tree as a Python module that needs only the standard library."""

import textwrap
from collections.abc import Iterable, Iterator

from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.table.cells import folded, typed_number, value_key
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.branch_tests import BranchTest
from dtree_gui.core.tree.tree import SplitKind, Tree
from dtree_gui.formats.code import python_reading as reading
from dtree_gui.formats.code.nesting import shallow_steps
from dtree_gui.formats.code.spellings import codes_as_numbers, missing_numbers, truth_values

_Key = float | str  # a discrete value as the module compares it

_INDENT = "    "
_LINE_LENGTH = 100
_SUMMARY = '"""A decision tree, written by dtree-gui. It needs only the standard library."""'
_SIGNATURE = '''\
def predict(row: dict) -> str:
    """The class of one row: a dict by column name, with None for a missing value."""'''
_READERS = {
    "_category": [reading.CATEGORY],
    "_code": [reading.CODE, reading.CATEGORY, reading.NUMBER],
    "_number": [reading.NUMBER],
}


def python_text(tree: Tree, progress: Progress = no_progress) -> str:
    """`predict(row)` as plain ifs, then as much of the reader as its columns need."""
    routing_missing = _features_routing_missing(tree)
    columns = {
        index: _Column(tree.schema.features[index], index in routing_missing)
        for index in tree.used_features
    }
    tests = list(_tests(tree, columns, progress))
    if not columns:
        return "\n".join([_SUMMARY, "", "", _SIGNATURE, *tests, ""])

    mark_sets = dict.fromkeys(column.marks for column in columns.values() if column.marks)
    mark_names = {
        marks: f"_MISSING_{number}" if len(mark_sets) > 1 else "_MISSING"
        for number, marks in enumerate(mark_sets, 1)
    }
    cells = [_INDENT * 2 + column.entry(mark_names) for column in columns.values()]
    predict = [_SIGNATURE, f"{_INDENT}x = {{", *cells, f"{_INDENT}}}", *tests]
    readers = dict.fromkeys(code for c in columns.values() for code in _READERS[c.reader])
    modules = ["math", "numbers"] if reading.NUMBER in readers else []
    imports = [f"import {module}" for module in (*modules, "re", "unicodedata")]
    parts = [
        "\n".join([_SUMMARY, "", *imports]),
        "\n".join(predict),
        "\n".join(_set_statement(name, marks) for marks, name in mark_names.items()),
        "# The rest reads cells as dtree-gui does.",
        *readers,
        reading.CELLS,
    ]
    return "\n\n\n".join(part.strip() for part in parts if part) + "\n"


class _Column:
    """How the module reads one feature, and tests it."""

    def __init__(self, feature: Feature, routes_missing: bool) -> None:
        self._feature = feature
        self._keys: list[list[_Key]] = [[value_key(v, feature.rules)] for v in feature.values]
        for number, value in codes_as_numbers(feature).items():
            self._keys[value].append(number)
        self.marks = self._marks_that_matter(routes_missing)
        compared = (*self.marks, *(key for keys in self._keys for key in keys))
        has_numbers = any(isinstance(key, float) for key in compared)
        self.reader = "_number" if feature.is_numeric else "_code" if has_numbers else "_category"

    def _marks_that_matter(self, routes_missing: bool) -> tuple[_Key, ...]:
        """Any other mark is stray text or a new value, and goes the same way unasked."""
        feature, rules = self._feature, self._feature.rules
        words = sorted(set(map(folded, rules.missing_marks)) - {""})
        if feature.is_numeric:
            words = [word for word in words if typed_number(word, rules) is not None]
        elif not routes_missing:
            taken = {key for keys in self._keys for key in keys}
            words = [word for word in words if value_key(word, rules) in taken]
        return (*words, *missing_numbers(feature))

    def entry(self, mark_names: dict[tuple[_Key, ...], str]) -> str:
        """Its line in the dict of cells."""
        feature, rules = self._feature, self._feature.rules
        arguments = ["row", repr(feature.name)]
        has_letters = any(value.lower() != value.upper() for value in feature.values)
        if rules.merge_case and has_letters:
            arguments.append("any_case=True")
        if rules.decimal_mark == "," and self.reader != "_category":
            arguments.append("marks=',.'" if feature.is_numeric else "marks=','")
        if self.marks:
            arguments.append(f"missing={mark_names[self.marks]}")
        if truths := truth_values(feature):
            false, true = (self._keys[truths[truth]][0] for truth in (False, True))
            arguments.append(f"false_true={(false, true)!r}")
        return f"{feature.name!r}: {self.reader}({', '.join(arguments)}),"

    def passes(self, test: BranchTest) -> str:
        cell = f"x[{self._feature.name!r}]"
        if test.values:
            listed = [_literal(key) for value in sorted(test.values) for key in self._keys[value]]
            if test.takes_missing != test.all_but:
                listed.append("None")
            if len(listed) == 1:
                return f"{cell} {'!=' if test.all_but else '=='} {listed[0]}"
            return f"{cell} {'not in' if test.all_but else 'in'} {{{', '.join(listed)}}}"
        if not test.comparison:
            return f"{cell} is None" if test.takes_missing else f"{cell} is not None"
        operator, threshold = test.comparison
        guard = "is None or" if test.takes_missing else "is not None and"
        return f"{cell} {guard} {cell} {operator} {number_text(threshold)}"


def _tests(tree: Tree, columns: dict[int, _Column], progress: Progress) -> Iterator[str]:
    for step in shallow_steps(tree, progress):
        indent = _INDENT * (step.depth + 1)
        if step.test:
            yield f"{indent}if {columns[step.test.feature].passes(step.test)}:"
            indent += _INDENT
        if tree.is_leaf[step.node]:
            yield f"{indent}return {tree.values[step.node].prediction!r}"


def _features_routing_missing(tree: Tree) -> set[int]:
    """Those of which some split sends a missing value one way and a new one another."""
    nodes, splits = tree.nodes, tree.live[~tree.is_leaf[tree.live]]
    learnt = nodes.missing_branch[splits]
    differs = (learnt >= 0) & (learnt != nodes.heaviest_branch[splits])
    return set(nodes.feature[splits[differs | (nodes.kind[splits] == SplitKind.KNOWN)]].tolist())


def _literal(key: _Key) -> str:
    return repr(key) if isinstance(key, str) else number_text(key)


def _set_statement(name: str, keys: Iterable[_Key]) -> str:
    # A literal never holds a raw NUL, so NULs can stand for the spaces where no line may break.
    items = ", ".join(_literal(key).replace(" ", "\0") for key in keys)
    wrapper = textwrap.TextWrapper(
        _LINE_LENGTH, subsequent_indent=_INDENT, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(f"{name} = {{{items}}}").replace("\0", " ")

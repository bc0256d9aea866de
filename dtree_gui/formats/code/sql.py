"""The tree as one SQL CASE expression, whether the database holds a column as numbers or text."""

import math
from collections import Counter
from collections.abc import Iterable

from dtree_gui.core.errors import OutputError
from dtree_gui.core.progress import Progress, no_progress
from dtree_gui.core.schema import Feature
from dtree_gui.core.thresholds import number_text
from dtree_gui.core.tree import ROOT, Tree
from dtree_gui.core.words import translate
from dtree_gui.formats.branch_tests import BranchTest
from dtree_gui.formats.code.spellings import Spellings, missing_numbers
from dtree_gui.formats.code.steps import shallow_steps

_INDENT = "  "
_DIGITS = ".0123456789"
_DRESSING = ",''%()$€£¥￥₹₩₽元円"  # the apostrophe is doubled for SQL
_MOST_DECIMAL_CHARACTERS = 15


def sql_text(tree: Tree, progress: Progress = no_progress) -> str:
    """Standard SQL, with no comment or semicolon, to be put into a SELECT."""
    if tree.is_leaf[ROOT]:
        return f"CASE WHEN 1 = 1 THEN {_string(tree.class_name(ROOT))} END\n"
    _refuse_names_alike(tree)
    features = {index: tree.schema.features[index] for index in tree.used_features}
    columns = {
        index: _Numbers(feature) if feature.continuous else _Categories(feature)
        for index, feature in features.items()
    }
    lines = ["CASE"]
    numeric = (column for column in columns.values() if isinstance(column, _Numbers))
    lines += [f"{_INDENT}WHEN {column.is_dressed} THEN NULL" for column in numeric]
    for step in shallow_steps(tree, progress):
        indent = _INDENT * (step.depth + 1)
        outcome = _string(tree.class_name(step.node)) if tree.is_leaf[step.node] else "CASE"
        if step.test:
            lines.append(
                f"{indent}WHEN {columns[step.test.feature].passes(step.test)} THEN {outcome}"
            )
        else:
            lines += [f"{indent}ELSE {outcome}", f"{_INDENT * step.depth}END"]
    return "\n".join(lines) + "\n"


class _Categories:
    """A discrete column, compared as text."""

    def __init__(self, feature: Feature) -> None:
        self._name = _name(feature.name)
        self._spellings = Spellings(feature)
        self._text = f"TRIM(CAST({self._name} AS VARCHAR))"

    def passes(self, test: BranchTest) -> str:
        marks = _strings(self._spellings.missing)
        missing = f"COALESCE({self._text}, '') IN {marks}"
        known = f"{self._text} NOT IN {marks}"
        if not test.values:
            return missing if test.takes_missing else known
        text = f"LOWER({self._text})" if self._spellings.lower_case else self._text
        listed = _strings(self._spellings.of(test.values))
        if not test.all_but:
            return (
                f"{text} IN {listed} OR {missing}" if test.takes_missing else f"{text} IN {listed}"
            )
        other = f"{text} NOT IN {listed}"
        return f"{other} OR {self._name} IS NULL" if test.takes_missing else f"{other} AND {known}"


class _Numbers:
    """A continuous column. A bare cast would read `?` as 0 or fail, and put NaN above all."""

    def __init__(self, feature: Feature) -> None:
        source = _name(feature.name)
        text = f"CAST({source} AS VARCHAR)"
        if feature.rules.decimal_mark == ",":
            source = text = f"REPLACE({text}, ',', '.')"
        # Take away the last digits, the sign and the first digits: at most an exponent's e is left.
        rest = f"LTRIM(LTRIM(RTRIM({text}, ' {_DIGITS}'), ' +-'), '{_DIGITS}')"
        is_plain = f"LOWER({rest}) IN ('', 'e', 'e+', 'e-')"
        has_digit = f"LTRIM({text}, ' +-.eE') <> ''"
        self._number = (
            f"CASE WHEN {is_plain} AND {has_digit} THEN CAST({source} AS DOUBLE PRECISION) END"
        )
        for mark in missing_numbers(feature):
            self._number = f"NULLIF({self._number}, {_number(mark)})"

        # $1,200 or 12% as text is a number that SQL cannot read: no answer beats a wrong one.
        self.is_dressed = (
            f"LTRIM(TRIM({text}), '+-{_DIGITS}') <> ''"
            f" AND LTRIM({text}, ' +-{_DIGITS}{_DRESSING}') = '' OR {text} LIKE '%_._%.%'"
        )

    def passes(self, test: BranchTest) -> str:
        if test.up_to < math.inf:
            comparison = f"({self._number}) <= {_number(test.up_to)}"
        elif test.above > -math.inf:
            comparison = f"({self._number}) > {_number(test.above)}"
        else:
            return f"({self._number}) IS {'NULL' if test.takes_missing else 'NOT NULL'}"
        return f"COALESCE({comparison}, 1 = 1)" if test.takes_missing else comparison


def _refuse_names_alike(tree: Tree) -> None:
    names = [column.name for column in (*tree.schema.features, tree.schema.label)]
    counts = Counter(name.lower() for name in names)
    for name in (names[index] for index in tree.used_features):
        if counts[name.lower()] > 1:
            message = translate(
                "Export",
                "“{name}” differs from another column's name only in case, "
                "and databases would confuse them. Rename one and build again.",
            )
            raise OutputError(message.format(name=name))


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _strings(texts: Iterable[str]) -> str:
    return f"({', '.join(map(_string, texts))})"


def _number(number: float) -> str:
    """A long literal gets an exponent, or it would be read as a decimal and rounded twice."""
    text = number_text(number)
    return text if len(text) <= _MOST_DECIMAL_CHARACTERS or "e" in text else f"{text}e0"

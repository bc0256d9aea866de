"""The tree as one SQL CASE expression, with no comment or semicolon, to be put into a SELECT."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import value_key
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.branch_tests import BranchTest
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.code.nesting import shallow_steps
from dtree_gui.formats.code.spellings import Spellings, missing_numbers, truth_values

_DIGITS = ".0123456789"
# The apostrophe is doubled for SQL.
_DRESSING = ",''%()€£¥₹₩₽₺₪₫฿元円−’￥￡％，．－０１２３４５６７８９"
_MOST_DECIMAL_CHARACTERS = 15
_INDENT = "  "


class TypedColumn:
    """Numbers are numbers, text is spelt as in training, and a missing value is NULL."""

    def __init__(self, feature: Feature) -> None:
        keys = [value_key(value, feature.rules) for value in feature.values]
        numbers = [key for key in keys if isinstance(key, float)]
        self._cell = _name(feature.name)
        if len(numbers) == len(keys):
            self._cell = _without_marks(self._cell, feature)
            self._literals = [[_number(number)] for number in numbers]
        else:
            self._literals = [list(map(string, texts)) for texts in _trained_spellings(feature)]

    def passes(self, test: BranchTest) -> str:
        cell = self._cell
        if test.values:
            listed = [literal for value in sorted(test.values) for literal in self._literals[value]]
            known = _among(cell, listed, all_but=test.all_but)
        elif test.comparison:
            known = _compared(cell, *test.comparison)
        else:
            return _null_test(cell, test)
        return f"{known} OR {cell} IS NULL" if test.takes_missing else known


class AnyCategories:
    """A discrete column, compared as text."""

    def __init__(self, feature: Feature) -> None:
        self._name = _name(feature.name)
        self._spellings = Spellings(feature)
        self._text = f"TRIM(CAST({self._name} AS VARCHAR))"

    def passes(self, test: BranchTest) -> str:
        marks = list(map(string, self._spellings.missing))
        missing = _among(f"COALESCE({self._text}, '')", marks)
        known = _among(self._text, marks, all_but=True)
        if not test.values:
            return missing if test.takes_missing else known
        text = f"LOWER({self._text})" if self._spellings.lower_case else self._text
        listed = list(map(string, self._spellings.of(test.values)))
        among = _among(text, listed, all_but=test.all_but)
        if not test.all_but:
            return f"{among} OR {missing}" if test.takes_missing else among
        return f"{among} OR {self._name} IS NULL" if test.takes_missing else f"{among} AND {known}"


class AnyNumbers:
    """A continuous column. A bare cast would read `?` as 0 or fail, and put NaN above all."""

    def __init__(self, feature: Feature) -> None:
        source = _name(feature.name)
        text = f"CAST({source} AS VARCHAR)"
        if feature.rules.decimal_mark == ",":
            source = text = f"REPLACE({text}, ',', '.')"
        # Take away the last digits, the sign and the first digits: at most an exponent's e is left.
        rest = f"LTRIM(LTRIM(RTRIM({text}, ' {_DIGITS}'), ' +-'), '{_DIGITS}')"
        is_plain = f"LOWER({rest}) IN ('', 'e', 'e+', 'e-')"
        ends_in_digits = f"TRIM({text}, ' +-.eE') = NULLIF(TRIM({text}, ' +-.'), '')"
        cast = f"CAST({source} AS DOUBLE PRECISION)"
        self._number = _without_marks(
            f"CASE WHEN {is_plain} AND {ends_in_digits} THEN {cast} END", feature
        )
        # $1,200 or 12% as text is a number that SQL cannot read: no answer beats a wrong one.
        self.is_dressed = (
            f"LTRIM(TRIM({text}), '+-{_DIGITS}') <> ''"
            f" AND LTRIM({text}, ' +-{_DIGITS}{_DRESSING}') = ''"
            f" OR {text} LIKE '%$%' OR {text} LIKE '%_._%.%'"
        )

    def passes(self, test: BranchTest) -> str:
        if not test.comparison:
            return _null_test(self._number, test)
        known = _compared(self._number, *test.comparison)
        return f"COALESCE({known}, 1 = 1)" if test.takes_missing else known


def string(text: str) -> str:
    """A string literal."""
    return "'" + text.replace("'", "''") + "'"


def _trained_spellings(feature: Feature) -> list[list[str]]:
    spellings = {value: [value] for value in feature.values}
    for typed, value in feature.other_spellings.items():
        spellings[value].append(typed)
    for truth, code in truth_values(feature).items():
        if (value := feature.values[code]).title() == str(truth):
            spellings[value].append(str(int(truth)))  # as SQLite holds a boolean
    return list(spellings.values())


def _without_marks(number: str, feature: Feature) -> str:
    for mark in missing_numbers(feature):
        number = f"NULLIF({number}, {_number(mark)})"
    return number


def _among(cell: str, literals: Sequence[str], *, all_but: bool = False) -> str:
    if len(literals) == 1:
        return f"{cell} {'<>' if all_but else '='} {literals[0]}"
    return f"{cell} {'NOT IN' if all_but else 'IN'} ({', '.join(literals)})"


def _compared(cell: str, operator: str, threshold: float) -> str:
    return f"{cell} {operator} {_number(threshold)}"


def _null_test(cell: str, test: BranchTest) -> str:
    return f"{cell} IS {'NULL' if test.takes_missing else 'NOT NULL'}"


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _number(number: float) -> str:
    """A long literal gets an exponent, or it would be read as a decimal and rounded twice."""
    text = number_text(number)
    return text if len(text) <= _MOST_DECIMAL_CHARACTERS or "e" in text else f"{text}e0"


def sql_text(tree: Tree, progress: Progress = no_progress) -> str:
    """For columns held as numbers or as text, with whatever marks and spellings they came with."""
    columns = {
        index: AnyNumbers(feature) if feature.is_numeric else AnyCategories(feature)
        for index, feature in _tested_features(tree).items()
    }
    unreadable = [c.is_dressed for c in columns.values() if isinstance(c, AnyNumbers)]
    return _case(tree, columns, unreadable, progress)


def typed_sql_text(tree: Tree, progress: Progress = no_progress) -> str:
    """For clean, typed columns: as a person would write it."""
    columns = {index: TypedColumn(feature) for index, feature in _tested_features(tree).items()}
    return _case(tree, columns, (), progress)


def _case(
    tree: Tree,
    columns: Mapping[int, TypedColumn | AnyCategories | AnyNumbers],
    null_when: Iterable[str],
    progress: Progress,
) -> str:
    if tree.is_leaf[ROOT]:
        return f"CASE WHEN 1 = 1 THEN {string(tree.values[ROOT].text)} END\n"
    lines = ["CASE", *(f"{_INDENT}WHEN {condition} THEN NULL" for condition in null_when)]
    for step in shallow_steps(tree, progress):
        indent = _INDENT * (step.depth + 1)
        outcome = string(tree.values[step.node].text) if tree.is_leaf[step.node] else "CASE"
        if step.test:
            condition = columns[step.test.feature].passes(step.test)
            lines.append(f"{indent}WHEN {condition} THEN {outcome}")
        else:
            lines += [f"{indent}ELSE {outcome}", f"{_INDENT * step.depth}END"]
    return "\n".join(lines) + "\n"


def _tested_features(tree: Tree) -> dict[int, Feature]:
    """By index. Refuses one that a database would confuse with another column."""
    schema = tree.schema
    counts = Counter(column.name.lower() for column in schema.columns)
    tested = {index: schema.features[index] for index in tree.used_features}
    for feature in tested.values():
        if counts[feature.name.lower()] > 1:
            message = translate(
                "Export",
                "“{name}” differs from another column's name only in case, "
                "and databases would confuse them. Rename one and build again.",
            )
            raise OutputError(message.format(name=feature.name))
    return tested

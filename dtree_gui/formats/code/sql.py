"""The tree as one SQL CASE expression, with no comment or semicolon, to be put into a SELECT."""

from collections import Counter
from collections.abc import Iterable, Mapping

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.code.nesting import shallow_steps
from dtree_gui.formats.code.sql_columns import AnyCategories, AnyNumbers, TypedColumn, string

_INDENT = "  "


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

"""From a script's keywords and flags to a recipe, with errors that name what to change."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import numpy as np

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import rows_text, short_list, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.problem import table_problem
from dtree_gui.core.table.cells import composed, trimmed
from dtree_gui.core.table.column_facts import not_numbers_note
from dtree_gui.core.table.derived import bad_formula, checked, related_columns, with_derived
from dtree_gui.core.table.edits.changes import column_name
from dtree_gui.core.table.formula import parse_formula
from dtree_gui.core.table.inference import not_times_note
from dtree_gui.core.table.labels import holds_durations, other_label_note
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.core.tree.naming import class_key
from dtree_gui.core.tree.settings import SETTINGS, Method, Settings
from dtree_gui.formats.project.plain_data import Damaged, from_plain, to_plain
from dtree_gui.formats.reading import OpenQuestion
from dtree_gui.formats.reading.how_read import ignored_notes

Record = TypeVar("Record")

# The keyword, and with dashes the flag, for each field of ReadOptions that a script can set.
READING_WORDS = {
    "encoding": "encoding",
    "delimiter": "delimiter",
    "header_line": "header_line",
    "decimal_mark": "decimal",
    "missing_marks": "missing",
    "sheet": "sheet",
    "date_order": "date_order",
    "skip_hidden_rows": "skip_hidden_rows",
}
_MAX_NAMES_LISTED = 12


@contextmanager
def naming_answers(spelt: Callable[[str, object], str]) -> Iterator[None]:
    """Add to a question about a file how each answer is given, from a keyword and its value."""
    try:
        yield
    except OpenQuestion as question:
        word = READING_WORDS[question.option]
        answers = " or ".join(spelt(word, answer.value) for answer in question.answers)
        raise InputError(f"{question} ({answers})") from question


def changed(record: Record, changes: Mapping[str, object]) -> Record:
    """A dataclass with some fields changed, each checked against its type."""
    for name, value in changes.items():
        plain = value.item() if isinstance(value, np.generic) else to_plain(value)
        fields = {field: to_plain(kept) for field, kept in vars(record).items()}
        try:
            record = from_plain(type(record), fields | {name: plain}, name)
        except Damaged:
            message = translate("Api", "{name}={value} is not a setting that a tree can have.")
            raise InputError(message.format(name=name, value=repr(value))) from None
    return record


def with_formulas(table: Table, formulas: Iterable[tuple[object, object]]) -> Table:
    """The table with a derived column for each name and formula. Each may use earlier ones."""
    for typed, text in formulas:
        name = composed(trimmed(str(typed)))
        try:
            if not name or name in table.names:
                raise InputError(translate("Api", "It needs a name that no other column has."))
            formula = parse_formula(str(text))
            for source in formula.sources:
                find_column(table, source)
            table = with_derived(table, {name: checked(formula, table)})
        except InputError as error:
            raise bad_formula(name, text, error) from None
    return table


def choose_columns(
    table: Table,
    label: str | None,
    types: Mapping[ColumnType, Iterable[str] | None],
    orders: Mapping[str, Iterable[object]],
) -> Choices:
    """The inferred label and column types, changed as asked. An order may be the label's."""
    choices = Choices.inferred(table)
    if label is not None:
        choices = choices.with_label(table, find_column(table, label))
    asked: dict[str, ColumnType] = {}
    for column_type, names in {**types, ColumnType.ORDERED: orders}.items():
        for typed in _listed(names):
            name = find_column(table, typed, with_parts=True)
            if asked.setdefault(name, column_type) is not column_type:
                message = translate("Api", "The column “{name}” was given two types.")
                raise InputError(message.format(name=name))
    if of_label := asked.pop(choices.label, None):
        if of_label not in (ColumnType.DISCRETE, ColumnType.ORDERED, ColumnType.CONTINUOUS):
            message = translate(
                "Api", "“{name}” is the label, so it is classes or an amount. Name another label."
            )
            raise InputError(message.format(name=choices.label))
        choices = replace(choices, regression=of_label is ColumnType.CONTINUOUS)
    for name, column_type in asked.items():
        choices = choices.with_types(table, [name], column_type)
    for typed, order in orders.items():
        values = [composed(trimmed(str(value))) for value in _listed(order)]
        choices = choices.with_values(find_column(table, typed, with_parts=True), {}, values)
    return choices


def choose_settings(
    table: Table, choices: Choices, method: str | None, changes: Mapping[str, object]
) -> Settings:
    """The method's preset with `changes`. Failing a method, the table's size picks one."""
    name = None if method is None else str(method).lower().replace(".", "")
    if name not in [None, *Method]:
        message = translate("Api", "There is no method “{name}”. The methods are {known}.")
        raise InputError(message.format(name=method, known=", ".join(Method)))
    problem = table_problem(table, choices)
    return changed(problem.settings(Method(name) if name else None), changes)


def no_effect_notes(settings: Settings, changes: Iterable[str]) -> list[str]:
    """A note for each setting that was given, but that the others leave without effect."""
    note = translate("Api", "“{name}” has no effect with the other settings.")
    return [note.format(name=SETTINGS[key].name) for key in changes if not settings.has_effect(key)]


def with_focus(fitted: Fit, focus: object, cost: object) -> Fit:
    """The fit with a class of interest, or a cost on the one that it has."""
    tree, label = fitted.tree, fitted.tree.schema.label
    if focus is None and cost is None:
        return fitted
    if not isinstance(cost, int | float | np.number | None):
        raise InputError(translate("Focus", "The cost must be a number over 0."))
    name = tree.focus.name if tree.focus else None
    if focus is not None:
        code = label.parse(str(focus)) if label.values else None
        name = str(focus) if code is None else label.text(code)
    return replace(fitted, tree=tree.focused(name, None if cost is None else float(cost)))


def with_names(fitted: Fit, rows_are: object, focus_means: object) -> Fit:
    """The fit with a word for its rows and one for its focus, where they are given."""
    tree, names = fitted.tree, fitted.tree.names
    if rows_are:
        names = replace(names, rows=column_name(str(rows_are)))
    if focus_means:
        if tree.focus is None:
            raise InputError(translate("Focus", "A meaning needs a focus class."))
        given = {class_key(tree, tree.focus.name): column_name(str(focus_means))}
        names = replace(names, meanings={**names.meanings, **given})
    return fitted if names == tree.names else replace(fitted, tree=replace(tree, names=names))


def notes_on(table: Table, choices: Choices, label: str | None) -> list[str]:
    """How the table was read, and what the choices leave out. `label` is as it was named."""
    still_ignored = tuple(c for c in table.columns if choices.types[c.name] is ColumnType.IGNORED)
    notes = [*table.notes, *ignored_notes(Table(still_ignored), choices.label)]
    types = {**choices.types, choices.label: label_type(choices)}
    for column in table.columns:
        if types[column.name] is column.inferred_type or _is_duration_label(column, choices):
            continue
        if types[column.name] is ColumnType.CONTINUOUS:
            notes += filter(None, [not_numbers_note(column.name, column.facts)])
        elif types[column.name] is ColumnType.DATE:
            notes += filter(None, [not_times_note(column)])
    if label is None:
        notes += filter(None, [other_label_note(table)])
    parts = (c.name for c in table.listed if c.name not in table.names)
    if used := [name for name in parts if types[name] is not ColumnType.IGNORED]:
        note = translate("Api", "Parts of dates are features too: {names}.")
        notes.append(note.format(names=short_list(used, _MAX_NAMES_LISTED)))
    related = related_columns(table, choices.label)
    if ignored := [n for n in table.names if n in related and types[n] is ColumnType.IGNORED]:
        note = translate("Api", "Ignored, since they could give the label away: {names}.")
        notes.append(note.format(names=short_list(ignored)))
    if unlabelled := int(choices.unlabelled(table).sum()):
        note = translate("Api", "Left out of training for having no label: {rows}.")
        notes.append(note.format(rows=rows_text(unlabelled)))
    return list(map(str, notes))


def label_type(choices: Choices) -> ColumnType:
    """The type that the label is listed as."""
    return ColumnType.CONTINUOUS if choices.regression else ColumnType.DISCRETE


def missing_count(column: Column, choices: Choices) -> int:
    """How many of its cells Build takes as missing, stray words among numbers or dates included."""
    if column.name == choices.label:
        return int(choices.unlabelled(Table((column,))).sum())
    if choices.types[column.name] is ColumnType.DATE:
        return int(np.isnan(column.times(column.scale)).sum())
    is_continuous = choices.types[column.name] is ColumnType.CONTINUOUS
    return int((np.isnan(column.numbers()) if is_continuous else column.missing).sum())


def _is_duration_label(column: Column, choices: Choices) -> bool:
    return column.name == choices.label and holds_durations(column)


def typed_names(*given: object) -> set[str]:
    """The column names in some keywords or flags, trimmed and normalised as a table's are."""
    return {composed(trimmed(str(name))) for names in given for name in _listed(names)}


def find_column(table: Table, typed: object, *, with_parts: bool = False) -> str:
    """The name of the column, or of the part that a date brings, that the user meant."""
    name = composed(trimmed(str(typed)))
    if name in table.names or (with_parts and any(name == c.name for c in table.listed)):
        return name
    message = translate("Api", "There is no column “{name}”. The columns are: {names}")
    raise InputError(message.format(name=name, names=short_list(table.names, _MAX_NAMES_LISTED)))


def _listed(given: object) -> list[object]:
    """A keyword's value as a list, whether it is None, one item or several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]

"""What the title, the status bar and the side panel say of the document."""

import numpy as np

from dtree_gui.core.base.words import leaves_text, quoted_list, rows_text, sentences_text, translate
from dtree_gui.core.explanation.chaid_notes import chaid_notes, smaller_limits
from dtree_gui.core.learning.encoding import MAX_CLASSES, ONE_TO_A_TABLE, Choices
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.table.labels import last_label, usual_label
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.settings import (
    MAX_ROWS_OF_A_SMALL_TABLE,
    METHODS,
    Problem,
    Settings,
    method_name,
)
from dtree_gui.models.state import State

_COUNT_NAMES = {"count", "counts", "freq", "frequency", "计数", "频数", "人数", "样本数"}
_SET_ASIDE = (ColumnType.IGNORED, ColumnType.WEIGHT)


def status_line(state: State) -> str:
    """'1,000 rows · Compact · 12 leaves · depth 5 · pruned from 174 to 12 leaves'."""
    parts = []
    if state.table and state.choices and not state.table.is_blank:
        parts.append(rows_text(state.table.row_count))
        if unlabelled := np.count_nonzero(state.choices.unlabelled(state.table)):
            parts.append(translate("Summary", "{count:,} with no label").format(count=unlabelled))
    if state.fit and state.fit.dataset and not state.out_of_date:
        aside = state.fit.test.case_count if state.fit.test else 0
        if state.fit.dataset.cases is not None:
            cases = translate("Summary", "counted as {count:,}")
            parts.append(cases.format(count=state.fit.dataset.case_count + aside))
        if aside:
            parts.append(
                translate("Summary", "{count:,} set aside for testing").format(count=aside)
            )
    if state.is_exercise:
        parts.append(translate("Summary", "practising"))
    elif state.fit:
        parts += _tree_facts(state.fit)
    elif state.table and state.choices and not state.choices.unlabelled(state.table).all():
        parts.append(translate("Summary", "ready to build"))
    return " · ".join(parts)


def tree_note(state: State) -> str:
    """What to know before trusting the tree, if anything."""
    if state.fit is None:
        return ""
    if state.out_of_date:
        if state.fit.recipe and state.fit.recipe.table is state.table:
            return translate(
                "Summary", "Out of date: the setup has changed since this tree was built."
            )
        return translate("Summary", "Out of date: the table has changed since this tree was built.")
    if state.table is None:
        return translate(
            "Summary", "A model without its rows: read it, predict with it or export it."
        )
    return sentences_text(chaid_notes(state.fit))


def offered_limits(state: State) -> Settings | None:
    """The settings with smaller limits on rows, where the note on the tree offers them."""
    can_build = state.table is not None and not state.out_of_date
    return smaller_limits(state.tree) if state.tree and can_build else None


def label_note(table: Table, choices: Choices) -> str:
    """What the label holds, why the table starts on it, and how many rows it leaves out."""
    if table.is_blank:
        return ""
    label, lines = table.column(choices.label), []
    if choices.regression:
        lines.append(translate("Summary", "Each leaf predicts the mean of its rows."))
    elif (count := _class_count(table, choices)) == 1:
        lines.append(translate("Summary", "1 class"))
    else:
        lines.append(translate("Summary", "{count:,} classes").format(count=count))
    if choices.label == usual_label(table):
        why = translate("Summary", "Chosen for its name over the last column, “{last}”.")
        lines.append(why.format(last=last_label(table)))
    if unlabelled := int(np.count_nonzero(choices.unlabelled(table))):
        left_out = translate("Summary", "Left out for having no label: {rows}")
        lines.append(left_out.format(rows=rows_text(unlabelled)))
        if choices.regression and label.facts.not_numbers:
            words = dict.fromkeys(text for _, text in label.facts.not_number_examples)
            strays = translate("Summary", "Not numbers: {cells}")
            lines.append(strays.format(cells=quoted_list(words)))
    if counts := _unused_counts(table, choices):
        hint = translate("Summary", "If “{name}” counts each row's cases, set its type to Count.")
        if counts == choices.label:
            hint = translate(
                "Summary",
                "If “{name}” counts each row's cases, pick another label and make it a Count.",
            )
        lines.append(hint.format(name=counts))
    return "\n".join(lines)


def focus_of(state: State) -> tuple[tuple[str, ...], str | None]:
    """The classes that can be the focus, and the one that is, or will be after Build."""
    table, choices, tree = state.table, state.choices, state.tree
    if tree and (table is None or not state.out_of_date):
        return tree.schema.label.values, tree.focus.name if tree.focus else None
    if not table or not choices or choices.regression or _class_count(table, choices) > MAX_CLASSES:
        return (), None
    label = table.column(choices.label)
    classes = label.categories(choices.rules(label))
    if state.focus in ("", *classes.values) or len(classes.values) != 2:
        return classes.values, state.focus if state.focus in classes.values else None
    weights = (classes.codes != MISSING).astype(float)
    for name, column_type in choices.types.items():
        if column_type in ONE_TO_A_TABLE and name != choices.label:
            weights *= np.nan_to_num(table.column(name).numbers())
    return classes.values, classes.values[np.argmin(np.bincount(classes.codes == 1, weights, 2))]


def method_note(settings: Settings, problem: Problem, chosen: bool) -> str:
    """What the chosen method is for, or why the table starts on this one."""
    if chosen:
        return str(METHODS[settings.method].purpose)
    if problem.starts_on_textbook:
        note = translate("Summary", "Up to {limit} rows start on the textbook's tree.")
    else:
        note = translate("Summary", "Over {limit} rows start on a small tree that generalises.")
    return note.format(limit=MAX_ROWS_OF_A_SMALL_TABLE)


def _unused_counts(table: Table, choices: Choices) -> str | None:
    """A column that is named as counts of cases are, but that the tree would take as it stands."""
    if ColumnType.COUNT in choices.types.values():
        return None
    named = (c for c in table.columns if c.holds_numbers and c.name.casefold() in _COUNT_NAMES)
    return next((c.name for c in named if choices.types[c.name] not in _SET_ASIDE), None)


def _class_count(table: Table, choices: Choices) -> int:
    label = table.column(choices.label)
    if label.name in choices.renames or label.rules.numbers_as_text:
        return len(label.categories(choices.rules(label)).values)
    return label.facts.distinct


def _tree_facts(fit: Fit) -> list[str]:
    tree = fit.tree
    facts = [
        method_name(tree.settings.method),
        leaves_text(tree.leaf_count),
        translate("Summary", "depth {depth:,}").format(depth=tree.depth),
    ]
    if tree.grown_leaf_count > tree.leaf_count:
        pruned = translate("Summary", "pruned from {grown:,} to {leaves}")
        facts.append(
            pruned.format(grown=tree.grown_leaf_count, leaves=leaves_text(tree.leaf_count))
        )
    if fit.is_altered:
        facts.append(translate("Summary", "changed by hand"))
    return facts

"""The rules as a text file and as a table, and the segments as a table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.core.evaluation.kinds import statistic_of
from dtree_gui.core.tree.rules import Rules, also_explanation, also_heading
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.tables.table_files import Sheet, sheet_bytes

_DECIMALS = 6


def rules_lines(tree: Tree, progress: Progress = no_progress) -> Iterator[str]:
    """A line for each rule, and under it the other cases that meet it."""
    pattern, statistic = translate("Rules", "{rule}  ({rows}, {backing})"), statistic_of(tree)
    has_others = False
    for rule in Rules(tree).each(progress=progress):
        rows, backing = rows_text(rule.value.rows), statistic.backing_text(rule.node)
        yield one_line(pattern.format(rule=rule.text, rows=rows, backing=backing))
        if rule.also:
            has_others = True
            yield one_line(f"    {rule.also_text}")
    if has_others:
        yield from ("", also_explanation())


def rules_csv(tree: Tree, progress: Progress = no_progress) -> bytes:
    """A row for each rule."""
    statistic = statistic_of(tree)
    headings = (
        translate("Rules", "Rule"),
        translate("Rules", "Conditions"),
        statistic.outcome_heading,
        translate("Rules", "Rows"),
        *statistic.backing(ROOT),
        also_heading(),
    )
    rows = [
        (
            rule.number,
            rule.conditions,
            rule.value.prediction,
            round(rule.value.rows, _DECIMALS),
            *statistic.backing(rule.node).values(),
            rule.also,
        )
        for rule in Rules(tree).each(progress=part(progress, 0, 0.9))
    ]
    return sheet_bytes(".csv", Sheet.of_rows(headings, rows), part(progress, 0.9, 1))


class _Column(NamedTuple):
    key: str  # for scripts
    heading: str
    cells: Sequence[str | float]  # in the rules' order


def segments_sheet(found: Findings, progress: Progress = no_progress, also: bool = False) -> Sheet:
    """A row for each leaf, in the findings' order. Shares run from 0 to 1."""
    columns = _columns(found, also, progress)
    rows = [[column.cells[index] for column in columns] for index in found.order.tolist()]
    return Sheet.of_rows([column.heading for column in columns], rows)


def segments_frame(found: Findings) -> pd.DataFrame:
    """The segments as a DataFrame, under column names that do not depend on the language."""
    cells = {column.key: column.cells for column in _columns(found, False, no_progress)}
    return pd.DataFrame(cells).take(found.order).reset_index(drop=True)


def _columns(found: Findings, also: bool, progress: Progress) -> list[_Column]:
    segments, headings, level = found.segments, found.headings(), found.segments.statistic.key
    rules = list(segments.rules.each(progress=progress))
    predictions = segments.tree.values.outputs[segments.rules.leaves]
    figures = [
        ("prediction", translate("Findings", "Prediction"), predictions),
        ("rows", headings["rows"], segments.rows.round(_DECIMALS)),
        ("share", headings["share"], segments.shares),
        (level, headings["level"], segments.levels),
        ("low", translate("Findings", "95% range from"), segments.lows),
        ("high", translate("Findings", "95% range to"), segments.highs),
        ("lift", headings.get("lift", ""), segments.lifts),
        ("cumulative", headings.get("cumulative", ""), segments.cumulative),
    ]
    if segments.is_small.any():
        figures.append(("small", translate("Findings", "Small group"), segments.is_small * 1))
    if tested := segments.tested:
        figures += [
            ("test_rows", headings["test_rows"], tested.rows),
            (f"test_{level}", headings["test_level"], tested.levels),
            ("size_change", translate("Findings", "Real change in size"), tested.size_changes),
            (f"{level}_change", translate("Findings", "Real change"), tested.level_changes),
        ]
    return [
        _Column("rule", translate("Rules", "Rule"), [rule.number for rule in rules]),
        _Column("conditions", translate("Rules", "Conditions"), [r.conditions for r in rules]),
        *(_Column(key, heading, cells.tolist()) for key, heading, cells in figures if heading),
        *([_Column("also", also_heading(), [rule.also for rule in rules])] if also else []),
    ]

"""The rules as a text file and as a table, and the segments as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.core.evaluation.segment_statistics import statistic_of
from dtree_gui.core.tree.rules import Rules, also_explanation, also_heading
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.tables.spreadsheets import ColumnLook
from dtree_gui.formats.tables.table_files import Sheet, sheet_bytes

_DECIMALS = 6
_RULE_LOOK, _WHOLE, _PERCENT = ColumnLook(70), "#,##0", "0.0%"
_TICK, _ARROW = '"✓";;', '"▲";"▼";'  # how a workbook shows 1, -1 and 0


def rules_lines(tree: Tree, progress: Progress = no_progress) -> Iterator[str]:
    """A line for each rule, and under it the other cases that meet it."""
    pattern, statistic = translate("Rules", "{rule}  ({rows}, {backing})"), statistic_of(tree)
    has_others = False
    for rule in Rules(tree).each(progress=progress):
        rows, backing = rows_text(rule.value.rows), statistic.backing_text(rule.node)
        yield one_line(pattern.format(rule=rule.after_name(rule.text), rows=rows, backing=backing))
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
    look: ColumnLook


def segments_sheet(found: Findings, progress: Progress = no_progress, also: bool = False) -> Sheet:
    """A row for each leaf, in the findings' order. Shares run from 0 to 1."""
    columns = [column for column in _columns(found, also, progress) if column.heading]
    rows = [[column.cells[index] for column in columns] for index in found.order.tolist()]
    sheet = Sheet.of_rows([column.heading for column in columns], rows)
    return replace(sheet, looks=[column.look for column in columns])


def segments_frame(found: Findings) -> pd.DataFrame:
    """The segments as a DataFrame, under column names that do not depend on the language."""
    cells = {column.key: column.cells for column in _columns(found, False, no_progress)}
    return pd.DataFrame(cells).take(found.order).reset_index(drop=True)


def _columns(found: Findings, also: bool, progress: Progress) -> list[_Column]:
    segments, headings, level = found.segments, found.headings(), found.segments.statistic.key
    rules = list(segments.rules.each(progress=progress))
    predictions = segments.tree.values.outputs[segments.rules.leaves]
    is_share = segments.statistic.is_share
    of_level = _PERCENT if is_share else _number_format(segments.levels)
    if focus := segments.tree.focus:  # a sheet is read apart from the sentences
        text = translate("Steering", "Rate of {name}")
        headings["level"] = text.format(name=f"{segments.tree.schema.label.name} = {focus.name}")
    low, high = (
        text.format(range=headings["range"])
        for text in (translate("Findings", "{range} from"), translate("Findings", "{range} to"))
    )
    figures = [
        (
            "prediction",
            translate("Findings", "Prediction"),
            predictions,
            "" if is_share else of_level,
        ),
        ("rows", headings["rows"], segments.rows.round(_DECIMALS), _WHOLE),
        ("share", headings["share"], segments.shares, _PERCENT),
        (level, headings["level"], segments.levels, of_level),
        ("expected", headings.get("expected", ""), segments.expected, of_level),
        ("low", low, segments.lows, of_level),
        ("high", high, segments.highs, of_level),
    ]
    if any(names := [rule.name for rule in rules]):
        figures.insert(0, ("name", translate("Findings", "Group"), np.array(names, object), ""))
    for key, cells, shown in (
        ("lift", segments.lifts, "0.00"),
        ("cumulative", segments.cumulative, _PERCENT),
    ):
        figures += [(key, headings[key], cells, shown)] if key in headings else []
    if segments.is_small.any():
        small = translate("Findings", "Small group")
        figures.append(("small", small, segments.is_small * 1, _TICK))
    if tested := segments.tested:
        of_size = translate("Findings", "Real change in size")
        figures += [
            ("test_rows", headings["test_rows"], tested.rows, _WHOLE),
            (f"test_{level}", headings["test_level"], tested.levels, of_level),
            ("size_change", of_size, tested.size_changes, _ARROW),
            (f"{level}_change", translate("Findings", "Real change"), tested.level_changes, _ARROW),
        ]
    if totals := found.totals:
        for key, sums in ("total", totals.of_all), ("focus_total", totals.of_focus):
            if sums is not None:
                cells = sums[segments.rules.leaves].round(_DECIMALS)
                figures.append((key, headings[key], cells, _number_format(cells)))
    conditions = [rule.conditions for rule in rules]
    return [
        _Column(
            "rule",
            translate("Rules", "Rule"),
            [rule.number for rule in rules],
            ColumnLook(7, "0_W"),
        ),
        _Column("conditions", translate("Rules", "Conditions"), conditions, _RULE_LOOK),
        *(
            _Column(key, heading, cells.tolist(), ColumnLook(13, shown))
            for key, heading, cells, shown in figures
        ),
        *([_Column("also", also_heading(), [r.also for r in rules], _RULE_LOOK)] if also else []),
    ]


def _number_format(amounts: Floats) -> str:
    """Excel's format that shows a typical one of the amounts to four digits or more."""
    sizes = np.abs(amounts[np.abs(amounts) > 0])
    decimals = 3 - int(np.floor(np.log10(np.median(sizes)))) if len(sizes) else 0
    return f"{_WHOLE}.{'0' * min(decimals, 20)}" if decimals > 0 else _WHOLE

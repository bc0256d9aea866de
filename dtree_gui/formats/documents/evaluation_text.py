"""An evaluation as tables of text, as a page for the terminal, and as JSON."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.words import leaves_text, percent, translate
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.folds import MethodResult
from dtree_gui.core.evaluation.metrics import Outcomes, Tally
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.tree.settings import method_name
from dtree_gui.formats.plain_text import one_line

# Past this many classes a matrix is too wide to read, so its largest errors are listed instead.
MOST_CLASSES_IN_A_MATRIX = 30
MOST_MISTAKES_LISTED = 30


@dataclass(frozen=True)
class TextTable:
    """A titled table of plain text."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    name_columns: int = 1  # the rest hold figures


def evaluation_tables(evaluation: Evaluation) -> list[TextTable]:
    """The confusion matrix, the scores of each class and the features' importance."""
    tables = []
    if outcomes := evaluation.outcomes:
        names = wording.actual_class_names(evaluation)
        if outcomes.class_count > MOST_CLASSES_IN_A_MATRIX:
            tables.append(mistakes_table(outcomes, names, MOST_MISTAKES_LISTED))
        else:
            tables.append(_confusion_matrix(outcomes, names))
        tables.append(class_table(outcomes, names))
    tables.append(importance_table(evaluation))
    return [table for table in tables if table.rows]


def class_table(outcomes: Outcomes, names: Sequence[str]) -> TextTable:
    """Precision, recall and F1 of each class."""
    scores = outcomes.class_scores
    header = (
        translate("Evaluation", "Class"),
        translate("Evaluation", "Rows"),
        translate("Evaluation", "Precision"),
        translate("Evaluation", "Recall"),
        translate("Evaluation", "F1"),
    )
    shares = np.column_stack([scores.precision, scores.recall, scores.f1]).tolist()
    rows = tuple(
        (names[label], f"{scores.rows[label]:,}", *map(percent, shares[label]))
        for label in range(outcomes.class_count)
    )
    return TextTable(translate("Evaluation", "Each class"), header, rows)


def mistakes_table(outcomes: Outcomes, names: Sequence[str], most: int) -> TextTable:
    """The pairs of classes that are confused most often."""
    header = (
        translate("Evaluation", "Actual"),
        translate("Evaluation", "Predicted"),
        translate("Evaluation", "Rows"),
    )
    rows = tuple(
        (names[actual], names[predicted], f"{outcomes.confusion[actual, predicted]:,}")
        for actual, predicted in outcomes.commonest_mistakes(most)
    )
    return TextTable(translate("Evaluation", "Commonest mistakes"), header, rows, name_columns=2)


def importance_table(evaluation: Evaluation) -> TextTable:
    """The features that the tree uses, the most important first."""
    header = (translate("Evaluation", "Feature"), translate("Evaluation", "Importance"))
    rows = tuple((name, percent(share)) for name, share in evaluation.ranked_features)
    return TextTable(translate("Evaluation", "Feature importance"), header, rows)


def comparison_table(comparison: Sequence[MethodResult]) -> TextTable:
    """Each method's held-out accuracy and size."""
    is_balanced = any(result.settings.balance_classes for result in comparison)
    header = (
        translate("Evaluation", "Method"),
        translate("Evaluation", "Class mean")
        if is_balanced
        else translate("Evaluation", "Accuracy"),
        translate("Evaluation", "95% range"),
        translate("Evaluation", "Leaves"),
    )
    rows = tuple(
        (
            method_name(result.settings.method),
            percent(result.accuracy.value),
            wording.range_text(result.accuracy),
            f"{result.leaf_count:,}",
        )
        for result in comparison
    )
    return TextTable(translate("Evaluation", "Methods on the same folds"), header, rows)


def evaluation_text(evaluation: Evaluation, comparison: Sequence[MethodResult] = ()) -> str:
    """Everything that the Evaluation tab shows, for a terminal."""
    tree = evaluation.tree
    figures = [(shown.name, shown.value, shown.detail) for shown in wording.figures(evaluation)]
    if evaluation.outcomes and (roc := evaluation.outcomes.roc):
        figures.append((translate("Evaluation", "Area under the ROC curve"), f"{roc.auc:.3f}", ""))
    blocks = [
        [f"{method_name(tree.settings.method)} · {leaves_text(tree.leaf_count)}"],
        _aligned(figures, right=[1]),
        [one_line(wording.verdict(evaluation)), *wording.explanations(evaluation)],
    ]
    tables = evaluation_tables(evaluation) + ([comparison_table(comparison)] if comparison else [])
    for table in tables:
        figure_columns = range(table.name_columns, len(table.header))
        blocks.append([table.title, *_aligned([table.header, *table.rows], figure_columns)])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def evaluation_json(
    evaluation: Evaluation, comparison: Sequence[MethodResult] = ()
) -> dict[str, object]:
    """The same figures as plain data. Shares run from 0 to 1; an undefined one is None."""
    tree, outcomes = evaluation.tree, evaluation.outcomes
    data: dict[str, object] = {
        "method": tree.settings.method.value,
        "leaves": tree.leaf_count,
        "source": evaluation.source.value,
        "folds": len(evaluation.folds.folds) if evaluation.folds else None,
        "held_out": evaluation.held_out,
        "accuracy": _accuracy(outcomes.tally if outcomes else None),
        "training_accuracy": _accuracy(evaluation.training),
        "validation_accuracy": _accuracy(evaluation.validation),
        "baseline": _accuracy(evaluation.baseline),
        "baseline_class": tree.schema.label.values[evaluation.majority],
        "verdict": evaluation.verdict.value,
        "overfits": evaluation.overfits,
        "notes": [wording.verdict(evaluation), *wording.explanations(evaluation)],
        **(_outcomes_json(outcomes, tree.schema.label.values) if outcomes else {}),
        "importance": dict(evaluation.ranked_features),
    }
    if comparison:
        data["methods"] = [
            {
                "method": result.settings.method.value,
                "accuracy": result.accuracy.value,
                "accuracy_range": [result.accuracy.low, result.accuracy.high],
                "leaves": result.leaf_count,
            }
            for result in comparison
        ]
    return data


def _accuracy(tally: Tally | None) -> float | None:
    return tally.accuracy if tally else None


def _outcomes_json(outcomes: Outcomes, classes: Sequence[str]) -> dict[str, object]:
    scores, estimate = outcomes.class_scores, outcomes.tally.estimate
    named = {"precision": scores.precision, "recall": scores.recall, "f1": scores.f1}
    return {
        "rows": outcomes.tally.rows,
        "right": outcomes.tally.right,
        "accuracy_range": [estimate.low, estimate.high],
        "balanced_accuracy": outcomes.balanced_accuracy.value,
        "auc": outcomes.roc.auc if outcomes.roc else None,
        "classes": [
            {"name": name, "rows": int(scores.rows[label])}
            | {
                key: None if math.isnan(of[label]) else float(of[label])
                for key, of in named.items()
            }
            for label, name in enumerate(classes)
        ],
        "confusion": outcomes.confusion.tolist(),
    }


def _confusion_matrix(outcomes: Outcomes, names: Sequence[str]) -> TextTable:
    header = (translate("Evaluation", "Actual ↓  Predicted →"), *names[: outcomes.class_count])
    rows = tuple(
        (name, *(f"{count:,}" for count in counts))
        for name, counts in zip(names, outcomes.confusion.tolist(), strict=True)
    )
    return TextTable(translate("Evaluation", "Confusion matrix"), header, rows)


def _aligned(rows: Sequence[Sequence[str]], right: Sequence[int]) -> list[str]:
    """Rows as lines, in columns; those numbered in `right` are set flush right."""
    rows = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [gaps[i] + cell if i in right else cell + gaps[i] for i, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines


def _width(text: str) -> int:
    """Columns on a terminal, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

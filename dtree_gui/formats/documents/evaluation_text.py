"""An evaluation as tables and charts, as a page for the terminal, and as JSON."""

import math
import unicodedata
from collections.abc import Callable, Sequence

from dtree_gui.core.base.blocks import Chart, Grid
from dtree_gui.core.base.words import leaves_text, percent, translate, weight_text
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.class_metrics import FocusMetrics
from dtree_gui.core.evaluation.class_outcomes import AUC, ClassOutcomes
from dtree_gui.core.evaluation.comparison import MethodComparison, Result
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.evaluation.outcomes import Confusion, Criterion, Estimate, Outcomes, Performance
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.evaluation.stability import REBUILDS, Stability
from dtree_gui.core.tree.settings import method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.documents.comparison_text import comparison_blocks
from dtree_gui.formats.plain_text import one_line

# Past this many classes a matrix is too wide to read, so its largest errors are listed instead.
MAX_CLASSES_IN_A_MATRIX = 30
MAX_MISTAKES_LISTED = 30


def evaluation_tables(
    evaluation: Evaluation, comparison: MethodComparison | None = None
) -> list[Grid]:
    """Any confusion matrix, the finer figures, and the features' importance."""
    tables = []
    if outcomes := evaluation.outcomes:
        if confusion := outcomes.confusion:
            fits = confusion.counts.shape[1] <= MAX_CLASSES_IN_A_MATRIX
            tables.append(confusion_table(confusion) if fits else mistakes_table(confusion))
        tables += [focus_table(evaluation), outcomes.table()]
    tables.append(importance_table(evaluation.tree, comparison.stability if comparison else None))
    return [table for table in tables if table.rows]


def evaluation_charts(evaluation: Evaluation) -> list[Chart]:
    """The ROC curve, or predicted against actual."""
    diagnostic = evaluation.outcomes.diagnostic() if evaluation.outcomes else None
    return [diagnostic.chart] if diagnostic else []


def confusion_table(confusion: Confusion) -> Grid:
    """The confusion matrix, with actual classes down and predicted ones across."""
    predicted = confusion.names[: confusion.counts.shape[1]]
    rows = [
        (name, *(confusion.cell_text(actual, column) for column in range(len(predicted))))
        for actual, name in enumerate(confusion.names)
    ]
    header = (translate("Evaluation", "Actual ↓  Predicted →"), *predicted)
    return Grid(header, rows, title=translate("Evaluation", "Confusion matrix"))


def mistakes_table(confusion: Confusion, most: int = MAX_MISTAKES_LISTED) -> Grid:
    """The pairs of classes that are confused most often."""
    header = (
        translate("Evaluation", "Actual"),
        translate("Evaluation", "Predicted"),
        translate("Evaluation", "Rows"),
    )
    names = confusion.names
    rows = [
        (names[actual], names[predicted], weight_text(confusion.counts[actual, predicted]))
        for actual, predicted in confusion.commonest_mistakes(most)
    ]
    return Grid(header, rows, title=translate("Evaluation", "Commonest mistakes"), name_columns=2)


def focus_metrics(outcomes: Outcomes | None) -> FocusMetrics | None:
    """Sensitivity and the like, where the outcomes are of classes and one is the focus."""
    return outcomes.focus_metrics if isinstance(outcomes, ClassOutcomes) else None


def focus_table(evaluation: Evaluation) -> Grid:
    """The focus class's figures on the training rows and on the scored ones. Empty without one."""
    scored = {translate("Evaluation", "Training"): evaluation.training_outcomes}
    if evaluation.source is not Source.TRAINING:
        scored[_scored_rows_name(evaluation)] = evaluation.outcomes
    columns = {name: found for name, of in scored.items() if (found := focus_metrics(of))}
    if not columns or (focus := evaluation.tree.focus) is None:
        return Grid((), ())
    names = (
        translate("Evaluation", "Sensitivity"),
        translate("Evaluation", "Specificity"),
        translate("Evaluation", "PPV"),
        translate("Evaluation", "NPV"),
        translate("Evaluation", "Youden's J"),
        translate("Evaluation", "Kappa"),
        AUC.heading,
        translate("Evaluation", "Risk (SE)"),
    )
    rows = list(zip(names, *map(_focus_cells, columns.values()), strict=True))
    title = translate("Evaluation", "Finding “{name}”, with 95% ranges").format(name=focus.name)
    return Grid((translate("Evaluation", "Measure"), *columns), rows, title=title)


def _scored_rows_name(evaluation: Evaluation) -> str:
    if evaluation.is_cross_validated:
        return translate("Evaluation", "Cross-validation")
    if evaluation.source.is_validation:
        return translate("Evaluation", "Validation rows")
    return translate("Evaluation", "Test rows")


def _focus_cells(metrics: FocusMetrics) -> list[str]:
    shares = metrics.sensitivity, metrics.specificity, metrics.ppv, metrics.npv
    return [
        *(with_range(share, percent) for share in shares),
        _three_places(metrics.youden),
        _three_places(metrics.kappa),
        with_range(metrics.auc, _three_places),
        f"{_three_places(metrics.risk)} ({_three_places(metrics.risk_se)})",
    ]


def with_range(estimate: Estimate, text: Callable[[float], str]) -> str:
    """'80.0% (78.1–81.8)'."""
    if math.isnan(estimate.low):
        return text(estimate.value)
    low, high = (text(end).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{text(estimate.value)} ({low}–{high})"


def _three_places(figure: float) -> str:
    return "–" if math.isnan(figure) else f"{round(figure, 3) + 0.0:.3f}".replace("-", "−")


def importance_table(tree: Tree, stability: Stability | None = None) -> Grid:
    """The features that the tree uses, the most important first."""
    header = [translate("Evaluation", "Feature"), translate("Evaluation", "Importance")]
    rows: list[tuple[str, ...]] = [(name, percent(share)) for name, share in ranked_features(tree)]
    if stability:
        header.append(translate("Trust", "Rebuilds"))
        text = translate("Trust", "{count} of {all}")
        rows = [(*row, text.format(count=stability.columns[row[0]], all=REBUILDS)) for row in rows]
    return Grid(tuple(header), rows, title=translate("Evaluation", "Feature importance"))


def evaluation_text(evaluation: Evaluation, comparison: MethodComparison | None = None) -> str:
    """Everything that the Evaluation tab shows, for a terminal."""
    tree, outcomes = evaluation.tree, evaluation.outcomes
    figures = [(shown.name, shown.value, shown.detail) for shown in wording.figures(evaluation)]
    if outcomes and (diagnostic := outcomes.diagnostic()) and diagnostic.figure:
        figures.append(diagnostic.figure)
    blocks = [
        [f"{method_name(tree.settings.method)} · {leaves_text(tree.leaf_count)}"],
        _aligned(figures, right=[1]),
        list(map(one_line, _notes(evaluation))),
    ]
    compared = comparison_blocks(comparison) if comparison else ()
    for each in (*evaluation_tables(evaluation, comparison), *compared):
        if isinstance(each, Grid):
            blocks.append([each.title, *_aligned([each.header, *each.rows], each.figure_columns)])
        else:
            blocks.append([one_line(str(each))])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def evaluation_json(
    evaluation: Evaluation, comparison: MethodComparison | None = None
) -> dict[str, object]:
    """The evaluation as plain data. Shares run from 0 to 1; an undefined one is None."""
    tree, outcomes, key = evaluation.tree, evaluation.outcomes, evaluation.measure.key
    data: dict[str, object] = {
        "method": tree.settings.method.value,
        "leaves": tree.leaf_count,
        "source": evaluation.source.value,
        "folds": len(evaluation.folds.folds) if evaluation.folds else None,
        "held_out": evaluation.held_out,
        "held_out_by": evaluation.held_out_by,
        key: _value(outcomes.performance if outcomes else None),
        f"training_{key}": _value(evaluation.training),
        f"validation_{key}": _value(evaluation.validation),
        "baseline": _value(outcomes.baseline if outcomes else None),
        "verdict": evaluation.verdict.value,
        "overfits": evaluation.overfits,
        "notes": _notes(evaluation),
        "leaks": list(evaluation.leaks),
    }
    if outcomes:
        estimate = outcomes.performance.estimate
        data |= {"rows": round(outcomes.rows), f"{key}_range": [estimate.low, estimate.high]}
        data |= {"verdict_by": outcomes.criterion.measure.key}
        data |= _criterion_data(outcomes.criterion) | outcomes.data()
    if trained := focus_metrics(evaluation.training_outcomes):
        data |= {f"training_{name}": figure for name, figure in trained.data().items()}
    data["importance"] = dict(ranked_features(tree))
    if comparison:
        data |= comparison_data(comparison, key)
    return {name: _defined(value) for name, value in data.items()}


def comparison_data(comparison: MethodComparison, key: str) -> dict[str, object]:
    """The methods, yardsticks and stability as plain data. `key` names the methods' figure."""

    def figures(result: Result, name: str) -> dict[str, object]:
        return {
            name: result.held_out.value,
            f"{name}_range": [result.held_out.low, result.held_out.high],
            "auc": next((value for of, value in result.scores if of is AUC), None),
            **_criterion_data(result.criterion),
        }

    def share(count: int | None) -> float | None:
        return None if count is None else count / REBUILDS

    stability = comparison.stability
    data = {
        "methods": [
            {"method": of.settings.method.value, **figures(of, key), "leaves": of.leaf_count}
            for of in comparison.methods
        ],
        "yardsticks": {name: figures(of, "score") for name, of in comparison.yardsticks.items()},
        "stability": stability
        and {
            "root": share(stability.root),
            "highest": share(stability.highest),
            "columns": {name: share(count) for name, count in stability.columns.items()},
        },
        "compared_on": {"rows": comparison.rows, "folds": comparison.fold_count},
    }
    return {name: _defined(value) for name, value in data.items()}


def _criterion_data(criterion: Criterion) -> dict[str, object]:
    key, estimate = criterion.measure.key, criterion.estimate
    return {key: estimate.value, f"{key}_range": [estimate.low, estimate.high]}


def _notes(evaluation: Evaluation) -> list[str]:
    return [
        wording.verdict(evaluation),
        *wording.warnings(evaluation),
        *wording.explanations(evaluation),
    ]


def _value(performance: Performance | None) -> float | None:
    return performance.estimate.value if performance else None


def _defined(value: object) -> object:
    """The value, with None for each number that JSON cannot hold."""
    if isinstance(value, dict):
        return {name: _defined(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(_defined, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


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

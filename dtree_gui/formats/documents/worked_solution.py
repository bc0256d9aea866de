"""Every step of a tree's growth, worked out as Markdown with LaTeX formulas."""

from collections.abc import Iterator

from dtree_gui.core.base.blocks import Block, Grid, Heading, Listing, Note
from dtree_gui.core.base.errors import LimitError, OutputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import leaves_text, rows_text, sentences_text, translate
from dtree_gui.core.explanation import arithmetic, ranking
from dtree_gui.core.explanation.node_summary import (
    contents_text,
    fallback_note,
    leaf_outcome,
    node_rule,
    split_remarks,
)
from dtree_gui.core.explanation.score_text import score_text
from dtree_gui.core.explanation.split_search import (
    SplitSearch,
    growth_levels,
    growth_order,
    has_search,
    search_at,
    search_in,
)
from dtree_gui.core.explanation.threshold_scan import scan_thresholds, scan_working
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.settings import method_name, pruning_name, score_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.documents.tree_picture import tree_picture
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export_options import ExportOptions

MOST_STEPS = 5_000
MOST_CANDIDATES = 30  # ranked in a step
MOST_WORKED = 500  # steps x features; past this only the split made is worked out
_MOST_VALUES = 8
_DEEPEST_WHOLE_RULE = 30


def worked_solution(
    fit: Fit, options: ExportOptions, progress: Progress = no_progress
) -> list[Block]:
    """The whole document."""
    tree, training = fit.tree, fit.grown_on
    if training is None:
        raise OutputError(
            translate("Export", "A worked solution needs the rows that the tree was built from.")
        )
    _check_size(tree)
    numbers = {node: number for number, node in enumerate(growth_order(tree), 1)}
    in_full = max(len(numbers), 1) * len(tree.schema.features) <= MOST_WORKED
    parts = list(_opening(tree, options.source, in_full))
    for node, level in growth_levels(tree, training):
        step = part(progress, (numbers[node] - 1) / len(numbers), numbers[node] / len(numbers))
        search = search_in(tree, training, node, level, MOST_CANDIDATES, step)
        heading = translate("WorkedSolution", "Step {number}: {rule}")
        parts.append(_heading(2, heading.format(number=numbers[node], rule=_place(tree, node))))
        parts += [_rows(tree, node), *_working(search, in_full, step)]
        parts += [
            Note(sentences_text(split_remarks(tree, node))),
            _branches(tree, node, numbers),
        ]
    if not numbers:
        parts += _single_leaf(tree, training, in_full, progress)
    parts += [
        _heading(2, translate("WorkedSolution", "The tree")),
        *tree_picture(tree, part(progress, 1, 1)),
        Listing(tree_text(tree)),
    ]
    return [block for block in parts if str(block)]


def _check_size(tree: Tree) -> None:
    steps = len(tree.live) - tree.leaf_count
    if steps > MOST_STEPS:
        message = translate(
            "WorkedSolution",
            "The tree has {count:,} splits, and a worked solution covers up to {limit:,}. "
            "Prune the tree or set a depth limit.",
        )
        raise LimitError(message.format(count=steps, limit=MOST_STEPS))


def _opening(tree: Tree, title: str, in_full: bool) -> Iterator[Block]:
    heading = translate("WorkedSolution", "Worked solution")
    if title:
        heading = translate("WorkedSolution", "Worked solution: {title}").format(title=title)
    yield _heading(1, heading)
    settings = tree.growth_settings
    facts = {
        translate("WorkedSolution", "Label"): tree.schema.label.name,
        translate("WorkedSolution", "Method"): method_name(settings.method),
        translate("WorkedSolution", "Score"): score_name(settings.score),
        translate("WorkedSolution", "Pruning"): pruning_name(settings.pruning),
        translate("WorkedSolution", "Result"): leaves_text(tree.leaf_count),
    }
    yield from ([Grid(list(facts), [list(facts.values())])])
    notation = translate(
        "WorkedSolution",
        "In each step D is the set of rows at the node, and D¹, D², … its branches.",
    )
    yield Note(sentences_text([notation, arithmetic.rounding_note().text]))
    yield Note(fallback_note(tree))
    if not in_full:
        yield Note(
            translate(
                "WorkedSolution",
                "To keep this short, only the foremost split of a step is worked out.",
            )
        )


def _single_leaf(
    tree: Tree, training: Dataset, in_full: bool, progress: Progress
) -> Iterator[Block]:
    yield _heading(2, node_rule(tree, ROOT))
    yield _rows(tree, ROOT)
    if has_search(tree, ROOT):
        yield from _working(search_at(tree, training, ROOT, progress), in_full, progress)
    yield Note(sentences_text(leaf_outcome(tree, ROOT)))


def _place(tree: Tree, node: int) -> str:
    """The node's rule. Far down, just its last test, or the cost would grow as depth squared."""
    if tree.node_depth[node] <= _DEEPEST_WHOLE_RULE:
        return node_rule(tree, node)
    last = branch_conditions(tree, int(tree.nodes.parent[node]))[tree.branch(node)]
    return f"… {condition_text(tree.schema.features[last.feature], last, _MOST_VALUES)}"


def _rows(tree: Tree, node: int) -> Note:
    text = translate("WorkedSolution", "The node has {rows} ({classes}).")
    classes = contents_text(tree, node)
    return Note(text.format(rows=rows_text(float(tree.rows[node])), classes=classes))


def _working(search: SplitSearch, in_full: bool, progress: Progress) -> Iterator[Block]:
    """The candidates' arithmetic in the table's order, as by hand, and then their ranking."""
    yield from (arithmetic.node_working(search))
    shown = search.candidates if in_full else [search.foremost]
    for candidate in sorted(
        (each for each in shown if each.partition), key=lambda each: each.feature
    ):
        progress(1)
        yield _heading(3, ranking.title(search, candidate))
        if in_full and (scan := scan_thresholds(search, candidate)):
            yield from (scan_working(scan, candidate))
        yield from (arithmetic.candidate_working(search, candidate))
    yield _heading(3, translate("WorkedSolution", "The choice"))
    yield from ([*arithmetic.average_working(search), _ranking(search)])
    feature_count = len(search.tree.schema.features)
    if feature_count > MOST_CANDIDATES:
        text = translate("WorkedSolution", "These are the best of {count:,} features.")
        yield Note(text.format(count=feature_count))
    yield from ([Note(sentences_text(ranking.verdict(search)))])


def _ranking(search: SplitSearch) -> Grid:
    names, shown = ranking.figure_names(search), search.candidates[: MOST_CANDIDATES + 1]
    rows = []
    for candidate in shown:
        figures = ranking.figures_of(search, candidate)
        texts = map(score_text, figures) if figures else ["–"] * len(names)
        rows.append([ranking.title(search, candidate), *texts, ranking.remark(candidate)])
    header = [translate("WorkedSolution", "Feature"), *names, translate("WorkedSolution", "Result")]
    return Grid(header, rows, next((row for row, each in enumerate(shown) if each.made), None))


def _branches(tree: Tree, node: int, numbers: dict[int, int]) -> Grid:
    """What becomes of each branch: a leaf and why, or the step that splits it."""
    feature, rows = tree.schema.features[tree.split(node).feature], []
    for child, condition in zip(tree.children(node), branch_conditions(tree, node), strict=True):
        if child in numbers:
            outcome = translate("WorkedSolution", "It is split in step {number}.")
            outcome = outcome.format(number=numbers[child])
        else:
            outcome = sentences_text(leaf_outcome(tree, child))
        classes = contents_text(tree, child) or "0"
        rows.append([condition_text(feature, condition, _MOST_VALUES), classes, outcome])
    header = [
        translate("WorkedSolution", "Branch"),
        translate("WorkedSolution", "Rows"),
        translate("WorkedSolution", "Result"),
    ]
    return Grid(header, rows, name_columns=3)


def _heading(level: int, text: str) -> Heading:
    return Heading(text, level)

"""The report and the slides. They hold counts and names, but no data rows."""

from collections.abc import Iterator

from dtree_gui.bundled import VERSION
from dtree_gui.core.base.blocks import Block, Grid, Heading, Headline, Headlines, Note
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import (
    leaves_text,
    percent,
    rows_text,
    sentences_text,
    translate,
    weight_text,
)
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.settings import Pruning, method_name, pruning_name, score_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.documents.evaluation_text import evaluation_tables
from dtree_gui.formats.documents.tree_picture import tree_picture
from dtree_gui.formats.export_options import ExportOptions

MOST_RULES = 500


def report_blocks(
    fit: Fit, options: ExportOptions, progress: Progress = no_progress
) -> list[Block]:
    """The findings, the tree and its segments; then the evaluation, the data and the settings."""
    tree = fit.tree
    title, facts = _cover(tree, options)
    return [
        Heading(title, 1),
        Note(facts, quiet=True),
        Heading(translate("Report", "The tree")),
        *tree_picture(tree, progress),
        *_history(tree),
        Heading(translate("Report", "Evaluation")),
        *_evaluation(options.evaluation),
        Heading(translate("Report", "Data")),
        *_data(fit),
        Heading(translate("Report", "Settings")),
        setting_values(tree),
        Note(f"dtree-gui {VERSION}", quiet=True),
    ]


def slides_bytes(fit: Fit, options: ExportOptions, progress: Progress = no_progress) -> bytes:
    """The findings, the tree, its segments and the evaluation, for PowerPoint."""
    from dtree_gui.formats.documents.writers.slides import Deck  # slow to import
    from dtree_gui.formats.documents.writers.tree_slides import add_tree

    deck = Deck(*_cover(fit.tree, options))
    add_tree(deck, fit.tree, translate("Report", "The tree"), part(progress, 0, 0.8))
    deck.add_section(translate("Report", "Evaluation"), list(_evaluation(options.evaluation)))
    return bytes(deck)


def _cover(tree: Tree, options: ExportOptions) -> tuple[str, str]:
    title = translate("Report", "Decision tree for {label}").format(label=tree.schema.label.name)
    facts = [
        options.source,
        method_name(tree.settings.method),
        leaves_text(tree.leaf_count),
        translate("Report", "depth {depth:,}").format(depth=tree.depth),
    ]
    return options.title or title, " · ".join(filter(None, facts))


def _history(tree: Tree) -> Iterator[Note]:
    notes = []
    if tree.grown_leaf_count > tree.leaf_count:
        pruned = translate("Report", "The tree was pruned from {grown} to {left}.")
        grown, left = leaves_text(tree.grown_leaf_count), leaves_text(tree.leaf_count)
        notes.append(pruned.format(grown=grown, left=left))
    if tree.fell_back:
        notes.append(
            translate("Report", "The method alone gave one leaf, so this tree was grown as CART.")
        )
    if tree.chosen_alpha is not None:
        notes.append(translate("Report", "The tree's size was picked by hand."))
    if tree.is_edited:
        notes.append(translate("Report", "The tree was edited by hand."))
    if notes:
        yield Note(sentences_text(notes), quiet=True)


def _evaluation(evaluation: Evaluation | None) -> Iterator[Block]:
    if evaluation is None:
        yield Note(translate("Report", "The tree has not been evaluated here."))
        return
    yield Headlines([Headline(f.name, f.value, f.detail) for f in wording.figures(evaluation)])
    yield Note(wording.verdict(evaluation))
    yield Note(sentences_text(wording.explanations(evaluation)), quiet=True)
    yield from evaluation_tables(evaluation)


def _data(fit: Fit) -> Iterator[Block]:
    grown_on = rows_text(fit.tree.rows[ROOT])
    if fit.recipe is None:
        size = translate("Report", "The tree was grown on {grown_on}.").format(grown_on=grown_on)
    else:
        size = translate("Report", "The table has {rows}. The tree was grown on {grown_on}.")
        size = size.format(rows=rows_text(fit.recipe.table.row_count), grown_on=grown_on)
    yield Note(size)
    yield from (grid for grid in (column_summary(fit), class_counts(fit.tree)) if grid.rows)


def column_summary(fit: Fit) -> Grid:
    """Each column's part in the tree. Of an ignored column, only the name is told."""
    schema, table = fit.tree.schema, fit.recipe.table if fit.recipe else None
    described = {feature.name: _type_and_values(feature) for feature in schema.features}
    described[schema.label.name] = (translate("Report", "label"), _values(schema.label))
    header = (
        translate("Report", "Column"),
        translate("Report", "Type"),
        translate("Report", "Values"),
    )
    title = translate("Report", "Columns")
    if table is None:
        return Grid(header, [(name, *of) for name, of in described.items()], None, title, 3)
    rows = tuple(
        (column.name, *described[column.name], f"{column.missing.sum():,}")
        if column.name in described
        else (column.name, translate("Report", "ignored"), "", "")
        for column in table.columns
    )
    return Grid((*header, translate("Report", "Missing")), rows, title=title, name_columns=3)


def class_counts(tree: Tree) -> Grid:
    """The rows of each class that the tree was grown on."""
    header = (
        translate("Report", "Class"),
        translate("Report", "Rows"),
        translate("Report", "Share"),
    )
    root = tree.values[ROOT]
    rows = tuple((p.name, weight_text(p.rows), percent(p.rows / root.rows)) for p in root.parts)
    return Grid(header, rows, title=translate("Report", "Classes"))


def setting_values(tree: Tree) -> Grid:
    """Every setting that had a say in the tree."""
    settings, none = tree.settings, translate("Report", "none")
    grouping = (translate("Report", "a branch per value"), translate("Report", "two groups"))
    missing = (
        translate("Report", "sent to the best side"),
        translate("Report", "shared by weight"),
    )
    reuse = (translate("Report", "may be used again"), translate("Report", "once per path"))
    rows = [
        (translate("Report", "Method"), method_name(settings.method)),
        (translate("Report", "Score"), score_name(settings.score)),
        (translate("Report", "Charge for possible splits"), _yes_no(settings.charge_splits)),
        (translate("Report", "Discrete features"), grouping[settings.two_groups]),
        (translate("Report", "Continuous features"), reuse[settings.continuous_once]),
        (translate("Report", "Missing values in training"), missing[settings.share_missing]),
        (translate("Report", "Least rows in a branch"), str(settings.least_rows or none)),
        (
            translate("Report", "Depth limit"),
            none if settings.max_depth is None else str(settings.max_depth),
        ),
        (translate("Report", "Split at zero gain"), _yes_no(settings.split_at_zero_gain)),
        (translate("Report", "Pruning"), pruning_name(settings.pruning)),
    ]
    if settings.pruning is Pruning.ERROR_BASED:
        rows.append((translate("Report", "Pruning confidence"), f"{settings.confidence * 100:g}%"))
    if settings.pruning.needs_validation:
        name = translate("Report", "Share held out, failing a validation file")
        rows.append((name, f"{settings.validation_share * 100:g}%"))
    rows += [
        (translate("Report", "Regrow a single leaf as CART"), _yes_no(settings.regrow_single_leaf)),
        (translate("Report", "Balance classes"), _yes_no(settings.balance_classes)),
        (translate("Report", "Seed"), str(settings.seed)),
    ]
    header = (translate("Report", "Setting"), translate("Report", "Value"))
    return Grid(header, rows, name_columns=2)


def _type_and_values(feature: Feature) -> tuple[str, str]:
    if feature.is_numeric:
        return translate("Report", "continuous"), _values(feature)
    return translate("Report", "discrete"), _values(feature)


def _values(feature: Feature) -> str:
    if feature.span:
        low, high = map(feature.text, feature.span)
        return translate("Report", "{low} to {high}").format(low=low, high=high)
    if not feature.values:
        return ""
    return translate("Report", "{count:,} distinct").format(count=len(feature.values))


def _yes_no(is_on: bool) -> str:
    return translate("Report", "yes") if is_on else translate("Report", "no")

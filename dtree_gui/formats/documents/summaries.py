"""The report's tables of what went into a tree: its columns, its classes and its settings."""

from dtree_gui.core.base.blocks import Grid
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.words import percent, translate, weight_text
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Pruning, method_name, pruning_name, score_name
from dtree_gui.core.tree.tree import ROOT, Tree


def column_summary(fit: Fit) -> Grid:
    """Each column's part in the tree. Of an ignored column, only the name is told."""
    schema, title = fit.tree.schema, translate("Report", "Columns")
    kinds = {
        Kind.DISCRETE: translate("Report", "discrete"),
        Kind.CONTINUOUS: translate("Report", "continuous"),
        Kind.DATE: translate("Report", "date"),
        Kind.ORDERED: translate("Report", "ordered"),
    }
    described = {each.name: (kinds[each.kind], _values(each)) for each in schema.features}
    described[schema.label.name] = (translate("Report", "label"), _values(schema.label))
    header = [
        translate("Report", "Column"),
        translate("Report", "Type"),
        translate("Report", "Values"),
    ]
    if fit.recipe is None:
        return Grid(header, [(name, *of) for name, of in described.items()], None, title, 3)
    types = fit.recipe.choices.types
    others = {
        ColumnType.COUNT: translate("Report", "count"),
        ColumnType.WEIGHT: translate("Report", "weight"),
    }
    rows = [
        (column.name, *described[column.name], f"{column.missing.sum():,}")
        if column.name in described
        else (column.name, others.get(types[column.name], translate("Report", "ignored")), "", "")
        for column in fit.recipe.table.columns
    ]
    return Grid([*header, translate("Report", "Missing")], rows, None, title, 3)


def class_counts(tree: Tree) -> Grid:
    """The rows of each class that the tree was grown on."""
    header = (
        translate("Report", "Class"),
        translate("Report", "Rows"),
        translate("Report", "Share"),
    )
    root = tree.values[ROOT]
    rows = [(part.name, weight_text(part.rows), percent(part.probability)) for part in root.parts]
    return Grid(header, rows, title=translate("Report", "Classes"))


def setting_names() -> dict[str, str]:
    """Every field of Settings, in the order shown."""
    return {
        "method": translate("Report", "Method"),
        "score": translate("Report", "Score"),
        "max_leaves": translate("Report", "Most leaves"),
        "max_depth": translate("Report", "Depth limit"),
        "least_rows": translate("Report", "Least rows in a branch"),
        "least_rows_to_split": translate("Report", "Least rows to split"),
        "two_groups": translate("Report", "Split discrete features in two"),
        "share_missing": translate("Report", "Share missing values among the branches"),
        "continuous_once": translate("Report", "Use a continuous feature once per path"),
        "charge_splits": translate("Report", "Charge for possible splits"),
        "charge_thresholds": translate("Report", "C4.5's charge on thresholds"),
        "sized_thresholds": translate("Report", "C4.5's least split size"),
        "plain_thresholds": translate("Report", "Round thresholds"),
        "look_ahead": translate("Report", "Look ahead"),
        "search_budget": translate("Report", "Search within the limit on leaves"),
        "split_at_zero_gain": translate("Report", "Split at zero gain"),
        "pruning": translate("Report", "Pruning"),
        "confidence": translate("Report", "Pruning confidence"),
        "error_margin": translate("Report", "Margin over the least error"),
        "try_larger_branches": translate("Report", "Try 7 rows in a branch"),
        "validation_share": translate("Report", "Share held out, failing a validation file"),
        "merge_same_class": translate("Report", "Merge subtrees of one class"),
        "regrow_single_leaf": translate("Report", "Regrow a single leaf as CART"),
        "balance_classes": translate("Report", "Balance classes"),
        "seed": translate("Report", "Seed"),
    }


def setting_values(tree: Tree) -> Grid:
    """Every setting that had a say in the tree. A switch that is off, or no limit, had none."""
    settings = tree.settings
    shares = {
        "confidence": settings.pruning is Pruning.ERROR_BASED,
        "error_margin": settings.pruning is Pruning.COST_COMPLEXITY,
        "validation_share": settings.pruning.needs_validation,
    }
    texts = {
        "method": method_name(settings.method),
        "score": score_name(settings.score),
        "pruning": pruning_name(settings.pruning),
        "seed": str(settings.seed),
        "max_depth": "" if settings.max_depth is None else str(settings.max_depth),
    }
    for field, value in vars(settings).items():
        if field in shares:
            texts[field] = f"{value * 100:g}%" if shares[field] else ""
        elif value:
            texts.setdefault(field, translate("Report", "yes") if value is True else str(value))
    rows = [(name, texts[field]) for field, name in setting_names().items() if texts.get(field)]
    if focus := tree.focus:
        rows.append((translate("Report", "Focus"), focus.name))
        if focus.cost is not None:
            rows.append((translate("Report", "Cost of missing it"), number_text(focus.cost)))
    return Grid((translate("Report", "Setting"), translate("Report", "Value")), rows, None, "", 2)


def _values(feature: Feature) -> str:
    if feature.span:
        low, high = map(feature.text, feature.span)
        return translate("Report", "{low} to {high}").format(low=low, high=high)
    if not feature.values:
        return ""
    return translate("Report", "{count:,} distinct").format(count=len(feature.values))

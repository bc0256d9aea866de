"""The report's tables on the data and the settings."""

from dtree_gui.core.base.words import percent, translate, weight_text
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.settings import Pruning, method_name, pruning_name, score_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.documents.evaluation_text import TextTable


def column_summary(fit: Fit) -> TextTable:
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
        return TextTable(title, header, tuple((name, *of) for name, of in described.items()), 3)
    rows = tuple(
        (column.name, *described[column.name], f"{column.missing.sum():,}")
        if column.name in described
        else (column.name, translate("Report", "ignored"), "", "")
        for column in table.columns
    )
    return TextTable(title, (*header, translate("Report", "Missing")), rows, 3)


def class_counts(tree: Tree) -> TextTable:
    """The rows of each class that the tree was grown on."""
    header = (
        translate("Report", "Class"),
        translate("Report", "Rows"),
        translate("Report", "Share"),
    )
    root = tree.values[ROOT]
    rows = tuple((p.name, weight_text(p.rows), percent(p.rows / root.rows)) for p in root.parts)
    return TextTable(translate("Report", "Classes"), header, rows)


def setting_values(tree: Tree) -> TextTable:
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
    return TextTable("", header, tuple(rows), name_columns=2)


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

"""One self-contained HTML page about a tree. It holds counts and names, but no data rows."""

import base64
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_gui.bundled import VERSION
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
from dtree_gui.core.tree.rules import Rule, Rules, also_explanation
from dtree_gui.core.tree.settings import Pruning, method_name, pruning_name, score_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.formats.documents import html
from dtree_gui.formats.documents.evaluation_text import TextTable, evaluation_tables
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.tables.rule_files import rule_headings

MOST_RULES = 500
_MOST_VALUES_IN_A_RULE = 30


def report_html(fit: Fit, options: ExportOptions, progress: Progress = no_progress) -> str:
    """The picture, the evaluation, the rules, a summary of the data, and the settings."""
    tree = fit.tree
    title = translate("Report", "Decision tree for {label}").format(label=tree.schema.label.name)
    facts = [
        options.title,
        method_name(tree.settings.method),
        leaves_text(tree.leaf_count),
        translate("Report", "depth {depth:,}").format(depth=tree.depth),
    ]
    body = [
        html.element("h1", title),
        html.element("p", " · ".join(filter(None, facts)), "quiet"),
        *_picture(tree, part(progress, 0, 0.7)),
        *_evaluation(options.evaluation),
        html.section(_data(fit)),
        html.section(_settings(tree)),
        *_rules(tree, part(progress, 0.7, 1)),
        html.element("footer", f"dtree-gui {VERSION}", "quiet"),
    ]
    return html.page(title, body)


def _picture(tree: Tree, progress: Progress) -> Iterator[str]:
    from dtree_gui.drawing.pictures.picture import picture_bytes  # matplotlib is slow to import
    from dtree_gui.drawing.pictures.sheet import view_for_a_page

    progress(0)
    view = view_for_a_page(tree, part(progress, 0, 0.5))
    svg = picture_bytes(tree, "svg", view.folded, ROOT, view.direction, part(progress, 0.5, 1))
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    yield html.image(source, translate("Report", "The tree. The rules below say the same."))
    notes = []
    if view.folded:
        notes.append(translate("Report", "The lower levels are folded to fit the page."))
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
    yield html.element("p", sentences_text(notes), "quiet")


def _evaluation(evaluation: Evaluation | None) -> Iterator[str]:
    yield html.element("h2", translate("Report", "Evaluation"))
    if evaluation is None:
        yield html.element("p", translate("Report", "The tree has not been evaluated here."))
        return
    yield html.figures(wording.figures(evaluation))
    yield html.element("p", wording.verdict(evaluation))
    explanations = wording.explanations(evaluation)
    if evaluation.outcomes and (roc := evaluation.outcomes.roc):
        area = translate("Report", "The area under the ROC curve is {auc:.3f}.")
        explanations = [*explanations, area.format(auc=roc.auc)]
    yield html.element("p", sentences_text(explanations), "quiet")
    yield html.side_by_side(map(html.table, evaluation_tables(evaluation)))


def _data(fit: Fit) -> Iterator[str]:
    yield html.element("h2", translate("Report", "Data"))
    grown_on = rows_text(fit.tree.rows[ROOT])
    if fit.recipe is None:
        size = translate("Report", "The tree was grown on {grown_on}.").format(grown_on=grown_on)
    else:
        size = translate("Report", "The table has {rows}. The tree was grown on {grown_on}.")
        size = size.format(rows=rows_text(fit.recipe.table.row_count), grown_on=grown_on)
    yield html.element("p", size)
    tables = [column_summary(fit), class_counts(fit.tree)]
    yield html.side_by_side(map(html.table, tables))


def _settings(tree: Tree) -> Iterator[str]:
    whole = setting_values(tree)
    middle = (len(whole.rows) + 1) // 2
    halves = (replace(whole, rows=rows) for rows in (whole.rows[:middle], whole.rows[middle:]))
    yield html.element("h2", translate("Report", "Settings"))
    yield html.side_by_side(map(html.table, halves))


def _rules(tree: Tree, progress: Progress) -> Iterator[str]:
    progress(0)
    rules = Rules(tree)
    listed = np.sort(np.argsort(-rules.rows, kind="stable")[:MOST_RULES]).tolist()
    worded = []
    for done, index in enumerate(listed):
        progress(done / len(listed))
        worded.append(rules.rule(index, _MOST_VALUES_IN_A_RULE))
    yield html.element("h2", translate("Report", "Rules"))
    if len(listed) < len(rules):
        note = translate(
            "Report",
            "These are the {listed:,} rules with the most rows, of {count:,}. "
            "Export the rules as text or as a table to have them all.",
        )
        yield html.element("p", note.format(listed=len(listed), count=len(rules)))
    if any(rule.also for rule in worded):
        yield html.element("p", also_explanation(), "quiet")
    table = TextTable("", rule_headings()[:-1], tuple(map(_rule_row, worded)), name_columns=3)
    yield html.table(table, "rules", asides=[rule.also_text for rule in worded])


def _rule_row(rule: Rule) -> tuple[str, ...]:
    rows = weight_text(rule.value.rows)
    return str(rule.number), rule.conditions, rule.value.text, rows, rule.confidence_text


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

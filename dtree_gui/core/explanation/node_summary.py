"""What the tree alone says of a node, with or without its rows."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.words import rows_text, translate, weight_text
from dtree_gui.core.explanation.score_text import amount_text, listed, score_text, told_apart
from dtree_gui.core.learning.pruning import ERROR_MARGIN
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Pruning, Score, method_name
from dtree_gui.core.tree.target import Part
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

_MOST_VALUES_IN_A_RULE = 8
_MOST_CONDITIONS = 20
_ALPHA_DECIMALS = 4
_PRUNING_STOPS = {
    Pruning.ERROR_BASED: Stop.ERROR_BASED,
    Pruning.COST_COMPLEXITY: Stop.COST_COMPLEXITY,
    Pruning.PRE: Stop.PRE_PRUNED,
    Pruning.POST: Stop.POST_PRUNED,
}


@dataclass(frozen=True)
class Summary:
    """A node in words."""

    rule: str
    size: str  # its rows, and how mixed they are
    classes: tuple[Part, ...]  # those that have rows
    outcome: list[str]  # a leaf's class and why it stopped; nothing for a split
    remarks: list[str]  # on pruning that spared a split, and on edits


def summarise(tree: Tree, node: int) -> Summary:
    """Describe a node of the tree in use."""
    is_leaf = tree.is_leaf[node]
    return Summary(
        node_rule(tree, node),
        _size(tree, node),
        tuple(part for part in tree.values[node].parts if part.rows),
        leaf_outcome(tree, node) if is_leaf else [],
        [] if is_leaf else split_remarks(tree, node),
    )


def contents_text(tree: Tree, node: int) -> str:
    """What a node's rows are."""
    return counts_text(tree, tree.nodes.sums[node])


def counts_text(tree: Tree, counts: Floats) -> str:
    """The classes that have rows: '是: 8, 否: 9'."""
    entry, classes = translate("Summary", "{name}: {count}"), tree.schema.label.values
    present = np.flatnonzero(counts).tolist()
    return listed([entry.format(name=classes[k], count=weight_text(counts[k])) for k in present])


def leaf_outcome(tree: Tree, node: int) -> list[str]:
    """A leaf's class, why it is a leaf, and how any tie between classes was settled."""
    name, stop = tree.values[node].text, tree.stop(node)
    sentences = [translate("Summary", "This leaf predicts “{name}”.").format(name=name)]
    sentences += [_stop_text(tree, node), _compared(tree, node, stop)]
    tied = np.flatnonzero(
        tree.values.figures[node] >= tree.values.figures[node].max() - TIE
    ).tolist()
    if len(tied) > 1:
        text = translate(
            "Summary", "The classes {names} tie, and a tie goes to the one seen first in the table."
        )
        sentences.append(text.format(names=listed([tree.schema.label.values[k] for k in tied])))
    counts = tree.nodes.sums[node]
    if counts[tree.values.predictions[node]] < counts.max() - TIE:
        sentences.append(translate("Summary", "That class weighs most once classes are balanced."))
    return [sentence for sentence in sentences if sentence]


def fallback_note(tree: Tree) -> str:
    """Why the working is CART's although another method was asked for; nothing if it is not."""
    text = translate(
        "Summary", "{method} alone gave a single leaf, so this tree was grown as CART instead."
    )
    return text.format(method=method_name(tree.settings.method)) if tree.fell_back else ""


def node_rule(tree: Tree, node: int) -> str:
    """What a row must meet to reach the node. A very long rule keeps its end."""
    if node == ROOT:
        return translate("Summary", "All training rows")
    conditions = path_conditions(tree, node)
    text = rule_text(tree, conditions[-_MOST_CONDITIONS:], _MOST_VALUES_IN_A_RULE)
    return f"… {text}" if len(conditions) > _MOST_CONDITIONS else text


def _size(tree: Tree, node: int) -> str:
    rows, settings = rows_text(float(tree.rows[node])), tree.growth_settings
    if tree.rows[node] == 0:
        return rows
    mixing = float(settings.impurity(tree.nodes.sums[node] * tree.class_weights))
    text = translate("Summary", "{rows}, entropy {figure}")
    if settings.score is Score.GINI:
        text = translate("Summary", "{rows}, Gini impurity {figure}")
    return text.format(rows=rows, figure=score_text(mixing))


def _stop_text(tree: Tree, node: int) -> str:
    settings = tree.growth_settings
    texts = {
        Stop.PURE: translate("Summary", "It is pure: all its rows are of that class."),
        Stop.EMPTY: translate(
            "Summary", "It is an empty branch: with no rows, it takes its parent's majority."
        ),
        Stop.ONE_ROW: translate("Summary", "Its rows weigh one row or less in all."),
        Stop.NO_FEATURES: translate("Summary", "No features are left to split on."),
        Stop.IDENTICAL_ROWS: translate(
            "Summary", "No feature left has two values among its rows, so nothing can part them."
        ),
        Stop.DEPTH_LIMIT: translate("Summary", "It lies at the depth limit, {depth}."),
        Stop.LEAST_ROWS: translate(
            "Summary", "No split leaves the limit of {rows} in each of two branches."
        ),
        Stop.NO_GAIN: translate("Summary", "No split has any gain."),
        Stop.ERROR_BASED: translate("Summary", "Error-based pruning cut its split."),
        Stop.COST_COMPLEXITY: translate("Summary", "Cost-complexity pruning cut its split."),
        Stop.PRE_PRUNED: translate("Summary", "Pre-pruning refused its split."),
        Stop.POST_PRUNED: translate("Summary", "Post-pruning cut its split."),
        Stop.CHOSEN_SIZE: translate("Summary", "Its split was cut to reach the size chosen."),
        Stop.BY_HAND: translate("Summary", "It was pruned by hand."),
    }
    if settings.charge_splits:
        texts[Stop.NO_GAIN] = translate("Summary", "No split gains more than its charge.")
    if tree.node_depth[node] != settings.max_depth:  # an edit overruled the limit further up
        texts[Stop.DEPTH_LIMIT] = translate("Summary", "It lies past the depth limit, {depth}.")
    text = texts.get(tree.stop(node), "")
    return text.format(depth=settings.max_depth, rows=rows_text(settings.least_rows))


def split_remarks(tree: Tree, node: int) -> list[str]:
    """That a split was edited, or the figures by which pruning spared it."""
    if tree.edited[node]:
        return [translate("Summary", "This node was edited by hand.")]
    rule = _PRUNING_STOPS.get(tree.growth_settings.pruning)
    if tree.chosen_alpha is not None:
        rule = Stop.CHOSEN_SIZE
    # The figures date from the pruning, and an edit further down has made them untrue.
    edits = tree.live[tree.edited[tree.live]].tolist()
    if rule is None or any(node in tree.path(edit) for edit in edits):
        return []
    return [translate("Summary", "Pruning kept this split."), _compared(tree, node, rule)]


def _compared(tree: Tree, node: int, rule: Stop) -> str:
    """The figures that a pruning rule compared at the node, and how it decides."""
    first, second = tree.prune_figures[node].tolist()
    if rule is Stop.ERROR_BASED:
        text = translate(
            "Summary",
            "With a confidence factor of {confidence:g}%, its errors are bounded by {leaf} as a "
            "leaf and {subtree} as a subtree. To stay, a subtree must be lower by over {margin}.",
        )
        leaf, subtree = told_apart(first, second)
        confidence = 100 * tree.growth_settings.confidence
        return text.format(confidence=confidence, leaf=leaf, subtree=subtree, margin=ERROR_MARGIN)
    if rule in (Stop.COST_COMPLEXITY, Stop.CHOSEN_SIZE):
        text = translate(
            "Summary",
            "The split goes once each leaf costs α = {own} or more, and the tree was pruned at "
            "α = {chosen}.",
        )
        own, chosen = told_apart(first, second, _ALPHA_DECIMALS)
        return text.format(own=own, chosen=chosen)
    if rule in (Stop.PRE_PRUNED, Stop.POST_PRUNED):
        return _validation_rule(tree, rule, amount_text(first), amount_text(second))
    return ""


def _validation_rule(tree: Tree, rule: Stop, as_leaf: str, as_split: str) -> str:
    text = translate(
        "Summary",
        "{what}: {leaf} as a leaf, {split} with the subtree. Only a leaf that gets more right "
        "replaces a subtree.",
    )
    if rule is Stop.PRE_PRUNED:
        text = translate(
            "Summary",
            "{what}: {leaf} as a leaf, {split} with the split. Only a split that gets more right "
            "is made.",
        )
    what = translate("Summary", "Validation rows right here")
    if tree.settings.balance_classes:
        what = translate("Summary", "Validation rows right here, weighted by class")
    return text.format(what=what, leaf=as_leaf, split=as_split)

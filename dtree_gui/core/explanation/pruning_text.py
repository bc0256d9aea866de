"""What each pruning rule compares at a node, and how it decides, in words."""

from collections.abc import Callable
from typing import NamedTuple

from dtree_gui.core.base.words import Phrase, phrase, sentences_text, translate
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.score_text import filled, operand_text, told_apart
from dtree_gui.core.learning.pruning import by_leaf_cost
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Pruning
from dtree_gui.core.tree.tree import Stop, Tree


class RuleWording(NamedTuple):
    """A pruning rule's words."""

    figures: Phrase  # its {first} and {second} figures at a node, which for some are {what}
    principle: Phrase
    texts: Callable[[float, float, int], tuple[str, str]] = told_apart


def _merits(as_leaf: float, as_split: float, digits: int) -> tuple[str, str]:
    """The two validation figures as text. A squared error is stored negated, as a merit."""
    return operand_text(abs(as_leaf), digits), operand_text(abs(as_split), digits)


_BY_ALPHA = RuleWording(
    phrase(
        "Pruning",
        "The split goes once each leaf costs α = {first} or more, and the tree was pruned at "
        "α = {second}.",
    ),
    phrase("Pruning", "The splits that do least for each leaf that they add go first."),
    lambda own, chosen, digits: told_apart(own, chosen, digits + 1),
)
RULES = {
    Stop.ERROR_BASED: RuleWording(
        phrase("Pruning", "Its errors are bounded by {first} as a leaf and {second} as a subtree."),
        phrase(
            "Pruning",
            "The bounds have a confidence factor of {confidence:g}%. To stay, a subtree must be "
            "lower by over {margin}.",
        ),
    ),
    Stop.COST_COMPLEXITY: _BY_ALPHA,
    Stop.CHOSEN_SIZE: _BY_ALPHA,
    Stop.LEAF_COST: RuleWording(
        phrase("Pruning", "It costs {first} bits as a leaf and {second} as a subtree."),
        phrase(
            "Pruning", "A leaf costs its rows × its entropy, plus {bits} bits. The cheaper wins."
        ),
    ),
    Stop.PRE_PRUNED: RuleWording(
        phrase("Pruning", "{what}, this node: {first} as a leaf, {second} with the split."),
        phrase("Pruning", "Only a split that does better on the validation rows is made."),
        _merits,
    ),
    Stop.POST_PRUNED: RuleWording(
        phrase("Pruning", "{what}, this node: {first} as a leaf, {second} with the subtree."),
        phrase(
            "Pruning", "Only a leaf that does better on the validation rows replaces a subtree."
        ),
        _merits,
    ),
}
_ROWS_RIGHT = {
    Stop.PRE_PRUNED: phrase(
        "Pruning", "Validation rows right, this node: {first} as a leaf, {second} with the split."
    ),
    Stop.POST_PRUNED: phrase(
        "Pruning", "Validation rows right, this node: {first} as a leaf, {second} with the subtree."
    ),
}
_OR_RATES = phrase(
    "Pruning",
    "Failing that, it must cost less than a leaf, where each leaf costs its rows × its entropy, "
    "plus {bits} bits.",
)
_CAPPED = phrase(
    "Pruning",
    "A few extreme amounts hid every difference, so the tree was grown and pruned with the highest "
    "and lowest 2% capped. Its means are those of the real amounts.",
)
MARKS = {
    Pruning.NONE: None,
    Pruning.ERROR_BASED: Stop.ERROR_BASED,
    Pruning.COST_COMPLEXITY: Stop.COST_COMPLEXITY,
    Pruning.LEAF_COST: Stop.LEAF_COST,
    Pruning.PRE: Stop.PRE_PRUNED,
    Pruning.POST: Stop.POST_PRUNED,
}


def rule_of(tree: Tree) -> Stop | None:
    """The rule whose figures the tree holds, as the mark that it leaves."""
    return MARKS[tree.growth_settings.pruning] if tree.chosen_alpha is None else Stop.CHOSEN_SIZE


def has_edit_below(tree: Tree, node: int) -> bool:
    """Whether an edit further down has made the figures of pruning untrue."""
    edits = tree.live[tree.edited[tree.live]].tolist()
    return any(node in tree.path(edit)[:-1] for edit in edits)


def compared(tree: Tree, node: int, rule: Stop, digits: int) -> str:
    """The figures that a rule compared at the node."""
    as_leaf, as_subtree = tree.prune_figures[node].tolist()
    first, second = RULES[rule].texts(as_leaf, as_subtree, digits)
    what = str(MEASURES[tree.growth_settings.impurity].held_out_name)
    if tree.settings.balance_classes:
        what = translate("Pruning", "Validation rows right, weighted by class")
    words = RULES[rule].figures
    if not (tree.settings.balance_classes or tree.schema.label.is_numeric):
        words = _ROWS_RIGHT.get(rule, words)
    figures = filled(words, what=what, first=first, second=second)
    is_by_errors = rule is Stop.ERROR_BASED
    return sentences_text([figures, _for_rates(tree, node, digits)]) if is_by_errors else figures


def _for_rates(tree: Tree, node: int, digits: int) -> str:
    """Why a split stays though it saves too few errors, or goes though it saves enough."""
    as_leaf, as_subtree = tree.prune_figures[node].tolist()
    saves = as_leaf > as_subtree + tree.subtree_margin + TIE
    if tree.rate_bits is None or saves != (tree.pruned[node] == Stop.ERROR_BASED):
        return ""
    if saves:
        return translate(
            "Pruning",
            "That saving does not count, since a split above it saves too few errors in all and "
            "stays only for its rates.",
        )
    text = translate(
        "Pruning",
        "Errors alone would not keep it, but it parts groups whose rates differ: it costs "
        "{first} bits as a leaf and {second} as a subtree.",
    )
    as_leaf, as_subtree = by_leaf_cost(tree, tree.rate_bits).prune_figures[node].tolist()
    first, second = told_apart(as_leaf, as_subtree, digits)
    return text.format(first=first, second=second)


def principle(tree: Tree, rule: Stop) -> str:
    """How a rule decides."""
    confidence = 100 * tree.growth_settings.confidence
    margin, bits = operand_text(tree.subtree_margin), operand_text(tree.settings.leaf_cost)
    texts = [filled(RULES[rule].principle, confidence=confidence, margin=margin, bits=bits)]
    if rule is Stop.ERROR_BASED and tree.rate_bits:
        texts.append(filled(_OR_RATES, bits=operand_text(tree.rate_bits, 1)))
    if rule is Stop.COST_COMPLEXITY and tree.is_capped:
        texts.append(str(_CAPPED))
    return sentences_text(texts)

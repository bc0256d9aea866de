"""What a branch or a whole path asks of a row, as data and in words."""

import math
from dataclasses import dataclass

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.tree import Split, SplitKind, Tree


@dataclass(frozen=True)
class Condition:
    """A test on one feature, as training rows met it.

    It is for reading. Missing values and categories that training did not bring to the node also
    take the heaviest branch, which only `Tree.split` tells.
    """

    feature: int
    above: float = -math.inf
    up_to: float = math.inf
    values: tuple[int, ...] | None = None  # None is any value
    takes_known: bool = True
    takes_missing: bool = False  # the tree learnt to send missing values this way

    def narrowed(self, later: "Condition") -> "Condition":
        """Both conditions at once."""
        values = self.values if later.values is None else later.values
        if self.values is not None and later.values is not None:
            allowed = set(self.values)
            values = tuple(value for value in later.values if value in allowed)
        return Condition(
            self.feature,
            max(self.above, later.above),
            min(self.up_to, later.up_to),
            values,
            self.takes_known and later.takes_known,
            self.takes_missing and later.takes_missing,
        )


def branch_conditions(tree: Tree, node: int) -> list[Condition]:
    """The condition of each branch of a node."""
    return split_conditions(tree.split(node))


def split_conditions(split: Split) -> list[Condition]:
    """The condition of each branch of a split, which need not be in a tree."""
    feature, learnt = split.feature, split.learnt_missing_branch
    if split.kind is SplitKind.KNOWN:
        return [Condition(feature), Condition(feature, takes_known=False, takes_missing=True)]
    if split.kind is SplitKind.THRESHOLD:
        return [
            Condition(feature, up_to=split.threshold, takes_missing=learnt == 0),
            Condition(feature, above=split.threshold, takes_missing=learnt == 1),
        ]
    return [
        Condition(feature, values=values, takes_missing=learnt == branch)
        for branch, values in enumerate(split.groups)
    ]


def path_conditions(tree: Tree, node: int) -> list[Condition]:
    """The rule that leads to `node`: one merged condition per feature, in the order first asked."""
    merged: dict[int, Condition] = {}
    for step in tree.path(node)[1:]:
        parent = int(tree.nodes.parent[step])
        asked = branch_conditions(tree, parent)[tree.branch(step)]
        earlier = merged.get(asked.feature)
        merged[asked.feature] = earlier.narrowed(asked) if earlier else asked
    return list(merged.values())


def branch_text(feature: Feature, condition: Condition, most_values: int | None = None) -> str:
    """An edge's label, without the feature's name: '≤ 5.75', '清晰', 'a, b or missing'."""
    if not condition.takes_known:
        return translate("Conditions", "missing")
    if condition.values is not None:
        text = _values_text(feature, condition.values, most_values)
    elif condition.up_to < math.inf:
        text = f"≤ {feature.text(condition.up_to)}"
    elif condition.above > -math.inf:
        text = f"> {feature.text(condition.above)}"
    else:
        return translate("Conditions", "not missing")
    return _or_missing(text, condition)


def condition_text(feature: Feature, condition: Condition, most_values: int | None = None) -> str:
    """A condition in full: '3.75 < 禹州楼 ≤ 4.75', '纹理 = 清晰', 'port ∈ {C, Q}'."""
    name = feature.name
    if not condition.takes_known:
        return translate("Conditions", "{name} is missing").format(name=name)
    if condition.values is not None:
        listed = _values_text(feature, condition.values, most_values)
        text = f"{name} = {listed}" if len(condition.values) == 1 else f"{name} ∈ {{{listed}}}"
    elif condition.up_to < math.inf:
        text = f"{name} ≤ {feature.text(condition.up_to)}"
        if condition.above > -math.inf:
            text = f"{feature.text(condition.above)} < {text}"
    elif condition.above > -math.inf:
        text = f"{name} > {feature.text(condition.above)}"
    else:
        return translate("Conditions", "{name} is not missing").format(name=name)
    return f"({_or_missing(text, condition)})" if condition.takes_missing else text


def rule_text(tree: Tree, conditions: list[Condition], most_values: int | None = None) -> str:
    """The conditions joined by AND."""
    features = tree.schema.features
    texts = [condition_text(features[asked.feature], asked, most_values) for asked in conditions]
    return translate("Conditions", " AND ").join(texts) or translate("Conditions", "any row")


def _values_text(feature: Feature, values: tuple[int, ...], most: int | None) -> str:
    listed = ", ".join(feature.values[value] for value in values[:most])
    if most is None or len(values) <= most:
        return listed
    more = translate("Conditions", "{values} +{count} more")
    return more.format(values=listed, count=len(values) - most)


def _or_missing(text: str, condition: Condition) -> str:
    if not condition.takes_missing:
        return text
    return translate("Conditions", "{test} or missing").format(test=text)

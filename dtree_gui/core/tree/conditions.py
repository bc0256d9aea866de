"""What a branch or a whole path asks of a row, as data and in words."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.times import Scale
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import Tree

# Bare, such a name or value would run into the list or the comparison that it stands in.
_NEEDS_QUOTES = re.compile(r"[,，、]|\s\d+(\.\d+)?$")


@dataclass(frozen=True)
class Condition:
    """A test on one feature. The defaults pass every cell that is not missing."""

    feature: int
    above: float = -math.inf
    up_to: float = math.inf
    values: tuple[int, ...] | None = None  # the categories that pass; None is any, even a new one
    takes_known: bool = True
    takes_missing: bool = False
    other_than: tuple[int, ...] = ()  # the categories that fail, where it is stated by those

    @property
    def all_but(self) -> bool:
        """Whether every category passes but the `listed`; else only those do."""
        return self.values is None

    @property
    def listed(self) -> tuple[int, ...]:
        return self.other_than if self.values is None else self.values

    @property
    def comparisons(self) -> list[tuple[str, float]]:
        """The operator and threshold of each finite bound, the lower one first."""
        ends = (">", self.above), ("<=", self.up_to)
        return [(operator, end) for operator, end in ends if math.isfinite(end)]

    def among(self, ranks: Sequence[float]) -> "Condition":
        """A cut of an ordered feature, less the values beyond the `ranks` that reach it."""
        passing = [rank for rank in ranks if self.above < rank <= self.up_to]
        if not (passing and self.comparisons):
            return self
        return replace(self, above=min(passing) - 0.5, up_to=max(passing) + 0.5)

    def narrowed(self, later: "Condition") -> "Condition":
        """Both conditions at once."""
        barred = {*self.other_than, *later.other_than}
        lists = [set(each.values) for each in (self, later) if each.values is not None]
        return Condition(
            self.feature,
            max(self.above, later.above),
            min(self.up_to, later.up_to),
            tuple(sorted(set.intersection(*lists) - barred)) if lists else None,
            self.takes_known and later.takes_known,
            self.takes_missing and later.takes_missing,
            () if lists else tuple(sorted(barred)),
        )


def branch_conditions(tree: Tree, node: int) -> list[Condition]:
    """The condition of each branch of a node as people read it: what its training rows met."""
    conditions, feature = split_conditions(tree.split(node)), tree.feature(node)
    if feature.kind is Kind.ORDERED:
        for earlier in path_conditions(tree, node):
            if earlier.feature == conditions[0].feature:
                ranks = feature.ranks_between(earlier.above, earlier.up_to)
                return [each.among(ranks) for each in conditions]
    return conditions


def exact_conditions(tree: Tree, node: int) -> list[Condition]:
    """The conditions that prediction follows: every cell, even missing or new, passes just one."""
    split, heaviest = tree.split(node), int(tree.nodes.heaviest_branch[node])
    exact = split_conditions(split)
    missing = heaviest if split.missing_branch is None else split.missing_branch
    if split.groups:  # the heaviest branch also takes every value that has no branch
        elsewhere = sorted(chain(*split.groups[:heaviest], *split.groups[heaviest + 1 :]))
        exact[heaviest] = Condition(split.feature, other_than=tuple(elsewhere))
    exact[missing] = replace(exact[missing], takes_missing=True)
    return exact


def split_conditions(split: Split) -> list[Condition]:
    """The condition of each branch of a split, which need not be in a tree."""
    return [branch_condition(split, branch) for branch in range(split.branch_count)]


def branch_condition(split: Split, branch: int) -> Condition:
    """The condition of one branch of a split."""
    feature, missing = split.feature, branch == split.missing_branch
    if branch == split.known_count:
        return Condition(feature, values=(), takes_known=False, takes_missing=True)
    if not split.groups:
        above, up_to = (-math.inf, *split.cuts, math.inf)[branch : branch + 2]
        return Condition(feature, above, up_to, takes_missing=missing)
    values = split.groups[branch]
    others = split.groups[:-1] if split.per_value and len(values) > 1 else ()
    other_than = tuple(value for (value,) in others)
    return Condition(feature, values=values, takes_missing=missing, other_than=other_than)


def path_conditions(tree: Tree, node: int) -> list[Condition]:
    """The rule that leads to `node`: one merged condition per feature, in the order first asked."""
    merged: dict[int, Condition] = {}
    for step in tree.path(node)[1:]:
        parent = int(tree.nodes.parent[step])
        asked = branch_condition(tree.split(parent), tree.branch(step))
        earlier = merged.get(asked.feature)
        merged[asked.feature] = earlier.narrowed(asked) if earlier else asked
    return list(merged.values())


def branch_text(feature: Feature, condition: Condition, max_values: int | None = None) -> str:
    """An edge's label, without the feature's name: '> 2 and ≤ 5.75', '清晰', 'a, b or missing'."""
    condition = as_values(feature, condition)
    if not condition.takes_known:
        return translate("Conditions", "missing")
    if condition.other_than:
        return translate("Conditions", "other known values")
    if condition.values is not None:
        names = [feature.values[value] for value in condition.values]
        text = _names_text(names if len(names) == 1 else list(map(quoted, names)), max_values)
    elif not condition.comparisons:
        return translate("Conditions", "not missing")
    elif _is_a_point_in_time(feature):
        text = _period_text(feature, condition)
    elif only := _only_number(feature, condition):
        text = f"= {only}"
    else:
        ends = (
            f"{sign.replace('<=', '≤')} {feature.text(end)}" for sign, end in condition.comparisons
        )
        text = translate("Rules", " and ").join(ends)
    return _or_missing(text, condition)


def condition_text(feature: Feature, condition: Condition, max_values: int | None = None) -> str:
    """A condition in full: '3.75 < 禹州楼 ≤ 4.75', 'port = C or Q', 'opened after 2024-03-01'."""
    name, condition = quoted(feature.name), as_values(feature, condition)
    if not condition.takes_known:
        return translate("Conditions", "{name} is missing").format(name=name)
    if condition.other_than:
        text = translate("Conditions", "{name} is a known value other than {values}")
        return text.format(name=name, values=values_text(feature, condition.other_than, max_values))
    if condition.values is not None:
        text = f"{name} = {values_text(feature, condition.values, max_values)}"
    elif not condition.comparisons:
        return translate("Conditions", "{name} is not missing").format(name=name)
    elif _is_a_point_in_time(feature):
        text = f"{name} {_period_text(feature, condition)}"
    elif only := _only_number(feature, condition):
        text = f"{name} = {only}"
    elif condition.up_to < math.inf:
        text = f"{name} ≤ {feature.text(condition.up_to)}"
        if condition.above > -math.inf:
            text = f"{feature.text(condition.above)} < {text}"
    else:
        text = f"{name} > {feature.text(condition.above)}"
    return f"({_or_missing(text, condition)})" if condition.takes_missing else text


def as_values(feature: Feature, condition: Condition) -> Condition:
    """The condition, with the cuts of an ordered feature replaced by the values that pass."""
    if feature.kind is not Kind.ORDERED or not condition.comparisons:
        return condition
    values = feature.ranks_between(condition.above, condition.up_to)
    return replace(condition, above=-math.inf, up_to=math.inf, values=values)


def values_text(feature: Feature, values: Sequence[int], most: int | None = None) -> str:
    """A list of values in words: 'C, Q or S', or with more than `most`, 'C, Q +3 more'."""
    names = [quoted(feature.values[value]) for value in values]
    if len(names) < 2 or (most is not None and len(names) > most):
        return _names_text(names, most)
    either = translate("Conditions", "{values} or {last}")
    return either.format(values=list_text(names[:-1]), last=names[-1])


def rule_text(tree: Tree, conditions: list[Condition], max_values: int | None = None) -> str:
    """The conditions joined by AND."""
    features = tree.schema.features
    texts = [condition_text(features[asked.feature], asked, max_values) for asked in conditions]
    return translate("Conditions", " AND ").join(texts) or translate("Conditions", "any row")


def quoted(name: str) -> str:
    """A name or value as it stands in a rule: in quotes if it holds a comma or ends in a number."""
    return f"“{name}”" if _NEEDS_QUOTES.search(name) else name


def _only_number(feature: Feature, condition: Condition) -> str:
    """The one whole number that passes, if the feature holds no others; else nothing."""
    if not feature.is_whole or len(condition.comparisons) < 2:
        return ""
    last = math.floor(condition.up_to)
    return feature.text(float(last)) if last - math.floor(condition.above) == 1 else ""


def _names_text(names: list[str], most: int | None) -> str:
    shown = ", ".join(names[:most])
    if most is None or len(names) <= most:
        return shown
    more = translate("Conditions", "{values} +{count} more")
    return more.format(values=shown, count=len(names) - most)


def _is_a_point_in_time(feature: Feature) -> bool:
    return feature.kind is Kind.DATE and (feature.scale.is_calendar or feature.scale is Scale.CLOCK)


def _period_text(feature: Feature, condition: Condition) -> str:
    if condition.above == -math.inf:
        return translate("Conditions", "up to {end}").format(end=feature.text(condition.up_to))
    start = feature.text(condition.above)
    if condition.up_to == math.inf:
        return translate("Conditions", "after {start}").format(start=start)
    period = translate("Conditions", "after {start} and up to {end}")
    return period.format(start=start, end=feature.text(condition.up_to))


def _or_missing(text: str, condition: Condition) -> str:
    if not condition.takes_missing:
        return text
    return translate("Conditions", "{test} or missing").format(test=text)

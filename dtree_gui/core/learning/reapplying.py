"""Making the user's edits and choices again: on a new tree, or on a split's other branches."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part, parts
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning import editing
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.growth.one_node import level_at, node_cells
from dtree_gui.core.learning.ties import break_tie, chosen_ties
from dtree_gui.core.table.feature import Kind
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Reason, Stop, Tree

# Two branches are one and the same if this share of the rows that take either take both.
SAME_BRANCH_OVERLAP = 0.8
_MAX_VALUES_NAMED = 4


@dataclass(frozen=True)
class Reapplied:
    """A tree with the edits that could be made, and a sentence on each that could not."""

    tree: Tree
    made: int
    failures: list[str]


def reapply_ties(old: Tree, new: Fit, progress: Progress = no_progress) -> Reapplied:
    """Break the new tree's ties as the user broke the old one's, even in what pruning cut."""
    ties = {node for node in chosen_ties(old) if not _is_under_hand_split(old, node)}
    return _reapply(old.unpruned(), ties, new, _tied_like, progress, grown=True)


def reapply_edits(old: Tree, new: Fit, progress: Progress = no_progress) -> Reapplied:
    """Make each edit of the old tree, from the root down, at the same place in the new one."""
    edits = {node for node in old.live.tolist() if old.edited[node] or is_hand_split(old, node)}
    edits.update(node for node in chosen_ties(old) if _is_under_hand_split(old, node))
    return _reapply(old, edits, new, _edited_like, progress)


def _reapply(
    old: Tree,
    edits: set[int],
    new: Fit,
    repeat: Callable[[Tree, int, Fit, int, Progress], Tree],
    progress: Progress,
    *,
    grown: bool = False,
) -> Reapplied:
    on_the_way = {step for node in edits for step in old.path(node)}
    made = 0
    failures: list[str] = []
    absent = translate("Editing", "The new tree has no such node.")
    waiting: deque[tuple[int, int | None]] = deque([(ROOT, ROOT)])
    while waiting:
        node, place = waiting.popleft()
        if node in edits:
            done = made + len(failures)
            share = part(progress, done / len(edits), (done + 1) / len(edits))
            try:
                if place is None:
                    raise InputError(absent)
                new, made = replace(new, tree=repeat(old, node, new, place, share)), made + 1
            except InputError as error:
                failures.append(_failure(_edit_name(old, node), old, node, error))
        children = [child for child in old.children(node) if child in on_the_way]
        walked = replace(new, tree=new.tree.unpruned()) if grown else new
        places = {} if place is None else dict(_same_branches(old, children, walked, place))
        waiting += ((child, places.get(child)) for child in children)
    return Reapplied(new.tree, made, failures)


def split_siblings(
    fit: Fit, node: int, split: Split, grow_below: bool, progress: Progress = no_progress
) -> Reapplied:
    """Make a node's split on the other branches of its parent too."""
    tree, failures = fit.tree, []
    others = siblings(tree, node)
    for other, share in zip(others, parts(progress, len(others)), strict=True):
        try:
            fit = replace(fit, tree=_split(fit, other, split, grow_below, share))
        except InputError as error:
            failures.append(_failure(split_name(tree, split.feature), tree, other, error))
    return Reapplied(fit.tree, len(others) - len(failures), failures)


def siblings(tree: Tree, node: int) -> list[int]:
    """The other branches of the node's parent, if they have rows."""
    branches = () if node == ROOT else tree.children(int(tree.nodes.parent[node]))
    return [other for other in branches if other != node and tree.rows[other] > 0]


def split_name(tree: Tree, feature: int) -> str:
    return translate("Steering", "Split on {name}").format(name=tree.schema.features[feature].name)


def fitted_to(split: Split, cells: Floats) -> Split:
    """The split for rows that it was not made on, less the groups that none of them is in.

    A new value gets a branch where every value has one, and otherwise joins the most rows.
    """
    known = cells[~np.isnan(cells)]
    groups, kept = split.groups, list(range(split.known_count))
    if groups:
        rows = dict(zip(*np.unique(known.astype(np.intp), return_counts=True), strict=True))
        found = [[value for value in group if value in rows] for group in groups]
        kept = [branch for branch in kept if found[branch]]
        found = [found[branch] for branch in kept]
        new = sorted(map(int, rows.keys() - {value for group in groups for value in group}))
        if not found or all(len(group) <= 1 for group in groups):
            found += [[value] for value in new]
        else:
            max(found, key=lambda group: sum(rows[value] for value in group)).extend(new)
        groups = tuple(tuple(sorted(group)) for group in found)
    fitted = replace(split, groups=groups, missing_branch=None)
    if split.missing_alone and len(known) < len(cells):
        return replace(fitted, missing_branch=fitted.known_count)
    if split.missing_branch in kept:
        return replace(fitted, missing_branch=kept.index(split.missing_branch))
    return fitted


def is_hand_split(tree: Tree, node: int) -> bool:
    return not tree.is_leaf[node] and tree.nodes.reason[node] == Reason.BY_HAND


def _is_under_hand_split(tree: Tree, node: int) -> bool:
    return any(is_hand_split(tree, above) for above in tree.path(node))


def _tied_like(old: Tree, node: int, new: Fit, place: int, progress: Progress) -> Tree:
    split = _recoded(old, node, new.tree)
    if tree := break_tie(new, place, split, split.feature, progress=progress):
        return tree
    if new.tree.nodes.feature[place] != split.feature:
        raise InputError(translate("Editing", "It no longer ties for best."))
    return new.tree


def _edited_like(old: Tree, node: int, new: Fit, place: int, progress: Progress) -> Tree:
    tree = new.tree
    assert new.grown_on is not None
    if is_hand_split(old, node):
        grow_below = all(old.stop(child) is not Stop.NOT_GROWN for child in old.children(node))
        return _split(new, place, _recoded(old, node, tree), grow_below, progress)
    if not old.edited[node]:
        return _tied_like(old, node, new, place, progress)
    if old.is_leaf[node] == tree.is_leaf[place]:
        return tree
    if old.is_leaf[node]:
        return editing.prune_here(tree, place)
    return editing.grow_from(tree, new.grown_on, place, new.pruned_on, progress)


def _split(fit: Fit, node: int, split: Split, grow_below: bool, progress: Progress) -> Tree:
    assert fit.grown_on is not None
    split = fitted_to(split, _cells(fit, node, split.feature))
    return editing.split_node(
        fit.tree, fit.grown_on, node, split, fit.pruned_on, progress, grow_below=grow_below
    )


def _cells(fit: Fit, node: int, feature: int) -> Floats:
    assert fit.grown_on is not None
    return node_cells(fit.grown_on, level_at(fit.tree, fit.grown_on, node), feature)


def _recoded(old: Tree, node: int, new: Tree) -> Split:
    """An old node's split in the new tree's terms, where features and values have other numbers."""
    split, was = old.split(node), old.feature(node)
    names = [feature.name for feature in new.schema.features]
    if was.name not in names:
        message = translate("Editing", "“{name}” is no longer a feature.")
        raise InputError(message.format(name=was.name))
    index = names.index(was.name)
    now = new.schema.features[index]
    if now.kind is not was.kind or now.scale.is_calendar != was.scale.is_calendar:
        raise InputError(translate("Editing", "“{name}” has another type.").format(name=was.name))
    code, cuts = {value: place for place, value in enumerate(now.values)}, split.cuts
    if was.kind is Kind.ORDERED:
        if gone := [was.text(cut) for cut in cuts if was.text(cut) not in code]:
            message = translate("Editing", "“{name}” no longer has the value “{value}”.")
            raise InputError(message.format(name=was.name, value=gone[0]))
        cuts = tuple(sorted(code[was.text(cut)] + cut % 1 for cut in cuts))
    named = ([was.values[value] for value in group] for group in split.groups)
    groups = tuple(tuple(code[name] for name in group if name in code) for group in named)
    return Split(index, cuts, groups, split.missing_branch)


def _same_branches(
    old: Tree, children: Iterable[int], new: Fit, place: int
) -> Iterator[tuple[int, int]]:
    """Each old child with the child of `place` that asks nearly the same of the same feature."""
    tree = new.tree
    if not (children := list(children)) or tree.is_leaf[place]:
        return
    try:
        was, now = _recoded(old, int(old.nodes.parent[children[0]]), tree), tree.split(place)
    except InputError:
        return
    if was.feature != now.feature or (was.groups and not any(was.groups)):
        return
    cells = _cells(new, place, now.feature)
    before, after = was.branches(cells), now.branches(cells)
    for child in children:
        took = before == old.branch(child)
        both = np.bincount(after[took & (after >= 0)], minlength=1)
        branch = int(both.argmax())
        if both[branch] >= SAME_BRANCH_OVERLAP * max((took | (after == branch)).sum(), 1):
            yield child, tree.children(place)[branch]


def _edit_name(tree: Tree, node: int) -> str:
    if is_hand_split(tree, node) or not tree.edited[node]:
        return split_name(tree, int(tree.nodes.feature[node]))
    if tree.is_leaf[node]:
        return translate("Steering", "Prune Here")
    return translate("Steering", "Grow from Here")


def _failure(edit: str, tree: Tree, node: int, error: InputError) -> str:
    if node == ROOT:
        text = translate("Editing", "{edit}, at the root: {reason}")
    else:
        text = translate("Editing", "{edit}, where {rule}: {reason}")
    rule = rule_text(tree, path_conditions(tree, node), _MAX_VALUES_NAMED)
    return text.format(edit=edit, rule=rule, reason=error)

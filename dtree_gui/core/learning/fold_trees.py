"""The unpruned trees of a cross-validation, grown together and shared where no row can leak."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, repeat

from dtree_gui.core.base.progress import Progress, part, parts
from dtree_gui.core.learning.cost_complexity import PruningPath
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.batching import grow_each, top_of
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Tree

# An unpruned tree, and any paths of other trees on which to choose its alpha.
Grown = tuple[Tree, Sequence[PruningPath]]


@dataclass(frozen=True, eq=False)
class FoldTrees:
    """The trees that some settings grow without one or more of a dataset's `count` folds."""

    dataset: Dataset
    settings: Settings
    splitter: Splitter
    count: int

    def paths(self, progress: Progress) -> list[PruningPath]:
        """The path of each fold's tree on the rows that it left out."""
        folds, steps = list(zip(range(self.count))), parts(progress, self.count)
        return list(map(self._path, self._without(folds, steps), folds, steps))

    def for_evaluation(self, steps: Sequence[Progress], progress: Progress) -> Iterator[Grown]:
        """The tree of a fold for each step, with paths in which that fold's rows had no part."""
        paths = self._shared_paths(progress) if self.settings.cross_validates else repeat(())
        return zip(self._without(list(zip(range(len(steps)))), steps), paths, strict=False)

    def _shared_paths(self, progress: Progress) -> list[list[PruningPath]]:
        """For each fold, the paths of a cross-validation of the rows outside its pair of folds.

        The tree without two pairs serves each, by its path on the other. So ten folds need ten
        more trees, where ten folds of their own would need a hundred.
        """
        pairs = [(fold, fold + 1) for fold in range(0, self.count, 2)]
        left_out = list(combinations(pairs, 2))
        steps = parts(progress, len(left_out))
        trees = self._without([one + other for one, other in left_out], steps)
        # Alpha is per row, so a leaf must cost what it would among the rows of a fold's own folds.
        scale = (self.count - 4) * self.count / (self.count - 1) ** 2
        paths: dict[tuple[int, int], list[PruningPath]] = {pair: [] for pair in pairs}
        for both, tree, step in zip(left_out, trees, steps, strict=True):
            for served, scored in both, both[::-1]:
                path = self._path(tree, scored, step)
                paths[served].append(replace(path, steps=path.steps * scale))
        return [paths[pair] for pair in pairs for _ in pair]

    def _without(self, folds: Sequence[Sequence[int]], steps: Sequence[Progress]) -> Iterator[Tree]:
        """A tree without each set of folds. Its step reports whatever is grown to give it."""
        tops = (top_of(self.splitter.without(each, self.count), self.settings) for each in folds)
        starts = zip(tops, repeat(None))
        trees = grow_each(self.dataset, self.settings, starts, lambda done: step(done))
        for step in steps:
            step(0)
            yield next(trees)

    def _path(self, tree: Tree, folds: Sequence[int], step: Progress) -> PruningPath:
        held, impurity = self.splitter.without(folds, self.count).held, self.settings.impurity
        return PruningPath.of(tree, held, tree.class_weights, impurity, part(step, 1, 1))

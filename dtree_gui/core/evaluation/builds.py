"""The trees built since a table was opened, with their held-out figures."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from dtree_gui.core.evaluation.outcomes import Measure
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.learning.fit import Fit

_MAX_BUILDS, _MAX_CELLS = 20, 50_000_000


@dataclass(frozen=True, eq=False)
class Build:
    """A tree that can be brought back. It has no figures unless some rows were kept from it."""

    fit: Fit
    measure: Measure | None = None  # what its verdict went by
    figures: Mapping[str, float] = field(default_factory=dict)  # by the measure's key
    test: object = None  # equal for builds whose figures can be ranked together

    @staticmethod
    def of(fit: Fit, evaluation: Evaluation | None) -> "Build":
        outcomes = evaluation and evaluation.outcomes
        if not (evaluation and outcomes and (evaluation.held_out or evaluation.folds)):
            return Build(fit)
        measure, estimate, _, _ = outcomes.criterion
        figures = {of.key: value for of, value in (*outcomes.scores, (measure, estimate.value))}
        scored = outcomes.predictions
        rows = zlib.crc32(scored.table_rows.tobytes() + scored.weights.tobytes())
        asked = fit.tree.schema.label, fit.tree.focus, zlib.crc32(scored.actual.tobytes())
        return Build(
            fit, measure, figures, (evaluation.source, evaluation.held_out_by, rows, asked)
        )

    def is_version_of(self, other: "Build") -> bool:
        """Whether both are the plain tree of one recipe, or hand changes to one built tree."""
        own, theirs = self.fit, other.fit
        if own.is_altered or theirs.is_altered:
            return own.is_altered and theirs.is_altered and own.dataset is theirs.dataset
        return own.recipe == theirs.recipe

    def figure_beside(self, other: "Build") -> float | None:
        """Its figure in the other's measure, if they were tested alike."""
        is_alike = self.test == other.test
        return self.figures.get(other.measure.key) if other.measure and is_alike else None


def with_build(
    builds: tuple[Build, ...], fit: Fit | None, of: Evaluation | None
) -> tuple[Build, ...]:
    """The builds, newest first, led by this one in place of any earlier version of it."""
    if fit is None or fit.recipe is None:
        return builds
    known = (build for build in builds if build.fit.tree is fit.tree and of is None)
    new = next(known, None) or Build.of(fit, of)
    kept = (new, *(build for build in builds if not build.is_version_of(new)))[:_MAX_BUILDS]
    cells = accumulate(len(b.fit.dataset or ()) * len(b.fit.tree.schema.columns) for b in kept)
    return kept[: max(sum(count <= _MAX_CELLS for count in cells), 2)]

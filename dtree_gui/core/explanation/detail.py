"""All that there is to show of one candidate."""

from dataclasses import dataclass

from dtree_gui.core.base.blocks import Block, Note
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation import arithmetic, ranking
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.core.explanation.threshold_scan import Scan, scan_thresholds, scan_working


@dataclass(frozen=True, eq=False)
class Detail:
    """A candidate's arithmetic, and for a continuous feature its other thresholds."""

    title: str
    blocks: list[Block]
    scan: Scan | None
    threshold: float | None  # the one that was worked out


def work_out(search: SplitSearch, candidate: Candidate, threshold: float | None = None) -> Detail:
    """Work a candidate out, at its own threshold or the one given."""
    scan, shown = scan_thresholds(search, candidate), candidate
    if threshold is not None:
        moved = search.at_threshold(candidate, threshold)
        if moved is None:
            text = translate("Detail", "All the values in this node lie on one side of {number}.")
            feature = search.tree.schema.features[candidate.feature]
            note = Note(text.format(number=feature.text(threshold)))
            return Detail(search.name(candidate), [note], scan, None)
        shown = moved
    blocks = arithmetic.candidate_working(search, shown)
    if shown.partition:
        blocks = [*arithmetic.node_working(search), *blocks, *arithmetic.average_working(search)]
        blocks += [*(scan_working(scan, shown) if scan else []), arithmetic.rounding_note()]
    worked = shown.partition.threshold if shown.partition else None
    return Detail(ranking.title(search, shown), blocks, scan, worked)

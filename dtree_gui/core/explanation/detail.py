"""All that there is to show of one candidate."""

from dataclasses import dataclass

from dtree_gui.core.explanation import arithmetic, ranking
from dtree_gui.core.explanation.contest import Candidate, Contest
from dtree_gui.core.explanation.notation import Block, Note
from dtree_gui.core.explanation.threshold_scan import Scan, scan_thresholds, scan_working
from dtree_gui.core.thresholds import number_text
from dtree_gui.core.words import translate


@dataclass(frozen=True, eq=False)
class Detail:
    """A candidate's arithmetic, and for a continuous feature its other thresholds."""

    title: str
    blocks: list[Block]
    scan: Scan | None
    threshold: float | None  # the one that was worked out


def work_out(contest: Contest, candidate: Candidate, threshold: float | None = None) -> Detail:
    """Work a candidate out, at its own threshold or the one given."""
    scan, shown = scan_thresholds(contest, candidate), candidate
    if threshold is not None:
        moved = contest.at_threshold(candidate, threshold)
        if moved is None:
            text = translate("Detail", "All the values in this node lie on one side of {number}.")
            note = Note(text.format(number=number_text(threshold)))
            return Detail(contest.name(candidate), [note], scan, None)
        shown = moved
    blocks = arithmetic.candidate_working(contest, shown)
    if shown.trial:
        blocks = [*arithmetic.node_working(contest), *blocks, *arithmetic.average_working(contest)]
        blocks += [*(scan_working(scan, shown) if scan else []), arithmetic.rounding_note()]
    worked = shown.trial.threshold if shown.trial else None
    return Detail(ranking.title(contest, shown), blocks, scan, worked)

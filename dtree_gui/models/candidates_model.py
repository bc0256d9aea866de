"""The ranked candidates of a node, as a list."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex

from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.contest import Candidate, Contest
from dtree_gui.core.explanation.figures import score_text
from dtree_gui.models import roles

Index = QModelIndex | QPersistentModelIndex

_NO_PARENT = QModelIndex()
_EXACT_DECIMALS = 6


class CandidatesModel(QAbstractListModel):
    """A row per candidate, best first. It is worded only when asked for."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.contest: Contest | None = None
        self._candidates: tuple[Candidate, ...] = ()
        self._best_score = 0.0

    def show_contest(self, contest: Contest | None) -> None:
        self.beginResetModel()
        self.contest = contest
        self._candidates = contest.candidates if contest else ()
        self._best_score = max((each.score for each in self._candidates), default=0.0)
        self.endResetModel()

    def candidate(self, row: int) -> Candidate:
        return self._candidates[row]

    def bar_share(self, row: int) -> float:
        """The candidate's score as a share of the highest."""
        score = self._candidates[row].score
        return score / self._best_score if score > 0 else 0.0

    def description(self, row: int) -> str:
        """All that is known of a candidate, a fact to a line."""
        assert self.contest
        contest, candidate = self.contest, self._candidates[row]
        lines = [ranking.title(contest, candidate)]
        if figures := ranking.figures_of(contest, candidate):
            named = zip(ranking.figure_names(contest), figures, strict=True)
            lines += [f"{name} = {score_text(figure, _EXACT_DECIMALS)}" for name, figure in named]
        lines.append(ranking.why_out(contest, candidate) or ranking.remark(candidate))
        return "\n".join(filter(None, lines))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._candidates)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if self.contest and role == roles.TEXT:
            return ranking.title(self.contest, self._candidates[index.row()])
        if self.contest and role == roles.SPOKEN:
            return self.description(index.row())
        return None

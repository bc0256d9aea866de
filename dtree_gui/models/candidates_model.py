"""The ranked candidates of a node, as a list."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex

from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.score_text import score_text
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.models import roles

Index = QModelIndex | QPersistentModelIndex

_NO_PARENT = QModelIndex()
_EXACT_DECIMALS = 6


class CandidatesModel(QAbstractListModel):
    """A row per candidate, best first. It is worded only when asked for."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.search: SplitSearch | None = None
        self._candidates: tuple[Candidate, ...] = ()
        self._best_score = 0.0

    def show_search(self, search: SplitSearch | None) -> None:
        self.beginResetModel()
        self.search = search
        self._candidates = search.candidates if search else ()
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
        assert self.search
        search, candidate = self.search, self._candidates[row]
        lines = [ranking.title(search, candidate)]
        if figures := ranking.figures_of(search, candidate):
            named = zip(ranking.figure_names(search), figures, strict=True)
            lines += [f"{name} = {score_text(figure, _EXACT_DECIMALS)}" for name, figure in named]
        lines.append(ranking.why_out(search, candidate) or ranking.remark(candidate))
        return "\n".join(filter(None, lines))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._candidates)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if self.search and role == roles.TEXT:
            return ranking.title(self.search, self._candidates[index.row()])
        if self.search and role == roles.SPOKEN:
            return self.description(index.row())
        return None

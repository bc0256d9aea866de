"""The ranked candidates of a node, as a list."""

from PySide6.QtCore import QAbstractListModel, QObject

from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.score_text import DECIMALS
from dtree_gui.core.explanation.scorings import columns_of
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index

_EXTRA_DECIMALS = 3


class CandidatesModel(QAbstractListModel):
    """A row per candidate, best first. It is worded only when asked for."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.search: SplitSearch | None = None
        self._candidates: tuple[Candidate, ...] = ()
        self._best_merit, self.digits = 0.0, DECIMALS

    def show_search(self, search: SplitSearch | None, digits: int) -> None:
        self.beginResetModel()
        self.search, self.digits = search, digits
        self._candidates = search.candidates if search else ()
        if search:
            self._best_merit = max(ranking.merit_of(search, each) for each in search.candidates[:2])
        self.endResetModel()

    def candidate(self, row: int) -> Candidate:
        return self._candidates[row]

    def bar_share(self, row: int) -> float:
        """The candidate's merit as a share of the best."""
        assert self.search
        merit = ranking.merit_of(self.search, self._candidates[row])
        return merit / max(self._best_merit, merit) if merit > 0 else 0.0

    def description(self, row: int) -> str:
        """All that is known of a candidate, a fact to a line."""
        assert self.search
        search, candidate = self.search, self._candidates[row]
        lines = [ranking.title(search, candidate)]
        named = zip(columns_of(search).figures, ranking.figures_of(search, candidate), strict=False)
        digits = self.digits + _EXTRA_DECIMALS
        lines += [f"{figure.name} = {figure.text(value, digits)}" for figure, value in named]
        reason = ranking.why_out(search, candidate, self.digits)
        lines.append(reason or ranking.remark(search, candidate))
        return "\n".join(filter(None, lines))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._candidates)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if self.search and role == roles.TEXT:
            return ranking.title(self.search, self._candidates[index.row()])
        if self.search and role == roles.SPOKEN:
            return self.description(index.row())
        return None

"""Reading a node's working, as the tests do."""

from dtree_gui.core.explanation.arithmetic import Working
from dtree_gui.core.explanation.detail import work_out
from dtree_gui.core.explanation.options import WorkingOptions


def candidate(search, name):
    return next(each for each in search.candidates if search.name(each) == name)


def detail_of(search, name=None, threshold=None, **options):
    chosen = candidate(search, name) if name else search.foremost
    return work_out(Working(search, WorkingOptions(**options)), chosen, threshold)


def working(search, name=None, threshold=None, **options):
    return [str(line) for line in detail_of(search, name, threshold, **options).lines]

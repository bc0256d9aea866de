"""The picture and Findings agree on whether a table is small, with its rows or without."""

import pandas as pd
import pytest

from dtree_gui import build_tree
from dtree_gui.api import load_fit
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.drawing.look import FocusLook, look_of
from dtree_gui.formats.documents.summaries import setting_values


@pytest.mark.parametrize(
    ("rows", "keywords", "is_small"),
    [
        (100, {}, True),
        (101, {}, False),
        (100, {"pruning": "post"}, True),
        (130, {"pruning": "post"}, False),
        (20, {"count": "n"}, False),
        (20, {"count": "n", "pruning": "pre"}, False),
        (20, {"weight": "n"}, True),
    ],
)
def test_a_table_is_small_by_all_of_its_cases(tmp_path, rows, keywords, is_small):
    frame = pd.DataFrame({"x": [i % 9 for i in range(rows)], "n": 6})
    frame["y"] = frame.x.map(lambda x: "yes" if x > 5 else "no")
    built = build_tree(frame, **keywords)
    built.export(path := tmp_path / "model.dtree")
    for fit in (built._fit, load_fit(path)[0]):
        assert findings(fit).is_of_a_small_table == is_small
        assert isinstance(look_of(fit.tree), FocusLook) != is_small
        assert ("Share held out" in dict(setting_values(fit.tree).rows)) == ("pruning" in keywords)

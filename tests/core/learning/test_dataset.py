"""From a table to the rows that a tree learns from or is scored on."""

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.learning.encoding import Choices, scoring_set, training_set
from dtree_gui.core.table.categories import UNSEEN
from dtree_gui.formats.reading import table_from_frame


def encoded(**columns):
    table = table_from_frame(pd.DataFrame(columns))
    return training_set(table, Choices.inferred(table))


def test_unlabelled_rows_and_their_values_are_left_out():
    dataset = encoded(x=["gone", "q", "p", "q"], y=[None, "a", "b", "a"])
    assert dataset.table_rows.tolist() == [1, 2, 3]
    assert dataset.schema.features[0].values == ("q", "p")
    assert dataset.columns[0].tolist() == [0, 1, 0]


def test_too_many_classes():
    with pytest.raises(LimitError, match="1,001 classes"):
        encoded(x=np.arange(1001) % 7, y=[f"c{index}" for index in range(1001)])


def test_a_scoring_table_is_matched_by_name_and_read_by_the_schema():
    schema = encoded(x=["p", "q"], y=["a", "b"]).schema
    table = table_from_frame(
        pd.DataFrame({"y": ["b", "new", None, "a"], "x": ["new", "p", "q", "q"]})
    )
    scored = scoring_set(table, schema)
    assert (scored.labels.tolist(), scored.columns[0].tolist()) == ([1, UNSEEN, 0], [UNSEEN, 0, 1])
    with pytest.raises(InputError, match="needs: x"):
        scoring_set(table_from_frame(pd.DataFrame({"y": ["a"]})), schema)

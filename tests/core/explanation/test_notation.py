"""The working in each book's symbols, with its rows named and its decimals as set."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.explanation.arithmetic import Working
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.options import Notation, WorkingOptions
from dtree_gui.core.explanation.scorings import SCORINGS
from dtree_gui.core.explanation.split_search import search_at
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import SCORES, Problem, Score, Settings
from dtree_gui.core.tree.tree import ROOT
from tests.core.explanation.reading import detail_of, working
from tests.core.samples import amounts_of, dataset_of

# The weather table's outlook.
ROWS = dataset_of(list("nnnyy" + "yyyy" + "yyynn"), sky=list("s" * 5 + "o" * 4 + "r" * 5))


def root(dataset, settings):
    return search_at(learn(dataset, settings), dataset, ROOT)


@pytest.mark.parametrize(
    ("notation", "symbols"),
    [
        (Notation.ZHOU, "Ent(D³);Ent(D | sky);Gain(D, sky);IV(sky);GainRatio(D, sky)"),
        (Notation.LI_HANG, "H(D₃);H(D | sky);g(D, sky);H_sky(D);g_R(D, sky)"),
        (Notation.HAN, "Info(D₃);Info_sky(D);Gain(sky);SplitInfo_sky(D);GainRatio(sky)"),
    ],
)
def test_each_book_has_its_symbols(notation, symbols):
    lines = working(root(ROWS, Settings(score=Score.GAIN_RATIO)), notation=notation)
    assert [line.split(" = ")[0] for line in lines if ") = " in line][-5:] == symbols.split(";")


@pytest.mark.parametrize(
    ("digits", "ending"),
    [(2, "0.94 − 0.69 = 0.25"), (3, "0.940 − 0.694 ≈ 0.247"), (5, "0.94029 − 0.69354 = 0.24675")],
)
def test_a_line_that_does_not_add_up_as_printed_has_no_equals_sign(digits, ending):
    lines = working(root(ROWS, Settings()), digits=digits)
    assert next(line for line in lines if line.startswith("Gain")).endswith(ending)


def test_too_many_decimals_are_refused():
    with pytest.raises(InputError, match="from 2 to 6"):
        WorkingOptions(digits=7)


def test_branches_name_their_rows():
    search = root(ROWS, Settings())
    lines = Working(search, WorkingOptions(), "abcdefghijklmn").of_candidate(search.winner)
    assert "D² = {f, g, h, i}" in map(str, lines)


def test_every_grouping_is_listed_once():
    dataset = dataset_of(list("xxyyxy"), a=list("pqrsps"))
    grid = detail_of(root(dataset, Settings(score=Score.GINI, two_groups=True))).others.lines[-1]
    assert len({frozenset(row[0].split(" | ")) for row in grid.rows}) == len(grid.rows) == 7
    assert grid.rows[grid.marked_row] == ["p, q | r, s", "0.000"]


def test_an_amount_is_worked_out_from_its_means():
    dataset = amounts_of([-1.0, 2, 7, 9], x=np.arange(4.0))
    search = root(dataset, Problem(4, regression=True).settings())
    assert working(search)[2:] == [
        "D¹: x ≤ 1.5, 2 rows (mean 0.5)",
        "c₁ = 1/2 = 0.500",
        "SSE(D¹) = (−1 − 0.5)² + (2 − 0.5)² = 4.500",
        "D²: x > 1.5, 2 rows (mean 8)",
        "c₂ = 16/2 = 8.000",
        "SSE(D²) = (7 − 8)² + (9 − 8)² = 2.000",
        "The error that is left in the branches:",
        "SSE(D, x) = 4.500 + 2.000 = 6.500",
        "ΔSSE(D, x) = SSE(D) − SSE(D, x) = 62.750 − 6.500 = 56.250",
    ]
    assert detail_of(search).others.lines[-1].rows[0] == ["≤ 0.5", "−1.000", "6.000", "26.000"]


def test_a_table_of_counts_is_worked_as_the_expanded_table():
    counted = replace(ROWS.take(np.array([0, 3, 5, 9, 12])), cases=np.array([3.0, 2, 4, 3, 2]))
    note, *lines = working(root(counted, Settings()))
    assert "counts as many times" in note
    assert lines == working(root(ROWS, Settings()))


def test_every_score_has_its_words():
    assert set(SCORINGS) == set(Score)
    assert set(MEASURES) == {scoring.impurity for scoring in SCORES.values()}

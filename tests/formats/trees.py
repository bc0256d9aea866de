"""Tables and trees for the tests of exports and projects."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning
from dtree_gui.formats.reading import table_from_frame
from dtree_gui.formats.tables.predictions import predict_table

FIXTURES = Path(__file__).parent / "fixtures"
AWKWARD = (
    "O'Brien",
    '"; DROP TABLE t;--',
    "<script>alert(1)</script>",
    "=1+1",
    "back\\slash\\",
    "line\nbreak",
    "{x} %s $10-$20",
    "a<b and c>d &lt;",
    "\"\"\" '''",
    "纹理 ]]> */",
)


def fit_of(frame, method=Method.ID3, discrete=(), use_all=False, regression=False, **settings):
    """A tree for the last column. `use_all` makes discrete what would be ignored."""
    table = frame if isinstance(frame, Table) else table_from_frame(frame)
    inferred = Choices.inferred(table)
    types = {
        name: ColumnType.DISCRETE
        if name in discrete or (use_all and kind is ColumnType.IGNORED)
        else kind
        for name, kind in inferred.types.items()
    }
    choices = replace(inferred, types=types, regression=regression)
    preset = Problem(table.row_count, True).settings(method) if regression else PRESETS[method]
    return fit(Recipe(table, choices, replace(preset, **settings)))


def column_tree(cells, classes, method=Method.CART, **settings):
    """A tree on the one column `x`."""
    frame = pd.DataFrame({"x": cells * 4, "class": list(classes) * 4})
    return fit_of(frame, method, **settings).tree


def batch_of(tree, frame):
    return predict_table(tree, table_from_frame(frame, schema=tree.schema))


def mixed_frame(seed, rows=300, strangers=False):
    """Numbers, words and codes with gaps that say something. `strangers` adds unseen values."""
    random = np.random.default_rng(seed)
    colours = ["red", "green", "blue", "青绿", *(["mauve"] if strangers else [])]
    codes = [1, 2, 3, 10, 25, *([7] if strangers else [])]
    size, depth = random.normal(size=rows).round(2), random.exponential(size=rows)
    colour, code = random.integers(len(colours), size=rows), random.choice(codes, size=rows)
    gone = random.random((5, rows)) < 0.15
    signal = size + np.sin(colour * 2) + np.cos(code) + (depth > 1) + gone[1] * 2 - gone[4] * 2
    signal += random.normal(size=rows) * 0.3
    return pd.DataFrame(
        {
            "size": np.where(gone[0], np.nan, size),
            "depth": np.where(gone[1], np.nan, depth),
            "colour": np.where(gone[2], None, np.array(colours, object)[colour]),
            "code": np.where(gone[3], np.nan, code),
            "asked": np.where(gone[4], None, random.choice(["yes", "no"], size=rows)),
            "class": np.array(["low", "+", "高"])[np.digitize(signal, [-0.3, 1.2])],
        }
    )


@cache
def mixed_fit(method, seed=0, pruned=True):
    settings = {} if pruned else {"pruning": Pruning.NONE}
    if method is Method.CHAID:
        settings |= {"least_rows": 5, "least_rows_to_split": 10, "alpha": 0.2}
    return fit_of(mixed_frame(seed), method, discrete=["code"], **settings)


def postal_frame(seed, rows=200, codes=40):
    """Two columns of many values, so that most of one's never meet a value of the other."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(codes, size=(rows, 2)), columns=["from", "to"])
    frame = frame.map("P{}".format).mask(random.random((rows, 2)) < 0.03)
    return frame.assign(late=random.choice(["yes", "no", "lost"], rows))


@cache
def postal_fit(**settings):
    return fit_of(postal_frame(0), use_all=True, **settings)


def awkward_frame():
    """Every awkward text as a value and as a class, under awkward names."""
    values = [(first, second) for first in AWKWARD for second in AWKWARD[:3]] * 3
    classes = [AWKWARD[(AWKWARD.index(a) + AWKWARD.index(b)) % len(AWKWARD)] for a, b in values]
    frame = pd.DataFrame(values, columns=['"; DROP TABLE t;--', "O'Brien \\ <b>"])
    return frame.assign(**{"=1+1 <script>": classes})


@cache
def awkward_fit(method=Method.ID3):
    return fit_of(awkward_frame(), method, pruning=Pruning.NONE)


def deep_frame(levels=2000):
    """Classes that alternate along one number, so that each level peels off one row."""
    steps = np.arange(levels + 1)
    return pd.DataFrame({"x": steps * 0.5 + 3, "class": np.array(["even", "odd"])[steps % 2]})


@cache
def deep_fit():
    fitted = fit_of(deep_frame())
    assert fitted.tree.depth == 2000
    return fitted


def classes_of(batch):
    """Every row's predicted class."""
    return [batch.tree.schema.label.values[label] for label in batch.predicted]

"""What the working calls things: each book's symbols, and a small table's rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dtree_gui.core.base.blocks import Atom, Style, Term
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.explanation.options import Notation
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import ColumnType, Table

MAX_ROWS_NAMED = 30  # in one set
_MAX_ROWS_WITH_NAMES = 100
_LONGEST_NAME = 14
_FORM = re.compile(r"([^_(]+)(?:_(\w))?\((.*)\)")

ROWS = Atom("D", Style.LETTER)


@dataclass(frozen=True)
class Book:
    """How a book writes each quantity. In a form, D stands for the rows and A for the feature."""

    name: Phrase
    any_feature: str
    numbers_above: bool  # D¹, or else D₁
    entropy: str
    conditional_entropy: str
    gain: str
    intrinsic_value: str
    gain_ratio: str
    gini_index: str
    gini_fall: str = "ΔGini(D, A)"
    gini: str = "Gini(D)"
    error: str = "SSE(D)"
    error_after: str = "SSE(D, A)"
    error_fall: str = "ΔSSE(D, A)"
    penalty: str = "Penalty(D, A)"
    net_gain: str = "NetGain(D, A)"
    terms: Mapping[str, str] = field(default_factory=dict)  # its Chinese, for the usual words

    def numbered(self, symbol: Atom, number: int) -> Atom:
        """The symbol for one branch."""
        if self.numbers_above:
            return replace(symbol, above=str(number))
        return replace(symbol, below=str(number))

    def in_words(self, form: str) -> str:
        """A form as it stands in a sentence, for any feature."""
        return "".join(map(str, written(form, ROWS, Atom(self.any_feature, Style.LETTER))))

    def feature(self, name: str) -> Atom:
        """A feature's name, if that can enter a formula, or else a letter."""
        if is_plain(name):
            return Atom(name, Style.NAME)
        return Atom(self.any_feature, Style.LETTER)


BOOKS = {
    Notation.ZHOU: Book(
        phrase("Notation", "Zhou Zhihua: Ent, Gain"),
        any_feature="a",
        numbers_above=True,
        entropy="Ent(D)",
        conditional_entropy="Ent(D | A)",
        gain="Gain(D, A)",
        intrinsic_value="IV(A)",
        gain_ratio="GainRatio(D, A)",
        gini_index="GiniIndex(D, A)",
        gini_fall="GiniGain(D, A)",
        terms={"特征": "属性", "准确率": "精度"},
    ),
    Notation.LI_HANG: Book(
        phrase("Notation", "Li Hang: H(D|A), g(D,A)"),
        any_feature="A",
        numbers_above=False,
        entropy="H(D)",
        conditional_entropy="H(D | A)",
        gain="g(D, A)",
        intrinsic_value="H_A(D)",
        gain_ratio="g_R(D, A)",
        gini_index="Gini(D, A)",
        error_after="m(s)",
    ),
    Notation.HAN: Book(
        phrase("Notation", "Han: Info, SplitInfo"),
        any_feature="A",
        numbers_above=False,
        entropy="Info(D)",
        conditional_entropy="Info_A(D)",
        gain="Gain(A)",
        intrinsic_value="SplitInfo_A(D)",
        gain_ratio="GainRatio(A)",
        gini_index="Gini_A(D)",
        gini_fall="ΔGini(A)",
        error_after="SSE_A(D)",
        error_fall="ΔSSE(A)",
        penalty="Penalty(A)",
        net_gain="NetGain(A)",
    ),
}


def is_plain(name: str) -> bool:
    """Whether a name can enter a formula unescaped: no escape suits every LaTeX renderer."""
    return len(name) <= _LONGEST_NAME and name.replace(" ", "").isalnum()


def written(form: str, rows: Atom, feature: Atom = ROWS) -> Term:
    """One of a book's forms, for these rows and this feature."""
    parts = _FORM.fullmatch(form)
    assert parts
    word, below, inside = parts.groups("")
    given = {"D": rows, "A": feature, "s": Atom("s", Style.LETTER)}
    head = Atom(
        word,
        Style.LETTER if len(word) == 1 else Style.WORD,
        below=feature.text if below == "A" else below,
    )
    arguments = (given.get(piece) or Atom(piece) for piece in re.findall(r"\w|\W+", inside))
    return (head, Atom("("), *arguments, Atom(")"))


def row_names(fit: Fit, rows: Dataset) -> Sequence[str]:
    """A name for each of some of the fit's rows; none if they are too many to be worth naming."""
    if len(rows) > _MAX_ROWS_WITH_NAMES:
        return ()
    places = rows.table_rows.tolist()
    if (recipe := fit.recipe) is None:
        return [str(place + 1) for place in places]
    table = (
        recipe.validation.table if recipe.validation and rows is fit.validation else recipe.table
    )
    return _identifiers(fit, table, places) or [str(table.row_number(place)) for place in places]


def _identifiers(fit: Fit, table: Table, places: list[int]) -> list[str]:
    """The cells of an unused first column, where they tell the rows apart, as the books' do."""
    column, used = table.columns[0], {each.name for each in fit.tree.schema.columns}
    if column.name in used or column.inferred_type is not ColumnType.IGNORED:
        return []
    names = [column.text(place).strip() for place in places]
    return names if all(map(is_plain, names)) and len(set(names)) == len(names) else []

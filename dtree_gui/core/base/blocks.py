"""The one document model: plain data that the window and each format's writer set.

Text in a block is always plain text. Whoever sets it does the escaping.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from dtree_gui.core.base.arrays import Floats

_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
TRAINING_TINT = 1
_TILDE = "\N{COMBINING TILDE}"


class Style(Enum):
    """How an atom is set."""

    PLAIN = auto()  # digits and punctuation
    OPERATOR = auto()  # spaced on both sides
    BRACKET = auto()  # as tall as a fraction
    LETTER = auto()  # a variable, in italics
    WORD = auto()  # the name of a score, upright
    NAME = auto()  # the name of a feature: letters, digits and spaces only


@dataclass(frozen=True)
class Atom:
    """The smallest part of a formula."""

    text: str
    style: Style = Style.PLAIN
    above: str = ""
    below: str = ""  # digits, or a name as in `Style.NAME`
    tilde: bool = False

    def __str__(self) -> str:
        text = self.text + _TILDE * self.tilde
        if self.below:
            text += self.below.translate(_LOWERED) if self.below.isdigit() else f"_{self.below}"
        text += self.above.translate(_RAISED)
        return f" {text} " if self.style is Style.OPERATOR else text


@dataclass(frozen=True)
class Fraction:
    """One term over another."""

    top: "Term"
    bottom: "Term"

    def __str__(self) -> str:
        return f"{term_text(self.top)}/{term_text(self.bottom)}"


Term = tuple[Atom | Fraction, ...]  # a line may break between terms, never inside one
Expression = Sequence[Term]


@dataclass(frozen=True)
class Equation:
    """A quantity, and the expressions that it equals in turn."""

    left: Term
    steps: tuple[Expression, ...]
    approximate: bool = False  # the last step does not quite follow from the figures printed

    @property
    def signs(self) -> list[Atom]:
        """The sign before each step."""
        return [*[EQUALS] * (len(self.steps) - 1), ABOUT if self.approximate else EQUALS]

    def __str__(self) -> str:
        signed = zip(self.signs, self.steps, strict=True)
        steps = (f"{sign}{term_text(sum(step, ()))}" for sign, step in signed)
        return "".join([term_text(self.left), *steps])


@dataclass(frozen=True)
class Note:
    """A paragraph. With a `symbol`, it says what that stands for."""

    text: str
    symbol: Term = ()
    quiet: bool = False  # small print

    def __str__(self) -> str:
        return f"{term_text(self.symbol)}: {self.text}" if self.symbol else self.text


@dataclass(frozen=True)
class Heading:
    """Level 1 is the document's title, 2 a section, and 3 a part of one."""

    text: str
    level: int = 2
    new_page: bool = False  # in Word

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Bullets:
    """Sentences, each a point of its own."""

    points: Sequence[str]

    def __str__(self) -> str:
        return "\n".join(self.points)


@dataclass(frozen=True)
class Listing:
    """Lines whose indents matter."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Grid:
    """A table of text, of which one row may stand out."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked_row: int | None = None
    title: str = ""
    name_columns: int = 1  # words at the left
    remark_columns: int = 0  # words at the right

    @property
    def figure_columns(self) -> range:
        """The columns that hold figures, and so are set flush right."""
        return range(self.name_columns, len(self.header) - self.remark_columns)

    def __str__(self) -> str:
        return "\n".join("\t".join(row) for row in [self.header, *self.rows])


class Headline(NamedTuple):
    """One large figure."""

    name: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Headlines:
    """A few large figures, side by side."""

    figures: Sequence[Headline]

    def __str__(self) -> str:
        return "\n".join("\t".join(figure) for figure in self.figures)


class Mark(Enum):
    """How a series is drawn."""

    LINE = auto()
    DOTS = auto()
    BARS = auto()  # lying down, from an x of 0, at whole values of y
    GUIDE = auto()  # a dashed grey line to compare with, such as chance


@dataclass(frozen=True, eq=False)
class Series:
    """Points, under their name in the legend. With no name there is no entry."""

    name: str
    x: Floats
    y: Floats
    mark: Mark = Mark.LINE
    tint: int = 0  # held-out rows have the first colour in every chart


@dataclass(frozen=True)
class Axis:
    """What a direction of a chart measures."""

    title: str
    text: Callable[[float], str] = "{:g}".format  # writes a tick
    span: tuple[float, float] | None = None  # failing one, that of the points
    ticks: Sequence[float] = ()  # failing these, round values


@dataclass(frozen=True, eq=False)
class Chart:
    """Series over two axes."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]

    def __str__(self) -> str:
        return self.title


@dataclass(frozen=True)
class Picture:
    """A drawing, which is made in the format that its writer can hold."""

    description: str  # stands in for it
    size: tuple[float, float]  # in pixels, at 96 to the inch
    render: Callable[[str], bytes]  # from "png" or "svg"

    def __str__(self) -> str:
        return self.description


Block = Heading | Note | Bullets | Listing | Equation | Grid | Headlines | Chart | Picture

PLUS, MINUS, TIMES, EQUALS, ABOUT = (Atom(sign, Style.OPERATOR) for sign in "+−×=≈")
OPEN, CLOSE = (Atom(bracket, Style.BRACKET) for bracket in "()")
LOG2 = Atom("log", Style.OPERATOR, below="2")
AND_SO_ON = Atom("⋯")


def term_text(term: Term) -> str:
    """A term on one line of plain text: '8/17 log₂ 8/17'."""
    return " ".join("".join(map(str, term)).split())


def joined(terms: Sequence[Term], sign: Atom, *, cut_short: bool = False) -> list[Term]:
    """The terms with a sign between each two, and dots for any that were left out."""
    every = [*terms, (AND_SO_ON,)] if cut_short else terms
    return [every[0], *((sign, *term) for term in every[1:])]


def bracketed(terms: Expression, before: Term) -> list[Term]:
    """The terms in tall brackets, with a sign or factor before them."""
    inside = [(*before, OPEN, *terms[0]), *terms[1:]]
    return [*inside[:-1], (*inside[-1], CLOSE)]

"""Working written as Markdown, with its formulas in LaTeX."""

import re
from collections.abc import Iterable

from dtree_gui.core.base.blocks import (
    Atom,
    Block,
    Equation,
    Fraction,
    Grid,
    Note,
    Style,
    Term,
)
from dtree_gui.formats.plain_text import one_line

_TERMS_IN_A_LINE = 4
_SHORT_LINE = 90  # characters of plain text that fit across a page
_MARKUP = re.compile(r"[\\`*_\[\]<|$&~#^]")
# Just before the sign that would open a list, a quotation or a rule; "0.5" and "-3" open none.
_BLOCK_START = re.compile(r"^\d+(?=[.)](?!\d))|^(?=>|[-+=:](?!\d))")
_LOOSE_SPACE = re.compile(r"(?<=\() |(?<=}) (?=\()| (?=[,)])")
_SIGNS = str.maketrans({"−": "-", "×": r"\times", "⋯": r"\cdots", "ρ": r"\rho"})
_COMMANDS = {"log": r"\log", " | ": r"\mid"}
_BRACKETS = {"(": r"\Bigl(", ")": r"\Bigr)"}


def escaped(text: str) -> str:
    """Text that Markdown shows as typed, at the start of a line or in a table's cell too."""
    inline = _MARKUP.sub(r"\\\g<0>", one_line(text).strip())
    return _BLOCK_START.sub(r"\g<0>\\", inline)


def markdown(blocks: Iterable[Block]) -> str:
    """The blocks, with a blank line between each two."""
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Note):
        text = escaped(block.text)
        return f"${_term(block.symbol)}$: {text}" if block.symbol else text
    if isinstance(block, Grid):
        return _grid(block)
    return f"$$\n{_equation(block)}\n$$"


def _grid(grid: Grid) -> str:
    lines = [list(map(escaped, grid.header)), ["---"] * len(grid.header)]
    for index, row in enumerate(grid.rows):
        cells = list(map(escaped, row))
        lines.append(
            [f"**{cell}**" if cell and index == grid.marked_row else cell for cell in cells]
        )
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _equation(equation: Equation) -> str:
    left, steps = _term(equation.left), [list(map(_term, step)) for step in equation.steps]
    if len(str(equation)) <= _SHORT_LINE:
        return " = ".join([left, *(" ".join(step) for step in steps)])
    lines = [
        ("&= " if start == 0 else r"&\quad ") + " ".join(step[start : start + _TERMS_IN_A_LINE])
        for step in steps
        for start in range(0, len(step), _TERMS_IN_A_LINE)
    ]
    return f"\\begin{{aligned}}\n{left} " + " \\\\\n".join(lines) + "\n\\end{aligned}"


def _term(term: Term) -> str:
    return _LOOSE_SPACE.sub("", " ".join(map(_piece, term)))


def _piece(piece: Atom | Fraction) -> str:
    if isinstance(piece, Fraction):
        return rf"\frac{{{_term(piece.top)}}}{{{_term(piece.bottom)}}}"
    text = rf"\tilde{{{_atom(piece)}}}" if piece.tilde else _atom(piece)
    if piece.below:
        text += f"_{piece.below}"
    return f"{text}^{{{piece.above.translate(_SIGNS)}}}" if piece.above else text


def _atom(atom: Atom) -> str:
    if atom.style is Style.NAME:
        return rf"\text{{{atom.text}}}"
    if atom.style is Style.WORD:
        return rf"\mathrm{{{atom.text}}}"
    if atom.style is Style.BRACKET:
        return _BRACKETS[atom.text]
    return _COMMANDS.get(atom.text) or atom.text.strip().translate(_SIGNS)

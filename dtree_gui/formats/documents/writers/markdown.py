"""Blocks as Markdown, with formulas in LaTeX. It is one text file, so it has no pictures."""

import re
from collections.abc import Iterable, Iterator

from dtree_gui.core.base.blocks import (
    Block,
    Bullets,
    Chart,
    Equation,
    Grid,
    Heading,
    Headlines,
    Listing,
    Note,
    Picture,
)
from dtree_gui.formats.documents.writers.fitting import equation_lines
from dtree_gui.formats.documents.writers.formulas import latex
from dtree_gui.formats.plain_text import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<|$&~#^@]")
# Just before the sign that would open a list, a quotation or a rule; "0.5" and "-3" open none.
_BLOCK_START = re.compile(r"^\d+(?=[.)](?!\d))|^(?=>|[-+=:](?!\d))")


def markdown_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """The blocks, with a blank line between each two."""
    for index, text in enumerate(filter(None, map(_block, blocks))):
        yield f"\n{text}" if index else text


def escaped(text: str) -> str:
    """Text that Markdown shows as typed, at the start of a line or in a table's cell too."""
    inline = _MARKUP.sub(r"\\\g<0>", one_line(text).strip())
    return _BLOCK_START.sub(r"\g<0>\\", inline)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Note(text, symbol):
            return f"${latex(symbol)}$: {escaped(text)}" if symbol else escaped(text)
        case Bullets(points):
            return "\n".join(f"- {escaped(point)}" for point in points)
        case Headlines(figures):
            return _block(Bullets([" · ".join(filter(None, figure)) for figure in figures]))
        case Listing(text):
            # Indented, since no name can end such a block as it could a fenced one.
            return "\n".join(f"    {one_line(line)}" for line in text.splitlines())
        case Equation():
            return f"$$\n{_equation(block)}\n$$"
        case Grid():
            return _grid(block)
        case Chart() | Picture():
            return ""


def _grid(grid: Grid) -> str:
    rules = ["--:" if each in grid.figure_columns else "---" for each in range(len(grid.header))]
    lines = [list(map(escaped, grid.header)), rules]
    for index, row in enumerate(grid.rows):
        cells = list(map(escaped, row))
        lines.append(
            [f"**{cell}**" if cell and index == grid.marked_row else cell for cell in cells]
        )
    title = f"**{escaped(grid.title)}**\n\n" if grid.title else ""
    return title + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _equation(equation: Equation) -> str:
    first, *rest = map(latex, equation_lines(equation))
    if not rest:
        return first
    lines = " \\\\\n".join([f"& {first}", *(rf"& \qquad {line}" for line in rest)])
    return f"\\begin{{aligned}}\n{lines}\n\\end{{aligned}}"

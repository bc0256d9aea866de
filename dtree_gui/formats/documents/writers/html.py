"""Blocks as one HTML page that loads nothing and runs nothing, with formulas in MathML."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain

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
from dtree_gui.formats.documents.writers.fitting import equation_lines, fitted_grids
from dtree_gui.formats.documents.writers.formulas import mathml
from dtree_gui.formats.documents.writers.shared import (
    INK,
    QUIET,
    RULE,
    chart_picture,
    language,
)
from dtree_gui.formats.plain_text import one_line

_PAGE_WIDTH = 56  # in ems of a table's text, on paper
_STYLE = f":root {{ color-scheme: light; --ink: #{INK}; --quiet: #{QUIET}; --rule: #{RULE}; }}"
_STYLE += """
body { font: 15px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", sans-serif;
  color: var(--ink); background: #fff; max-width: 54rem; margin: 2.5rem auto; padding: 0 1.5rem;
  overflow-wrap: break-word; }
h1 { font-size: 1.75em; line-height: 1.2; margin: 0; }
h2 { font-size: 1.25em; margin: 1.8em 0 .6em; padding-bottom: .2em; border-bottom: 2px solid; }
h3 { font-size: 1.05em; margin: 1.4em 0 .4em; }
h2, h3, caption { break-after: avoid; }
p, li { margin: .5em 0; }
pre { white-space: pre-wrap; font-size: .9em; }
figure { margin: 1.2em 0; }
figure.tree { text-align: center; }
img { max-width: 100%; }
.quiet, small { color: var(--quiet); }
small { display: block; font-size: .87em; }
math { font-family: "Cambria Math", "STIX Two Math", "DejaVu Math TeX Gyre", math; }
.equation { margin: .7em 0 .7em 1.5em; font-size: 1.08em; }
.equation div + div { margin: .5em 0 0 2.5em; }
.figures { display: flex; flex-wrap: wrap; gap: .7em; margin: .8em 0; }
.figures div { flex: 1 1 10em; border: 1px solid var(--rule); border-radius: 6px;
  padding: .5em .8em; }
.figures b { display: block; font-size: 1.6em; line-height: 1.3; }
table { border-collapse: collapse; margin: 1em 0; font-size: .93em; }
caption, figcaption { white-space: nowrap; text-align: left; font-weight: 600; padding: .2em 0; }
th, td { text-align: left; vertical-align: top; padding: .22em .55em;
  border-bottom: 1px solid var(--rule); }
th { font-weight: 600; color: var(--quiet); border-bottom-color: var(--quiet); }
td { white-space: pre-wrap; max-width: 32em; }
tr, figure, .figures, .equation { break-inside: avoid; }
.marked { font-weight: 700; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
@page { margin: 16mm; }
@media print {
  body { font-size: 9.5pt; max-width: none; margin: 0; padding: 0 2px; }
  img { max-height: 210mm; object-fit: contain; }
}
"""


def html_lines(blocks: Iterable[Block]) -> Iterator[str]:
    """The blocks as an HTML page, titled by the first."""
    first = next(rest := iter(blocks))
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; font-src data:"
    yield from [
        "<!DOCTYPE html>",
        f'<html lang="{escape(language())}">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        _element("title", str(first)),
        f"<style>{_STYLE}</style>",
        "</head>",
        "<body>",
    ]
    yield from map(_block, chain([first], rest))
    yield from ("</body>", "</html>")


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return _element(f"h{level}", text)
        case Note(text, symbol, quiet):
            start = f"<math>{mathml(symbol)}</math>: " if symbol else ""
            return _wrapped("p", start + _text(text), "quiet" * quiet)
        case Bullets(points):
            return _wrapped("ul", "\n".join(_element("li", point) for point in points))
        case Headlines(figures):
            cards = (
                _wrapped("div", _text(name) + _element("b", value) + _element("small", detail))
                for name, value, detail in figures
            )
            return _wrapped("div", "".join(cards), "figures")
        case Listing(text):
            return _wrapped("pre", "\n".join(map(_text, text.splitlines())))
        case Equation():
            lines = (
                f'<div><math displaystyle="true">{mathml(line)}</math></div>'
                for line in equation_lines(block)
            )
            return _wrapped("div", "\n".join(lines), "equation")
        case Grid():
            return "\n".join(_table(part) for part, _ in fitted_grids(block, _PAGE_WIDTH))
        case Chart():
            caption = _element("figcaption", block.title)
            return _wrapped("figure", caption + _image(chart_picture(block)))
        case Picture():
            return _wrapped("figure", _image(block), "tree")


def _image(picture: Picture) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.render('svg')).decode()}"
    return f'<img alt="{_text(picture.description)}" src="{source}">'


def _table(grid: Grid) -> str:
    def row(tag: str, texts: Sequence[str], is_marked: bool = False) -> str:
        cells = (
            _wrapped(tag, _text(text), "number" * (column in grid.figure_columns))
            for column, text in enumerate(texts)
        )
        return _wrapped("tr", "".join(cells), "marked" * is_marked)

    head = _element("caption", grid.title) + _wrapped("thead", row("th", grid.header))
    rows = (row("td", texts, index == grid.marked_row) for index, texts in enumerate(grid.rows))
    return _wrapped("table", head + _wrapped("tbody", "\n".join(rows)))


def _element(tag: str, text: str) -> str:
    return _wrapped(tag, _text(text)) if text else ""


def _text(text: str) -> str:
    return escape(one_line(text))


def _wrapped(tag: str, markup: str, style: str = "") -> str:
    return f'<{tag} class="{style}">{markup}</{tag}>' if style else f"<{tag}>{markup}</{tag}>"

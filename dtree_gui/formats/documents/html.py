"""The report's HTML. All text is escaped here, and nowhere else."""

from collections.abc import Iterable, Sequence
from html import escape

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.wording import Figure
from dtree_gui.formats.documents.evaluation_text import TextTable
from dtree_gui.formats.plain_text import one_line

_MOST_COLUMNS_AT_FULL_SIZE = 10
_STYLE = """
:root { color-scheme: light; }
body { font: 15px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", sans-serif;
  color: #1b222c; background: #fff; max-width: 60rem; margin: 2.5rem auto; padding: 0 1.5rem; }
h1 { font-size: 1.75em; line-height: 1.2; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.25em; margin: 1.8em 0 .6em; padding-bottom: .2em;
  border-bottom: 2px solid #1b222c; break-after: avoid; }
p { margin: .5em 0; }
h2 + p { break-after: avoid; }
img { display: block; max-width: 100%; margin: 1.2em auto .4em; }
footer { margin-top: 2.5em; }
.quiet, small { color: #59626e; }
small { display: block; font-size: .87em; }
.figures { display: flex; flex-wrap: wrap; gap: .7em; margin: .8em 0; break-inside: avoid; }
.figures div { flex: 1 1 10em; border: 1px solid #d3d8de; border-radius: 6px; padding: .5em .8em; }
.figures b { display: block; font-size: 1.6em; line-height: 1.3; }
.tables table { display: inline-table; vertical-align: top; margin-right: 2.2em; }
.tables table.long { display: table; }
table { border-collapse: collapse; margin: .7em 0; font-size: .93em; }
caption { white-space: nowrap; text-align: left; font-weight: 600; padding: .2em 0;
  break-after: avoid; }
th, td { text-align: left; vertical-align: top; padding: .22em 1.1em .22em 0;
  border-bottom: 1px solid #e2e6ea; }
th { font-weight: 500; color: #59626e; border-bottom-color: #98a1ac; }
th:last-child, td:last-child { padding-right: 0; }
td { white-space: pre-wrap; overflow-wrap: break-word; max-width: 20em; }
tr, section { break-inside: avoid; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
.wide { font-size: .68em; }
.wide th, .wide td { padding-right: .45em; }
.wide th.number { writing-mode: vertical-rl; }
.rules { width: 100%; }
.rules td:nth-child(2) { overflow-wrap: anywhere; max-width: none; }
@page { margin: 16mm; }
@media print {
  body { font-size: 9.5pt; max-width: none; margin: 0; padding: 0 2px; }
  img { max-height: 210mm; object-fit: contain; }
}
"""
_MOST_ROWS_KEPT_TOGETHER = 30


def page(title: str, body: Iterable[str]) -> str:
    """The whole document. It may load nothing and run nothing."""
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; font-src data:"
    # Translated as the code of the language, which chooses among Chinese and Japanese glyphs.
    language = translate("HtmlLanguageCode", "en")
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{escape(language)}">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        element("title", title),
        f"<style>{_STYLE}</style>",
        "</head>",
        "<body>",
        *filter(None, body),
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def element(tag: str, text: str, style: str = "") -> str:
    """An element holding plain text; nothing if there is no text."""
    return _wrapped(tag, _text(text), style) if text else ""


def image(source: str, description: str) -> str:
    """A picture, with the words that stand in for it."""
    return f'<img alt="{_text(description)}" src="{escape(source)}">'


def figures(shown: Iterable[Figure]) -> str:
    """A row of cards, each with a large figure."""
    cards = (
        _wrapped("div", _text(one.name) + element("b", one.value) + element("small", one.detail))
        for one in shown
    )
    return _wrapped("div", "".join(cards), "figures")


def section(parts: Iterable[str]) -> str:
    """Parts that are printed on one page if they can be."""
    return _wrapped("section", "\n".join(parts))


def side_by_side(tables: Iterable[str]) -> str:
    """Tables that share a line where there is room."""
    return _wrapped("div", "\n".join(tables), "tables")


def table(content: TextTable, style: str = "", asides: Sequence[str] = ()) -> str:
    """A table. Each of `asides` goes in small print under its row's second cell."""

    def row(tag: str, texts: Sequence[str], aside: str = "") -> str:
        cells = (
            _wrapped(
                tag,
                _text(text) + (element("small", aside) if index == 1 else ""),
                "number" if index >= content.name_columns else "",
            )
            for index, text in enumerate(texts)
        )
        return _wrapped("tr", "".join(cells))

    styles = [style] if style else []
    if len(content.header) > _MOST_COLUMNS_AT_FULL_SIZE:
        styles.append("wide")
    if len(content.rows) > _MOST_ROWS_KEPT_TOGETHER:
        styles.append("long")
    paired = zip(content.rows, asides or [""] * len(content.rows), strict=True)
    head = element("caption", content.title) + _wrapped("thead", row("th", content.header))
    body = _wrapped("tbody", "\n".join(row("td", texts, aside) for texts, aside in paired))
    return _wrapped("table", f"{head}\n{body}", " ".join(styles))


def _text(text: str) -> str:
    return escape(one_line(text))


def _wrapped(tag: str, markup: str, style: str = "") -> str:
    return f'<{tag} class="{style}">{markup}</{tag}>' if style else f"<{tag}>{markup}</{tag}>"

"""English in the source that bypasses `translate`, where it is painted or seldom shown."""

import ast
import re

import pytest

from translations import PACKAGE

SHOWN_TO_USERS = (
    "controllers",
    "views",
    "models",
    "drawing",
    "core/explanation",
    "core/evaluation",
)
PROSE = re.compile(r"[A-Z][a-z]+( [a-z]+|…)| [a-z]{3,}")
SHOWS_ITS_ARGUMENT = re.compile(
    r"drawText|set_[xy]label|set(Text|WindowTitle|ToolTip|PlaceholderText)|add(Action|Item|Menu)"
    r"|\w+_(label|button)|heading|notify|tell|(DTree|Input|Output|Limit)Error"
)
KEYS = re.compile(r"((Ctrl|Alt|Shift)\+)+\w+")
NAMES = {"dtree-gui", "Qt for Python (PySide6)"}


def unmarked(source, *, all_prose):
    """Literal words given to something that shows them and, if asked, any that read as prose."""
    waiting = [(ast.parse(source), False)]
    while waiting:
        node, is_shown = waiting.pop()
        match node:
            case (
                ast.Expr(ast.Constant()) | ast.Assert() | ast.Call(ast.Name("translate" | "phrase"))
            ):
                continue
            case ast.Constant(str(text)) if text not in NAMES and not KEYS.fullmatch(text):
                if (is_shown and re.search("[a-z]{3}", text)) or (all_prose and PROSE.match(text)):
                    yield text
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                is_shown = bool(SHOWS_ITS_ARGUMENT.fullmatch(name))
        passes_on = isinstance(node, ast.Call | ast.JoinedStr)
        waiting += [(child, is_shown and passes_on) for child in ast.iter_child_nodes(node)]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("painter.drawText(box, 'best')", ["best"]),
        ("raise InputError(f'{name}: unknown')", [": unknown"]),
        ("text = f'{count} rows'", [" rows"]),
        ("title = 'Nothing to show'", ["Nothing to show"]),
        ("heading(translate('Rules', 'No rules yet'))", []),
        ("JOB = 'tree sizes'", []),
    ],
)
def test_the_search_finds_unmarked_words(source, found):
    assert list(unmarked(source, all_prose=True)) == found


def test_no_words_for_users_bypass_translate():
    found = []
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        if not name.startswith("cli/"):  # which speaks English only
            words = unmarked(path.read_bytes(), all_prose=name.startswith(SHOWN_TO_USERS))
            found += [(name, text) for text in words]
    assert found == []

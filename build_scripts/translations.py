"""Bring the Chinese translation into step with the code, and compile it.

Run it, type the Chinese into the empty entries that it lists, and run it again.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Formatter
from typing import NamedTuple
from xml.etree import ElementTree

import PySide6

from environment import ROOT

PACKAGE = ROOT / "dtree_gui"
CATALOGUE = ROOT / "resources" / "translations" / "dtree_zh_CN.ts"

_MARKERS = ("translate", "phrase")
_DEFINITIONS = Path("core", "base", "words.py")  # where a stored phrase is looked up by its fields
_HEADER = """\
<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- This translation was made by a language model. See docs/translating.md. -->
"""


class Message(NamedTuple):
    """One text to translate."""

    context: str
    text: str


# Qt's own Chinese lacks these, and Qt looks in this catalogue too.
_QT_GAPS = (Message("QFileDialog", "&Look in:"), Message("QFileDialog", "Files of &type:"))


class Extraction(NamedTuple):
    """What the code asks to have translated."""

    places: dict[Message, str]  # where each is first used
    faults: list[str]


def program_texts() -> Extraction:
    """All that the catalogue must hold."""
    places, faults = extract(PACKAGE)
    return Extraction(places | dict.fromkeys(_QT_GAPS, "Qt"), faults)


def extract(package: Path) -> Extraction:
    """Every marked text. Qt's lupdate silently skips a `phrase` that is given values."""
    found = Extraction({}, [])
    for path in sorted(package.rglob("*.py")):
        for name, call, at_import in _marked_calls(path):
            place = f"{path.relative_to(package.parent).as_posix()}:{call.lineno}"
            match call.args:
                case _ if at_import and name == "translate":
                    found.faults.append(f"{place}: at import time, the language is not yet known")
                case [ast.Constant(str(context)), ast.Constant(str(text))]:
                    found.places.setdefault(Message(context, text), place)
                case _ if path != package / _DEFINITIONS:
                    found.faults.append(f"{place}: the context and the text must be literals")
    return found


def _marked_calls(path: Path) -> Iterator[tuple[str, ast.Call, bool]]:
    """Each call's name, the call, and whether importing the module makes it."""
    waiting: list[tuple[ast.AST, bool]] = [(ast.parse(path.read_bytes(), path), True)]
    while waiting:
        node, at_import = waiting.pop()
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("words"), name)):
                if name in _MARKERS:
                    yield name, node, at_import
        defers = isinstance(node, ast.FunctionDef | ast.Lambda)
        waiting += [
            (child, at_import and (not defers or isinstance(child, ast.arguments)))
            for child in ast.iter_child_nodes(node)
        ]


def read(catalogue: Path = CATALOGUE) -> dict[Message, str]:
    """Each message of a .ts file with its translation, which may be empty."""
    return {
        Message(context.findtext("name", ""), entry.findtext("source", "")): entry.findtext(
            "translation", ""
        )
        for context in ElementTree.parse(catalogue).iter("context")
        for entry in context.iter("message")
    }


def write(translations: Mapping[Message, str], catalogue: Path) -> None:
    """Write a .ts file, sorted and without line numbers so that moving code does not change it."""
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    contexts: dict[str, ElementTree.Element] = {}
    for message, translation in sorted(translations.items()):
        if message.context not in contexts:
            contexts[message.context] = ElementTree.SubElement(root, "context")
            ElementTree.SubElement(contexts[message.context], "name").text = message.context
        entry = ElementTree.SubElement(contexts[message.context], "message")
        ElementTree.SubElement(entry, "source").text = message.text
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(entry, "translation", state).text = translation
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode", short_empty_elements=False)
    catalogue.write_text(f"{_HEADER}{body}\n", encoding="utf-8", newline="\n")


def compile_catalogue(catalogue: Path, compiled: Path) -> None:
    """Make the .qm file that the program loads."""
    lrelease = Path(PySide6.__file__).with_name("lrelease")
    subprocess.run([lrelease, "-silent", catalogue, "-qm", compiled], check=True)


def fault(english: str, translation: str) -> str:
    """Why a translation cannot be used; nothing if it can."""
    if not translation:
        return "no translation"
    try:
        if _placeholders(translation) != _placeholders(english):
            return "the placeholders differ"
    except ValueError:
        return "a brace is unmatched"
    if translation.count("&") != english.count("&"):
        return "the mnemonics differ"
    return ""


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def update(found: Extraction, catalogue: Path) -> list[str]:
    """Rewrite and compile the catalogue, and return what is left to put right."""
    (places, faults), old = found, read(catalogue)
    # A text that moves to another context, or is used in one more, brings its Chinese along.
    by_text = {message.text: translation for message, translation in old.items() if translation}
    new = {message: old.get(message) or by_text.get(message.text, "") for message in places}
    for text in sorted(by_text.keys() - {message.text for message in new}):
        print(f"Dropped {text!r}: {by_text[text]}")
    write(new, catalogue)
    compile_catalogue(catalogue, catalogue.with_suffix(".qm"))
    return faults + [
        f"{places[message]}: {reason}: {message.text!r}"
        for message, translation in new.items()
        if (reason := fault(message.text, translation))
    ]


def main() -> int:
    """Update the catalogue, and fail while anything is left to do."""
    if faults := update(program_texts(), CATALOGUE):
        advice = f'Edit {CATALOGUE.relative_to(ROOT)} (new entries are marked "unfinished")'
        print(*faults, f"{advice} and run this again.", sep="\n")
        return 1
    print("The Chinese translation is complete and compiled.")
    return 0


if __name__ == "__main__":
    sys.exit(main())

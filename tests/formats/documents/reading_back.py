"""Reading written documents back, with pandoc and with Office's libraries."""

import json
import re
import shutil
import subprocess
from io import BytesIO

import docx
import pptx
import pytest

NAMES = ["<b>", "=1+1", "a_b^c", "line\nbreak", "bell\x07", "]]> &amp; $x$", "纹理"]
needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")


def pandoc(content, kind, to):
    """The conversion, which must give no warning."""
    given = content.encode() if isinstance(content, str) else content
    command = ["pandoc", "--fail-if-warnings", "-f", kind, "-t", to]
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def _elements(content, kind, *wanted):
    found = []

    def keep(element):
        if element.get("t") in wanted:
            found.append(element)
        return element

    json.loads(pandoc(content, kind, "json"), object_hook=keep)
    return found


def pandoc_formulas(content, kind):
    """Every formula, as LaTeX."""
    return [element["c"][1] for element in _elements(content, kind, "Math")]


def pandoc_texts(content, kind):
    """Each paragraph, heading and cell. Anything in it but plain words is named in brackets."""
    plain = {"Space": " ", "SoftBreak": " "}
    texts = []
    for block in _elements(content, kind, "Para", "Plain", "Header"):
        parts = block["c"][2] if block["t"] == "Header" else block["c"]
        words = (p["c"] if p["t"] == "Str" else plain.get(p["t"], f"[{p['t']}]") for p in parts)
        texts.append("".join(words))
    return texts


def same_formula(latex):
    """The formula without what only sets its type."""
    latex = re.sub(r"\\(begin|end){aligned}|\\(left|right)\.|\\qquad|\\\\|&", "", latex)
    latex = re.sub(r"\\(mathrm|text|operatorname|mathop|left|right|[ ,])|\\(?=log|ln)", "", latex)
    latex = re.sub(r"\\overset{\\sim}|\\widetilde", r"\\tilde", latex)
    return re.sub(r"[\s{}]", "", latex).replace(r"\mid", "|")


def word_texts(content):
    """Each paragraph, in tables too."""
    return [p.text for p in docx.Document(BytesIO(content)).element.xpath("//w:p") if p.text]


def slides_of(content):
    return list(pptx.Presentation(BytesIO(content)).slides)


def slide_texts(slide):
    """Each paragraph, in shapes and tables."""
    return [paragraph.text for paragraph in slide.element.xpath("//a:p")]

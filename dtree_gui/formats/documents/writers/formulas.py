"""A term in each format's own mathematics: LaTeX, MathML, and Word's OMML."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from dtree_gui.core.base.blocks import Atom, Fraction, Style, Term
from dtree_gui.formats.documents.writers.fitting import Fenced, Piece, fenced

_LOOSE_SPACE = re.compile(r"(?<=\() |(?<=}) (?=\()| (?=[,)])")
_SIGNS = str.maketrans(
    {"−": "-", "×": r"\times ", "·": r"\cdot ", "⋯": r"\cdots ", "∑": r"\sum ", "≈": r"\approx "}
    | {"≤": r"\le ", "≥": r"\ge ", "ρ": r"\rho ", "Δ": r"\Delta ", "α": r"\alpha "}
    | {"χ": r"\chi "}
    | {sign: f"\\{sign}" for sign in "{}%$&#_"}
)
_COMMANDS = {"log": r"\log", "ln": r"\ln", " | ": r"\mid"}
_BRACKETS = set("()[]{}")
_PAIRED = re.compile(r"(\((\(\))*\)|\[]|{})*")
_MATH_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def latex(term: Term) -> str:
    """A term as LaTeX, to go between dollar signs."""
    return _LOOSE_SPACE.sub("", " ".join(_latex(fenced(term)).split()))


def _latex(pieces: Sequence[Piece]) -> str:
    return " ".join(map(_latex_piece, pieces))


def _latex_piece(piece: Piece) -> str:
    if isinstance(piece, Fraction):
        return rf"\frac{{{latex(piece.top)}}}{{{latex(piece.bottom)}}}"
    if isinstance(piece, Fenced):
        atom = piece.closing
        left, right = (end.text.translate(_SIGNS) or "." for end in (piece.opening, atom))
        text = rf"\left{left} {_latex(piece.inside)} \right{right}"
    else:
        atom, text = piece, _latex_atom(piece)
    if atom.tilde:
        text = rf"\tilde{{{text}}}"
    for mark, script in (("_", atom.below), ("^", atom.above)):
        if script:
            text += f"{mark}{{{_latex_atom(_script(script))}}}"
    return text


def _latex_atom(atom: Atom) -> str:
    if atom.style is Style.NAME:
        return rf"\text{{{atom.text}}}"
    text = atom.text.translate(_SIGNS)
    if atom.style is Style.WORD:
        return rf"\mathrm{{{text}}}"
    # A bare comma would be followed by a space, as in a list.
    return _COMMANDS.get(atom.text) or re.sub(r"(?<=\d),(?=\d)", "{,}", text)


def mathml(term: Term) -> str:
    """A term as MathML, to go in a `math` element."""
    return _mathml(fenced(term))


def _mathml(pieces: Sequence[Piece]) -> str:
    return f"<mrow>{''.join(map(_mathml_piece, pieces))}</mrow>"


def _mathml_piece(piece: Piece) -> str:
    if isinstance(piece, Fraction):
        return f"<mfrac>{mathml(piece.top)}{mathml(piece.bottom)}</mfrac>"
    if isinstance(piece, Fenced):
        atom = piece.closing
        left, right = (end.text and f"<mo>{end.text}</mo>" for end in (piece.opening, atom))
        base = f"<mrow>{left}{_mathml(piece.inside)}{right}</mrow>"
    else:
        atom, base = piece, _mathml_atom(piece)
    if atom.tilde:
        base = f'<mover accent="true">{base}<mo>~</mo></mover>'
    scripts = "".join(_mathml_atom(_script(text)) for text in (atom.below, atom.above) if text)
    tag = "m" + "sub" * bool(atom.below) + "sup" * bool(atom.above)
    return f"<{tag}>{base}{scripts}</{tag}>" if scripts else base


def _mathml_atom(atom: Atom) -> str:
    text = escape(atom.text.strip())
    if atom.style is Style.LETTER:
        return f"<mi>{text}</mi>"
    if atom.style is Style.WORD:
        return f'<mi mathvariant="normal">{text}</mi>'
    if atom.style is Style.NAME:
        return f"<mtext>{text}</mtext>"
    if atom.style is Style.OPERATOR:
        return f"<mo>{text}</mo>"
    if any(map(str.isdigit, text)):
        return f"<mn>{text}</mn>"
    spacing = ' lspace="0" rspace="0"' if atom.text == "|" else ""
    return f'<mo stretchy="false"{spacing}>{text}</mo>'


def omml(term: Term) -> str:
    """A term as Office Math, to go in an `m:oMath` element."""
    brackets = [p for p in term if isinstance(p, Atom) and p.text in _BRACKETS]
    signs = "".join(each.text for each in brackets)
    # LibreOffice draws paired brackets faintly, but cannot read a lone one or one with a power.
    if any(each.above for each in brackets) or not _PAIRED.fullmatch(signs):
        term = tuple(
            replace(p, style=Style.BRACKET) if isinstance(p, Atom) and p in brackets else p
            for p in term
        )
    return _omml(fenced(term))


def _omml(pieces: Sequence[Piece]) -> str:
    # LibreOffice misreads a sign that has nothing on its left, as at the start of a line.
    starts_with_sign = any(isinstance(p, Atom) and p.style is Style.OPERATOR for p in pieces[:1])
    return "".join(map(_omml_piece, [*[Atom("", Style.NAME)] * starts_with_sign, *pieces]))


def _omml_piece(piece: Piece) -> str:
    if isinstance(piece, Fraction):
        return _m("f", _m("num", omml(piece.top)), _m("den", omml(piece.bottom)))
    if isinstance(piece, Fenced):
        atom = piece.closing
        ends = f'<m:begChr m:val="{piece.opening.text}"/><m:endChr m:val="{atom.text}"/>'
        base = _m("d", _m("dPr", ends), _m("e", _omml(piece.inside)))
    else:
        atom, base = piece, _omml_atom(piece)
    if atom.tilde:
        base = _m("acc", _m("accPr", '<m:chr m:val="\N{COMBINING TILDE}"/>'), _m("e", base))
    named = (("sub", atom.below), ("sup", atom.above))
    scripts = [_m(tag, _omml_atom(_script(text))) for tag, text in named if text]
    tag = "s" + "Sub" * bool(atom.below) + "Sup" * bool(atom.above)
    return _m(tag, _m("e", base), *scripts) if scripts else base


def _omml_atom(atom: Atom) -> str:
    text = atom.text.strip()
    if atom.style is Style.NAME:
        look = "<m:nor/>"
    elif text == "|":
        look = "<m:lit/>"  # else LibreOffice takes it for "or"
    else:
        is_word = atom.style is not Style.LETTER and any(map(str.isalpha, text))
        look = '<m:sty m:val="p"/>' * is_word
    written = f'<m:t xml:space="preserve">{escape(text)}</m:t>'
    return _m("r", look and _m("rPr", look), _MATH_FONT, written)


def _m(tag: str, *inside: str) -> str:
    return f"<m:{tag}>{''.join(inside)}</m:{tag}>"


def _script(text: str) -> Atom:
    return Atom(text, Style.NAME if any(map(str.isalpha, text)) else Style.PLAIN)

"""Work that a library does at every import, done once when the executable is built."""

from collections.abc import Iterable
from pathlib import Path

from clevercsv import escape

from trimming import Entry

_EVERY_CHARACTER = "map(chr, range(sys.maxunicode + 1))"


def precomputed(modules: Iterable[Entry], folder: Path) -> list[Entry]:
    """The same modules, but clevercsv need not search all of Unicode for its punctuation."""
    punctuation = ascii("".join(sorted(escape.UNICODE_PO_CHARS)))
    source = Path(escape.__file__).read_text(encoding="utf-8")
    copy = folder / "escape.py"
    copy.write_text(source.replace(_EVERY_CHARACTER, punctuation), encoding="utf-8")
    return [
        (name, str(copy) if name == escape.__name__ else path, kind) for name, path, kind in modules
    ]

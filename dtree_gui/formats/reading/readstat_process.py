"""The process in which pyreadstat runs, since a damaged file can crash it.

It imports nothing of dtree_gui. Its request is the last argument, and it answers with a pickle.
"""

import json
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

FLAG = "--readstat"
BYTE_FOR_BYTE = "ISO-8859-1"
_UNSTATED = "WINDOWS-1252"  # what is reported of most files that state no encoding
_ROWS_SAMPLED = 1_000


def main() -> int:
    """Answer with None if the file is refused."""
    import pyreadstat

    path, is_spss, encoding, max_rows, max_cells = json.loads(sys.argv[-1])
    read: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta

    def parse(encoding: str | None, **limits: int) -> Any:
        with Path(path).open("rb") as file:
            return read(file, encoding=encoding, user_missing=is_spss, **limits)

    answer = None
    with suppress(Exception):  # damage surfaces as many kinds of error
        if encoding := encoding or _stated_encoding(parse):
            frame, about = parse(encoding, metadataonly=True)
            limit = max_cells // max(about.number_columns, 1)
            if (about.number_rows or 0) <= limit:  # a file need not state its rows
                frame, about = parse(encoding, row_limit=max_rows or limit + 1)
        else:
            frame, about = parse(BYTE_FOR_BYTE, row_limit=_ROWS_SAMPLED)
        answer = frame, SimpleNamespace(**vars(about)), encoding
    with open(1, "wb") as pipe:  # a program with no console may have no sys.stdout
        pickle.dump(answer, pipe, pickle.HIGHEST_PROTOCOL)
    return 0


def _stated_encoding(parse: Any) -> str | None:
    with suppress(Exception):  # the words may not be in the encoding that is stated
        stated: str = parse(None, row_limit=_ROWS_SAMPLED)[1].file_encoding or _UNSTATED
        return None if stated.upper() == _UNSTATED else stated
    return None


if __name__ == "__main__":
    sys.exit(main())

"""What a spreadsheet program shows of a sheet beyond its values, which are all calamine gives."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

Place = tuple[int, int]  # row and column, from 0

# calamine takes 32 bytes for each cell of the rectangle round the cells in use, written or not.
_MAX_UNWRITTEN_CELLS = 5_000_000
_SPARSENESS_ALLOWED = 10
_PADDING = re.compile(
    r'(?:\[[^]]*\])*(?P<prefix>(?:"[^"0]*"|\\[^0])*)(?P<digits>0(?:\\?[- ]|"-"|0)*0)(?:_.)?(?:;.*)?'
)


@dataclass
class Looks:
    """One sheet's merged ranges, hidden rows, padded numbers and extent."""

    merged: list[tuple[Place, Place]] | None = None  # first and last cells; None: ask calamine
    hidden_rows: list[range] = field(default_factory=list)
    # By row, then column: a pattern such as 00000.
    paddings: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    uncalculated: list[Place] = field(default_factory=list)  # formulas with no stored result
    # How far the cells with values reach, and how many are written out.
    rows: int = 0
    columns: int = 0
    cells: int = 0

    @property
    def is_too_spread_out(self) -> bool:
        """Whether loading a sheet of next to nothing would fill the memory."""
        return self.rows * self.columns > _MAX_UNWRITTEN_CELLS + _SPARSENESS_ALLOWED * self.cells


def padding_of(number_format: str) -> str | None:
    """The pattern of a format that pads a code with zeros, such as `00000` or `"A"000-00`."""
    found = _PADDING.fullmatch(number_format)
    return re.sub(r'["\\]', "", found["prefix"] + found["digits"]) if found else None


def padded(number: int, pattern: str) -> str:
    """501 under `00000` is 00501. Digits for which there is no room go in front."""
    prefix, *gaps = pattern.split("0")
    digits = str(number).zfill(len(gaps))
    spare = len(digits) - len(gaps)
    return prefix + digits[:spare] + "".join(map(str.__add__, digits[spare:], gaps))

"""What a column's cells mean: which are missing, which are one value, which are numbers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CellRules:
    """How one column's text becomes values. A tree keeps these to read other files alike."""

    missing_marks: frozenset[str] = frozenset({"", "?", "-"})
    decimal_mark: str = "."
    merge_case: bool = False

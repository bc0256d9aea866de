"""Headers of several rows, in which a heading stands over a group of names."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from dtree_gui.formats.reading.shape.header import (
    CLEAR_EVIDENCE,
    Row,
    header_odds,
    is_unit,
    is_wording,
)


def heads_groups(upper: Row, lower: Row, below: Sequence[Row]) -> bool:
    """Whether a cell of `upper` stands over several names of `lower`, merged or left blank."""
    spans = any(
        upper[p] in ("", upper[p - 1]) and any(upper[:p]) and "" != lower[p - 1] != lower[p] != ""
        for p in range(1, min(len(upper), len(lower)))
    )
    if not spans or lower in below:
        return False
    if len(below) > 1 and is_wording(below[0], below[1:]):
        below = below[1:]  # a third row of the header
    return is_wording(lower, below) and header_odds(lower, below) > CLEAR_EVIDENCE


def names_under(rows: Sequence[Row]) -> list[str]:
    """Each column's lowest words, led by as many headings as it takes to tell it from others."""
    *headings, names = rows
    for upper in reversed(headings):
        counts, heading, longer = Counter(names), "", []
        for own, name in zip_longest(upper, names, fillvalue=""):
            heading = own or heading
            if not name:
                longer.append(own)
            elif (counts[name] > 1 or is_unit(name)) and heading != name:
                longer.append(f"{heading} {name}".strip())
            else:
                longer.append(name)
        names = longer
    return list(names)

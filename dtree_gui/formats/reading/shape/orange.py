"""Orange's headers, which give each column's type and role: on two more lines, or in its name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading.shape.header import Row, header_odds

_TYPES = {
    "discrete": ColumnType.DISCRETE,
    "continuous": ColumnType.CONTINUOUS,
    "string": ColumnType.IGNORED,
    "text": ColumnType.IGNORED,
    "time": ColumnType.DATE,
    "numeric": ColumnType.CONTINUOUS,
    "categorical": ColumnType.DISCRETE,
}
_TYPES |= {word[0]: _TYPES[word] for word in ("discrete", "continuous", "string", "time")}
_ROLES = {"meta": ColumnType.IGNORED, "ignore": ColumnType.IGNORED, "weight": ColumnType.WEIGHT}
_ROLES |= {word[0]: column_type for word, column_type in _ROLES.items()}
_LABEL = ("class", "c")
_FLAGGED_NAME = re.compile(r"(?P<flags>[cmiw][DCST]?|[DCST][cmiw]?)#(?P<name>.+)")


class Declared(NamedTuple):
    """What a file says of one column."""

    name: str
    type: ColumnType | None = None
    is_label: bool = False


def declared_on_lines(rows: Sequence[Row]) -> list[Declared] | None:
    """The columns, if the rows start with a line of names, one of types and one of roles."""
    if len(rows) <= 3:
        return None
    names, types, roles = rows[0], *([*row, *[""] * len(rows[0])] for row in rows[1:3])
    # A discrete column may list its values in place of its type, and roles may hold key=value.
    are_types = all(not cell or cell in _TYPES or " " in cell for cell in types)
    words = {word for cell in roles for word in cell.split() if "=" not in word}
    are_roles = words <= {*_ROLES, *_LABEL}
    if not (are_types and are_roles and ("class" in words or _TYPES.keys() & types)):
        return None
    if header_odds(rows[1], rows[3:]) <= 0:
        return None
    return [
        _declared(name, "d" if " " in kind else kind, role.split())
        for name, kind, role in zip(names, types, roles, strict=False)
    ]


def declared_in_names(names: Sequence[str]) -> list[Declared]:
    """The columns of a header with names such as `cD#play`. `C#` alone may start any name."""
    flagged = [_FLAGGED_NAME.fullmatch(name) for name in names]
    if not any(found and found["flags"].strip("DCST") for found in flagged):
        return [Declared(name) for name in names]
    return [
        _declared(found["name"], found["flags"].strip("cmiw").lower(), found["flags"])
        if found
        else Declared(name)
        for name, found in zip(names, flagged, strict=True)
    ]


def _declared(name: str, kind: str, roles: Sequence[str]) -> Declared:
    column_type = next((_ROLES[role] for role in roles if role in _ROLES), _TYPES.get(kind))
    return Declared(name, column_type, any(role in _LABEL for role in roles))

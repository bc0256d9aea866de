"""Carrying the fields of one dataclass over to another."""

from dataclasses import fields
from typing import Any, TypeVar, cast

Record = TypeVar("Record")


def converted(source: Any, kind: type[Record], /, **given: object) -> Record:
    """A `kind` with the `given` values, and otherwise those of `source`'s fields of its names."""
    own = {each.name for each in fields(source)}
    shared = (each.name for each in fields(cast(Any, kind)) if each.init and each.name in own)
    return kind(**{name: getattr(source, name) for name in shared} | given)

"""Dataclasses to and from JSON values, with every value checked against its annotation."""

import math
import sys
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

Record = TypeVar("Record")

_OLDER = "in_older_files"
_annotations = cache(get_type_hints)


class Damaged(Exception):
    """A part of a .dtree file breaks the format. The argument names the part."""


def require(holds: object, part: str) -> None:
    """Raise unless `holds` is true."""
    if not holds:
        raise Damaged(part)


def to_plain(value: object) -> object:
    """What `json.dumps` can write. A dataclass becomes an object of its fields."""
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple):
        return [to_plain(item) for item in value]
    return value


def from_plain(kind: type[Record], value: object, part: str) -> Record:
    """The reverse of `to_plain`.

    A field that an older file lacks takes its default, or its `metadata["in_older_files"]`.
    """
    return cast(Record, _read(kind, value, part))


def _read(kind: Any, value: object, part: str) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return _read(_member(arguments, value), value, part)
    if kind is NoneType:
        return value
    if origin in (tuple, frozenset) and isinstance(value, list):
        require(origin is frozenset or arguments[-1] is ... or len(value) == len(arguments), part)
        return origin(_read(arguments[0], item, part) for item in value)
    if origin in (Mapping, dict) and isinstance(value, dict):
        return {
            _scalar(str, key, part): _read(arguments[1], item, part) for key, item in value.items()
        }
    if is_dataclass(kind) and isinstance(value, dict):
        return _record(kind, value, part)
    require(origin is None, part)
    return _scalar(kind, value, part)


def _member(union: tuple[Any, ...], value: object) -> Any:
    """Which of a union's types a value is. Records are told apart by their fields."""
    if type(value) in union:
        return type(value)
    records = (k for k in union if is_dataclass(k) and isinstance(value, dict) and _fits(k, value))
    return next(records, union[0])


def _fits(kind: Any, values: dict[str, object]) -> bool:
    """Whether the keys are fields of the dataclass, and include all that have no default."""
    required = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
    return required <= values.keys() <= _annotations(kind).keys()


def _record(kind: Any, values: dict[str, object], part: str) -> object:
    require(_fits(kind, values), part)
    annotations = _annotations(kind)
    older = {f.name: f.metadata[_OLDER] for f in fields(kind) if _OLDER in f.metadata}
    read = {name: _read(annotations[name], item, f"{part}.{name}") for name, item in values.items()}
    return kind(**older | read)


def _scalar(kind: type, value: object, part: str) -> object:
    if kind is str and isinstance(value, str):
        require("\0" not in value, part)
        value.encode()  # JSON can spell half a surrogate pair, which no file can hold
        return value
    if kind is bool and isinstance(value, bool):
        return value
    if kind in (int, float) and type(value) is int and abs(value) <= sys.maxsize:
        return kind(value)
    if kind is float and isinstance(value, float) and math.isfinite(value):
        return value
    if issubclass(kind, StrEnum) and isinstance(value, str) and value in list(kind):
        return kind(value)
    raise Damaged(part)

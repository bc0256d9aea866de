"""Making up names for columns, and keeping them distinct."""

from collections.abc import Collection, Iterable
from itertools import chain, count


def made_up_name(index: int) -> str:
    """The name of a column that has none. Trees store it, so it is the same in every language."""
    return f"Column {index + 1}"


def unused_name(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else 'wanted (2)' and so on."""
    copies = (f"{wanted} ({copy})" for copy in count(2))
    return next(name for name in chain([wanted], copies) if name not in taken)


def with_distinct(names: Iterable[str], added: Iterable[str]) -> tuple[str, ...]:
    """`names`, then each of `added`, numbered if its name is taken."""
    distinct = dict.fromkeys(names)
    for name in added:
        distinct[unused_name(name, distinct)] = None
    return tuple(distinct)

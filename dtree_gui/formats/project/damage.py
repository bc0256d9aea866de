"""Refusing a file that is not what it should be."""


class Damaged(Exception):
    """A part of a .dtree file breaks the format. The argument names the part."""


def require(holds: object, part: str) -> None:
    """Raise unless `holds` is true."""
    if not holds:
        raise Damaged(part)

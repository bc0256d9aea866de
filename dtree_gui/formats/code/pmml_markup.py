"""PMML's elements as text."""

from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

TEXT = {"optype": "categorical", "dataType": "string"}
NUMBER = {"optype": "continuous", "dataType": "double"}


def tag(name: str, markup: str = "", /, **values: str) -> str:
    """An element on one line."""
    start = f"<{name}{attributes(**values)}"
    return f"{start}>{markup}</{name}>" if markup else f"{start}/>"


def block(name: str, lines: Iterable[str], /, **values: str) -> Iterator[str]:
    """An element with its content indented."""
    if not lines:
        yield tag(name, **values)
        return
    yield f"<{name}{attributes(**values)}>"
    yield from (f"  {line}" for line in lines)
    yield f"</{name}>"


def attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items())


def apply(function: str, *arguments: str | float) -> str:
    """A call on expressions and numbers. An `if` with no third argument gives a missing value."""
    each = (
        a if isinstance(a, str) else tag("Constant", str(a), dataType="double") for a in arguments
    )
    return tag("Apply", "".join(each), function=function)


def constant(text: str) -> str:
    """As CDATA, since some engines keep only the last piece of text that their parser splits."""
    markup = escape(text) if "]]>" in text else f"<![CDATA[{text}]]>"
    return tag("Constant", markup, dataType="string")


def reference(field: str) -> str:
    return tag("FieldRef", field=field)

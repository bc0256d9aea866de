"""Users' text made safe for one line."""

_LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_CONTROL_PICTURES = 0x2400
_VISIBLE = (
    {code: chr(_CONTROL_PICTURES + code) for code in range(0x20)}
    # XML can hold neither half a surrogate pair nor the last two of these.
    | dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "\ufffd")
    | dict.fromkeys(map(ord, _LINE_BREAKS), "↵")
)


def one_line(text: str) -> str:
    """`text` with line breaks and other control characters shown as signs."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_VISIBLE)

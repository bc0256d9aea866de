"""The errors that the product raises on purpose. Each message is one line, fit to show."""


class DTreeError(Exception):
    """Something the user can put right."""


class InputError(DTreeError):
    """A file, table or choice cannot be used as it is."""


class LimitError(InputError):
    """The input is past a stated limit."""


class OutputError(DTreeError):
    """A result cannot be written."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""

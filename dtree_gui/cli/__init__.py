"""The `dtree` command: the window's work without a window."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from dtree_gui.cli.arguments import parse_arguments
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.formats.plain_text import one_line

BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = parse_arguments(argv)
        from dtree_gui.cli import commands  # only now, so that --help need not wait for pandas

        return _print(*commands.run(arguments))
    except (DTreeError, OSError) as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("There is not enough memory for this table.")
    except KeyboardInterrupt:
        return _INTERRUPTED


def _print(output: str, notes: Sequence[str]) -> int:
    try:
        for note in notes:
            print(one_line(note), file=sys.stderr)
        sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes standard output again on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        return _PIPE_CLOSED if error.errno in (errno.EPIPE, errno.EINVAL) else _fail(str(error))
    return 0


def _fail(message: str) -> int:
    print(f"dtree: {one_line(message)}", file=sys.stderr)
    return BAD_INPUT

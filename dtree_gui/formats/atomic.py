"""Writing a file so that a full disk, a cancel or a kill leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.words import translate


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that cannot be written, or that is one of `inputs` under any name."""
    with _reporting(path):
        if not path.parent.is_dir():
            message = translate("Saving", "The folder for “{path}” does not exist.")
        elif not path.exists():
            return
        elif any(source.exists() and path.samefile(source) for source in inputs):
            message = translate(
                "Saving", "“{path}” is an input file and will not be replaced. Choose another name."
            )
        elif not path.is_file():
            message = translate("Saving", "“{path}” is not a file. Choose another name.")
        elif not os.access(path, os.W_OK):
            message = translate("Saving", "“{path}” is read-only. Choose another name.")
        else:
            return
    raise OutputError(message.format(path=path))


@contextmanager
def atomic_write(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is complete and on disk."""
    check_target(path, inputs)
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    draft = target.with_name(f".dtree-{secrets.token_hex(6)}.tmp")
    try:
        with _reporting(path):
            with draft.open("xb") as file:
                if target.exists():
                    with suppress(OSError):  # some file systems have no permissions
                        shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = translate("Saving", "“{path}” could not be written: {reason}.")
        raise OutputError(message.format(path=path, reason=error.strerror or error)) from error

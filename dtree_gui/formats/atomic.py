"""Writing a file so that a full disk, a cancel or a kill leaves the old one whole."""

import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.words import translate

ABANDONED_AFTER_SECONDS = 3600
_RETRY_PAUSES = (0, 0.05, 0.1, 0.2, 0.4, 0.5, 0.75)  # seconds, before each try at the rename
Stamp = tuple[int, ...]


def stamp_of(path: Path) -> Stamp | None:
    """The file's modification time and size, or None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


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
    with _reporting(path):
        # A link keeps pointing at the file. Only links are resolved: that fails on rclone drives.
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        prefix = f".dtree-{zlib.crc32(os.fsencode(target.name)):08x}"
        _clear_drafts(target.parent, prefix)
        draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    with suppress(OSError):  # some file systems have no permissions
                        shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            if not _rename(draft, target):
                message = translate(
                    "Saving",
                    "“{path}” could not be replaced. If it is open in Excel or another program, "
                    "close it there and save again.",
                )
                raise OutputError(message.format(path=path))
        finally:
            with suppress(OSError):
                draft.unlink()


def _rename(draft: Path, target: Path) -> bool:
    """False if either file stays held open. Virus scanners and OneDrive let go in a moment."""
    for pause in _RETRY_PAUSES:
        time.sleep(pause)
        with suppress(PermissionError):  # Windows' word for a file that is held open
            draft.replace(target)
            return True
    return False


def _clear_drafts(folder: Path, prefix: str) -> None:
    """Remove what killed writes left: of this file, and of others unless they may be under way."""
    for draft in folder.glob(".dtree-*.tmp"):
        with suppress(OSError):
            is_old = time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS
            if is_old or draft.name.startswith(prefix):
                draft.unlink()


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = translate("Saving", "“{path}” could not be written: {reason}.")
        raise OutputError(message.format(path=path, reason=error.strerror or error)) from error

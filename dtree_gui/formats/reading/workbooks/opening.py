"""Opening a workbook of any kind, and saying why if that fails."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import python_calamine as calamine

from dtree_gui.core.base.errors import Cancelled, DTreeError, InputError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.other_kinds import other_kind
from dtree_gui.formats.reading.workbooks.archives import Parts, too_spread_out, without_timestamps
from dtree_gui.formats.reading.workbooks.excel import xls_looks, xlsx_looks
from dtree_gui.formats.reading.workbooks.looks import Looks
from dtree_gui.formats.reading.workbooks.open_document import ods_looks, with_sheets_emptied

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_ARCHIVES = {"word/": "Word", "ppt/": "PowerPoint", "Index/": "Apple iWork"}


def is_workbook(file: BinaryIO) -> bool:
    """Whether the file starts as a workbook does, whatever it is called."""
    file.seek(0)
    return file.read(4) in (_ZIP, _OLD_EXCEL)


@contextmanager
def opened(
    file: BinaryIO, progress: Progress
) -> Iterator[tuple[calamine.CalamineWorkbook, dict[str, Looks]]]:
    """The workbook and its sheets' looks, with whatever goes wrong turned into a message."""
    try:
        file.seek(0)
        data = file.read()
        data, looks = _zipped(data, progress) if data[:4] == _ZIP else (data, xls_looks(data))
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            yield workbook, defaultdict(Looks, looks)
    except calamine.PasswordError as error:
        message = translate("Reading", "The workbook has a password. Save a copy without it.")
        raise InputError(message) from error
    except (DTreeError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        if "limit exceeded" in str(error):
            raise too_spread_out() from error
        message = translate(
            "Reading", "The file is a damaged workbook, or an archive of another kind."
        )
        raise InputError(message) from error


def _zipped(data: bytes, progress: Progress) -> tuple[bytes, dict[str, Looks]]:
    """The archive as calamine can safely open it, and the sheets' looks."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = Parts(archive, progress)
        for folder, kind in _OTHER_ARCHIVES.items():
            if any(name.startswith(folder) for name in parts.names):
                raise other_kind(kind)
        if "mimetype" in parts.names:
            looks = ods_looks(parts)
            if vast := [name for name, sheet in looks.items() if sheet.is_too_spread_out]:
                return with_sheets_emptied(parts, vast), looks
        elif any(name.lower().endswith((".xml", ".bin")) for name in parts.names):
            looks = xlsx_looks(parts)
        else:
            raise other_kind("ZIP")
        return without_timestamps(data, archive), looks

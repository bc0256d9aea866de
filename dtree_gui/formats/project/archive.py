"""The ZIP container of a .dtree file, and the limits that keep a hostile one harmless."""

import json
import zipfile
from collections.abc import Iterable
from io import StringIO
from typing import BinaryIO

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.words import translate
from dtree_gui.formats.project.plain_data import require

MANIFEST = "project.json"
MAX_BYTES = 2_000_000_000
MAX_MANIFEST_BYTES = 64_000_000
_MAX_BRACKETS = 1_000_000  # each list or object costs twenty times its text once parsed
# Members are written uncompressed, so a file's size bounds the memory that it can ask for.
# This much more is allowed, for a small file that someone has unzipped and zipped again.
_EXPANSION_BYTES = 32_000_000
_PIECE_BYTES = 1 << 20


class ArchiveWriter:
    """Writes members, refusing whatever `ArchiveReader` would refuse to open."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._written = 0

    def write(self, name: str, pieces: Iterable[bytes]) -> None:
        """Write one member, with a fixed date so that equal projects give equal files."""
        with self._archive.open(zipfile.ZipInfo(name), "w") as member:
            for piece in pieces:
                self._written += len(piece)
                _check_size(self._written <= MAX_BYTES)
                member.write(piece)

    def write_manifest(self, manifest: object) -> None:
        file = StringIO()  # `dumps` would keep the GIL while it joins a wide table's many pieces
        json.dump(manifest, file, ensure_ascii=False, allow_nan=False, indent=1)
        _check_manifest(text := file.getvalue().encode())
        self.write(MANIFEST, [text])


class ArchiveReader:
    """Reads members, each checked against its CRC."""

    def __init__(self, file: BinaryIO) -> None:
        size = file.seek(0, 2)
        _check_size(size <= MAX_BYTES * 1.01)  # the members and their headers
        self._archive = zipfile.ZipFile(file)
        members = self._archive.infolist()
        require(sum(member.file_size for member in members) <= size + _EXPANSION_BYTES, "ZIP")
        methods = {member.compress_type for member in members}
        require(methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "ZIP")
        self._sizes = {member.filename: member.file_size for member in members}

    def size(self, name: str) -> int:
        require(name in self._sizes, name)
        return self._sizes[name]

    def read(self, name: str) -> bytes:
        size = self.size(name)
        with self._archive.open(name) as member:
            # In pieces, since a member may unpack to more than it declares.
            data = b"".join(iter(lambda: member.read(_PIECE_BYTES), b""))
        require(len(data) == size, name)
        return data

    def read_manifest(self) -> object:
        _check_size(self.size(MANIFEST) <= MAX_MANIFEST_BYTES)
        text = self.read(MANIFEST)
        _check_manifest(text)
        return json.loads(text)


def _check_manifest(text: bytes) -> None:
    brackets = text.count(b"[") + text.count(b"{")
    _check_size(len(text) <= MAX_MANIFEST_BYTES and brackets <= _MAX_BRACKETS)


def _check_size(fits: bool) -> None:
    if not fits:
        message = translate(
            "Project",
            "The project is too large. A .dtree file holds up to 2 GB, "
            "of which up to 64 MB are names and categories.",
        )
        raise LimitError(message)

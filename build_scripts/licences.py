"""Gathers the licence texts of everything in the executable, and fails if one has none."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_TEXTS = Path(__file__).resolve().parent / "texts"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# These wheels hold no licence text.
_QT_WHEELS = {"pyside6_essentials", "shiboken6"}


@dataclass(frozen=True)
class Component:
    """Something bundled, and its texts by the name each gets in the component's folder."""

    name: str
    version: str
    licence: str
    texts: dict[str, Path]


def components(sources: Iterable[Path], system_files: Iterable[Path]) -> list[Component]:
    """Python, the wheels that the bundled `sources` come from, and the system's packages."""
    bundled = set(sources)
    wheels = [
        _wheel(wheel)
        for wheel in metadata.distributions()
        if wheel.name.lower() == "pyinstaller"  # its bootloader starts the program
        or any(Path(file.locate()) in bundled for file in wheel.files or [])
    ]
    owners = {_debian_owner(file) for file in system_files}
    return [_python(), *wheels, *map(_debian_package, owners)]


def write(found: Iterable[Component], folder: Path) -> None:
    """Fill `folder` with a subfolder of texts for each component, and an index."""
    shutil.rmtree(folder, ignore_errors=True)
    lines = ["This program includes the software below. Each folder here holds one's terms.", ""]
    for component in sorted(found, key=lambda component: component.name.lower()):
        if not component.texts:
            sys.exit(f"{component.name} is bundled, but no licence text was found for it.")
        for name, text in component.texts.items():
            copy = folder / component.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
        lines.append(f"{component.name} {component.version}: {component.licence}")
    lines += ["", (_TEXTS / "qt" / "NOTICE.txt").read_text(encoding="utf-8")]
    (folder / "README.txt").write_text("\n".join(lines), encoding="utf-8")


def _python() -> Component:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")  # the second is conda's
    candidates = [Path(folder, name) for folder in folders for name in names]
    texts = {text.name: text for text in candidates if text.is_file()}
    return Component("Python", platform.python_version(), "PSF-2.0", texts)


def _wheel(wheel: metadata.Distribution) -> Component:
    texts = {
        Path(*file.parts[1:]).as_posix().removeprefix("licenses/"): Path(file.locate())
        for file in wheel.files or []
        if _is_licence_file(file)
    }
    if wheel.name.lower().replace("-", "_") in _QT_WHEELS:
        texts = {text.name: text for text in (_TEXTS / "qt").iterdir()}
    fields = wheel.metadata.json
    stated = str(fields.get("license_expression") or fields.get("license") or "")
    # Older wheels put the whole text in this field.
    is_a_name = 0 < len(stated) <= 60 and "\n" not in stated
    return Component(wheel.name, wheel.version, stated if is_a_name else "see its folder", texts)


def _is_licence_file(file: metadata.PackagePath) -> bool:
    if file.parts[0].endswith(".dist-info"):
        # A bill of materials names what is compiled into the wheel, and under which terms.
        return "sboms" in file.parts or bool(_LICENCE_FILE.search(str(file)))
    return file.name.startswith("LICENSE")


def _debian_owner(file: Path) -> str:
    # Matched by name: /lib and /usr/lib are one folder, but dpkg knows a file under only one.
    listing = subprocess.check_output(["dpkg-query", "--search", f"*/{file.name}"], text=True)
    return listing.partition(":")[0]


def _debian_package(name: str) -> Component:
    terms = Path("/usr/share/doc", name, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms.read_text(encoding="utf-8"))
    texts = {text.name: text for text in [terms, *map(Path, cited)]}
    show = ["dpkg-query", "--show", "--showformat=${Version}\n", name]
    version = subprocess.check_output(show, text=True).split()[0]
    return Component(name, version, "see its folder", texts)

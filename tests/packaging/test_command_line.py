"""Every input and export format, from the packaged `dtree`."""

import json
import re
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image

from dtree_gui import cli
from dtree_gui.bundled import VERSION
from dtree_gui.formats.code.sql_dialects import SQL_DIALECTS
from dtree_gui.formats.export import export_formats
from dtree_gui.formats.reading import FILE_SUFFIXES
from tests.formats.documents.reading_back import slide_texts, slides_of, word_texts
from tests.packaging import commute
from tests.packaging.installation import User

pytestmark = pytest.mark.packaged


def test_no_kind_of_file_goes_untried():
    assert {Path(name).suffix for name in commute.WRITERS} == set(FILE_SUFFIXES)


@pytest.mark.parametrize("name", commute.WRITERS)
def test_every_kind_of_file_gives_the_same_tree(user, name):
    commute.WRITERS[name](user.home / name)
    user.dtree("build", name, "--out", "树.json")
    assert json.loads((user.home / "树.json").read_bytes()) == commute.TREE


def contents(path):
    """Less the time of writing, and the pictures, which depend on the machine's fonts."""
    if path.suffix == ".docx":
        return word_texts(path.read_bytes())
    if path.suffix == ".pptx":
        return [slide_texts(slide) for slide in slides_of(path.read_bytes())]
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="openpyxl").to_csv()
    if path.suffix == ".html":
        return re.sub(rb"(?s)<svg.*?</svg>|<img[^>]*>", b"", path.read_bytes())
    return re.sub(rb"data:image/[^)]*", b"", path.read_bytes())


def test_every_export_is_written_as_the_source_code_writes_it(user, tmp_path, monkeypatch):
    table = commute.write_gbk(user.home)
    names = [f"tree{known.extension}" for known in export_formats()]
    outputs = [argument for name in names for argument in ("--out", name)]
    commute.check_words(user.dtree("build", table, *outputs))

    commute.check_png(user.home / "tree.png")
    commute.check_pdf(user.home / "tree.pdf")
    with Image.open(user.home / "tree.tif") as printed:
        assert printed.info["compression"] == "tiff_lzw" and printed.getextrema() == (0, 255)
    assert "Table 1. Variables and their coding" in contents(user.home / "tree.paper.docx")
    commute.check_words("".join(ElementTree.parse(user.home / "tree.svg").getroot().itertext()))
    commute.check_words((user.home / "tree.html").read_text(encoding="utf-8"))
    commute.check_words("".join(contents(user.home / "tree.docx")))

    (tmp_path / "source").mkdir()
    monkeypatch.chdir(tmp_path / "source")
    assert cli.main(["build", commute.write_gbk(Path()), *outputs]) == 0
    for name in set(names) - {"tree.png", "tree.tif", "tree.svg", "tree.pdf"}:
        assert contents(user.home / name) == contents(Path(name)), name


@pytest.mark.parametrize("dialect", SQL_DIALECTS)
def test_each_sql_dialect_is_bundled(programs, tmp_path, monkeypatch, dialect):
    monkeypatch.chdir(tmp_path)
    build = ["build", commute.write_gbk(tmp_path), "--sql-dialect", dialect, "--out"]
    User(programs, tmp_path).dtree(*build, "packaged.sql")
    assert cli.main([*build, "source.sql"]) == 0
    assert Path("packaged.sql").read_bytes() == Path("source.sql").read_bytes()


@pytest.mark.parametrize(
    ("name", "read"),
    [("out.csv", pd.read_csv), ("out.xlsx", partial(pd.read_excel, engine="openpyxl"))],
)
def test_a_saved_model_predicts_a_file(user, name, read):
    table = commute.write_gbk(user.home)
    user.dtree("build", table, "--out", "model.dtree")
    user.dtree("predict", "model.dtree", table, "--out", name)
    assert list(read(user.home / name)["prediction"]) == list(commute.TABLE["交通方式"])


def test_chaid_takes_its_distributions_from_the_bundled_scipy(user, capsys):
    commute.WRITERS["问卷.sav"](user.home / "问卷.sav")
    method = ["--method", "chaid", "--least-rows", "2", "--least-rows-to-split", "4"]
    assert cli.main(["build", str(user.home / "问卷.sav"), *method]) == 0
    printed = user.dtree("build", "问卷.sav", *method)
    assert printed == capsys.readouterr().out and " ≤ " in printed


def test_inspect_and_evaluate_print_what_the_source_code_prints(user, capsys):
    table = commute.write_gbk(user.home)
    for command in ("inspect", "evaluate"):
        assert cli.main([command, str(user.home / table), "--json"]) == 0
        expected = json.loads(capsys.readouterr().out)
        assert json.loads(user.dtree(command, table, "--json")) == expected


def test_version_and_bad_input(user):
    assert VERSION in user.dtree("--version")
    message = user.dtree("build", "没有.csv", status=2)
    assert "没有.csv" in message
    assert len(message.splitlines()) == 1


def test_the_font_cache_outlasts_the_program(user):
    export = ("build", commute.write_gbk(user.home), "--out", "tree.png")
    user.dtree(*export)
    [cache] = user.home.rglob("fontlist-*.json")
    written = cache.stat().st_mtime_ns
    user.dtree(*export)
    assert cache.stat().st_mtime_ns == written

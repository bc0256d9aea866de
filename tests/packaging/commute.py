"""The commute table in every form that the program reads, and what its pictures must show."""

import shutil
import subprocess
from functools import partial
from io import StringIO

import pandas as pd
import pyreadstat
import xlwt
from PIL import Image, ImageColor

from dtree_gui.bundled import resource_path
from dtree_gui.drawing.colours import tint_colour

_TEXT = resource_path("samples", "commute.csv").read_text(encoding="utf-8-sig")
TABLE = pd.read_csv(StringIO(_TEXT))
CLASSES = ["电动车", "步行", "自行车"]
_CLOSE_CALL = {"建发楼": {"<=4.15": "自行车", ">4.15": "电动车"}}
_MIDDLE = {
    "禹州楼": {"<=4.75": "电动车", ">4.75": {"禹州楼": {"<=5.1": _CLOSE_CALL, ">5.1": "自行车"}}}
}
TREE = {"禹州楼": {"<=5.75": {"禹州楼": {"<=3.75": "自行车", ">3.75": _MIDDLE}}, ">5.75": "步行"}}


def _write_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("通勤")
    for row, cells in enumerate([TABLE.columns, *TABLE.itertuples(index=False)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(path)


def _write_arff(path):
    lines = [
        "@relation commute",
        *[f"@attribute {name} numeric" for name in TABLE.columns[:-1]],
        f"@attribute 交通方式 {{{','.join(CLASSES)}}}",
        "@data",
        TABLE.to_csv(index=False, header=False, lineterminator="\n"),
    ]
    path.write_text("\n".join(lines), encoding="utf-8")


def _write_labelled(write, path):
    codes = TABLE.assign(交通方式=TABLE["交通方式"].map(CLASSES.index))
    write(codes, path, variable_value_labels={"交通方式": dict(enumerate(CLASSES))})


WRITERS = {
    "通勤 gbk.csv": lambda path: TABLE.to_csv(path, index=False, encoding="gbk"),
    "utf-16.tsv": lambda path: TABLE.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "tabs.tab": lambda path: TABLE.to_csv(path, index=False, sep="\t"),
    "commas.txt": lambda path: TABLE.to_csv(path, index=False, sep=";", decimal=","),
    "book.xlsx": lambda path: TABLE.to_excel(path, index=False),
    "macros.xlsm": lambda path: TABLE.to_excel(path, index=False, engine="openpyxl"),
    "spaces.data": lambda path: TABLE.to_csv(path, index=False, sep=" "),
    "book.ods": lambda path: TABLE.to_excel(path, index=False),
    "book.xls": _write_xls,
    "weka.arff": _write_arff,
    "问卷.sav": partial(_write_labelled, pyreadstat.write_sav),
    "spss.zsav": partial(_write_labelled, partial(pyreadstat.write_sav, compress=True)),
    "stata.dta": partial(_write_labelled, pyreadstat.write_dta),
}


def write_gbk(folder):
    """Save the table as Excel does on a Chinese Windows, and return the file's name."""
    (folder / "commute.csv").write_text(_TEXT, encoding="gbk", newline="\r\n")
    return "commute.csv"


def check_png(path):
    """It is a whole picture that shows the colour of each class."""
    with Image.open(path) as picture:
        assert picture.format == "PNG"
        assert min(picture.size) > 400
        assert shows_classes(picture)


def shows_classes(picture):
    colours = {colour for _, colour in picture.convert("RGB").getcolors(2**24)}
    return {ImageColor.getrgb(tint_colour(index)) for index in range(len(CLASSES))} <= colours


def check_pdf(path):
    """It is a PDF and, where poppler is there to read it, holds the tree's words as text."""
    assert path.read_bytes().startswith(b"%PDF")
    if shutil.which("pdftotext"):
        read = ["pdftotext", "-enc", "UTF-8", path, "-"]
        check_words(subprocess.check_output(read, encoding="utf-8"))


def check_words(text):
    for word in ["禹州楼", "建发楼", "5.75", "4.15", *CLASSES]:
        assert word in text

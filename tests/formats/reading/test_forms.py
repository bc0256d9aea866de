"""Every form in which people save a table gives the clean file's tree."""

import csv
import io

import pytest

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.formats.reading import read_pasted
from tests.formats.reading.tables import joined, ods, xls, xlsx
from tests.shared_data import shared


def is_number(cell):
    return cell.replace(".", "").isdigit()


def changed(rows, change):
    return [rows[0], *([change(cell) for cell in row] for row in rows[1:])]


def with_numbers(rows):
    return changed(rows, lambda cell: float(cell) if is_number(cell) else cell)


def with_commas(rows):
    return changed(rows, lambda cell: cell.replace(".", ","))


def quoted(rows, quoting=csv.QUOTE_ALL, **dialect):
    file = io.StringIO()
    csv.writer(file, quoting=quoting, **dialect).writerows(rows)
    return file.getvalue()


def arff(rows):
    lines = ["% a comment", "@relation table", ""]
    for name, *cells in zip(*rows, strict=True):
        kind = "numeric" if is_number(cells[0]) else "{" + ", ".join(dict.fromkeys(cells)) + "}"
        lines.append(f"@attribute '{name}' {kind}")
    return "\n".join([*lines, "@data", joined(rows[1:])])


def blanks(rows):
    return "," * (len(rows[0]) - 1)


FORMS = {
    "semicolons": lambda rows: joined(rows, ";"),
    "tabs": lambda rows: joined(rows, "\t"),
    "bars": lambda rows: joined(rows, "|"),
    "spaces": lambda rows: joined(rows, " "),
    "aligned": lambda rows: joined([[cell.rjust(12) for cell in row] for row in rows], ""),
    "full-width commas": lambda rows: joined(rows, "，"),
    "full-width commas, title": lambda rows: "表 4.3\n" + joined(rows, "，"),
    "Markdown": lambda rows: joined(
        [["", *row, ""] for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])], " | "
    ),
    "GBK": lambda rows: joined(rows).encode("gbk"),
    "UTF-8 BOM": lambda rows: joined(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: joined(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 without BOM": lambda rows: joined(rows).encode("utf-16-le"),
    "CRLF": lambda rows: joined(rows, end="\r\n"),
    "CR": lambda rows: joined(rows, end="\r"),
    "CR CR LF": lambda rows: joined(rows, end="\r\r\n"),
    "no last line end": lambda rows: joined(rows).rstrip(),
    "DOS end": lambda rows: joined(rows) + "\x1a",
    "no header": lambda rows: joined(rows[1:]),
    "no header, decimal commas": lambda rows: joined(with_commas(rows)[1:], ";"),
    "no header, title": lambda rows: "My data\n" + joined(rows[1:]),
    "label unnamed": lambda rows: joined([rows[0][:-1], *rows[1:]]),
    "R row names": lambda rows: quoted(
        [rows[0], *([f"r{n}", *row] for n, row in enumerate(rows[1:]))], delimiter=" "
    ),
    "pandas index": lambda rows: joined(
        [["", *rows[0]], *([str(n), *row] for n, row in enumerate(rows[1:]))]
    ),
    "titles": lambda rows: "Table 4.3, from the book\nSaved on 1 May\n\n" + joined(rows),
    "padded title": lambda rows: f"Table 4.3{blanks(rows)}\n{blanks(rows)}\n" + joined(rows),
    "title over spaces": lambda rows: "The data set\n" + joined(rows, " "),
    "comments": lambda rows: "# a, b\n" + joined(rows[:4]) + "# checked\n" + joined(rows[4:]),
    "footer": lambda rows: joined(rows) + "\nSource: a book, 2016\n",
    "padded footer": lambda rows: joined(rows) + f"{blanks(rows)}\nSource: a book{blanks(rows)}\n",
    "sep line": lambda rows: "sep=;\n" + joined(rows, ";"),
    "blank lines": lambda rows: "\n\n" + joined(rows[:5]) + "\n \n" + joined(rows[5:]) + "\n\n",
    "double spaced": lambda rows: joined(rows, end="\n\n"),
    "bare separators": lambda rows: joined(rows[:5]) + ",,,\n" + joined(rows[5:]) + blanks(rows),
    "trailing separators": lambda rows: joined(rows, end=",,\n"),
    "trailing separators on rows": lambda rows: joined(rows[:1]) + joined(rows[1:], end=",\n"),
    "trailing separator on header": lambda rows: joined(rows[:1], end=",\n") + joined(rows[1:]),
    "trailing separators at times": lambda rows: joined(rows[:6], end=",\n") + joined(rows[6:]),
    "left margin": lambda rows: joined([["", *row] for row in rows]),
    "repeated header": lambda rows: joined([*rows[:8], rows[0], *rows[8:]]),
    "padded": lambda rows: joined(rows, " ,  ", " \n"),
    "wide spaces": lambda rows: joined(changed(rows, lambda cell: f"\u3000{cell}\u00a0")),
    "quoted": quoted,
    "quoted and padded": lambda rows: quoted(rows).replace('","', '" , "'),
    "single quotes": lambda rows: quoted(rows, quotechar="'"),
    "mixed case": lambda rows: joined([*rows[:-2], *changed(rows, str.upper)[-2:]]),
    "decimal commas": lambda rows: joined(with_commas(rows), ";"),
    "quoted decimal commas": lambda rows: quoted(with_commas(rows), csv.QUOTE_MINIMAL),
    "full-width digits": lambda rows: joined(
        changed(
            rows,
            lambda cell: cell.translate(str.maketrans("0123456789.", "０１２３４５６７８９．")),
        )
    ),
    "xlsx": lambda rows: xlsx(Data=with_numbers(rows)),
    "xlsx of text": lambda rows: xlsx(Data=rows),
    "xlsx with cover and title": lambda rows: xlsx(
        Cover=[["Homework"]], Data=[[], [None, "Title"], *([None, *r] for r in with_numbers(rows))]
    ),
    "xls": lambda rows: xls(with_numbers(rows)),
    "ods": lambda rows: ods(with_numbers(rows)),
    "arff": arff,
}


def learnt(table):
    """The tree's splits and leaves, without the columns' names."""
    dataset = training_set(table, Choices.inferred(table))
    tree = learn(dataset, PRESETS[Method.ID3])
    values = [feature.values for feature in dataset.schema.features]
    cells = [column.tolist() for column in dataset.columns]
    return (
        values,
        cells,
        dataset.schema.label.values,
        tree.values.predictions.tolist(),
        tree.values.figures.tolist(),
    )


@pytest.fixture(params=["watermelon_3.0.csv", "play_tennis.csv"])
def rows(request):
    text = shared(f"textbook/{request.param}").read_text(encoding="utf-8")
    return [line.split(",") for line in text.splitlines()]


@pytest.mark.parametrize("form", FORMS)
def test_the_form_gives_the_clean_tree(form, rows, read):
    table = read(FORMS[form](rows)).table
    assert learnt(table) == learnt(read(joined(rows)).table)
    if not form.startswith("no header"):
        assert set(rows[0][:-1]) <= set(table.names)


def test_a_pasted_table_gives_the_clean_tree(rows, read):
    assert learnt(read_pasted(joined(rows, "\t", "\r\n")).table) == learnt(read(joined(rows)).table)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5", "色澤,根蒂,敲聲,好瓜\n青綠,蜷縮,濁響,是\n烏黑,稍蜷,沉悶,否\n淺白,硬挺,清脆,否\n"),
        (
            "shift_jis",
            "天気,気温,風,テニス\n晴れ,暑い,弱い,しない\n曇り,涼しい,強い,する\n雨,暖かい,弱い,する\n",
        ),
        (
            "cp1251",
            "погода,ветер,играть\nсолнечно,слабый,нет\nоблачно,сильный,да\nдождь,слабый,да\n",
        ),
        ("cp1252", "météo,température,décision\nensoleillé,élevée,non\nnuageux,fraîche,oui\n"),
    ],
)
def test_legacy_encodings(encoding, text, read):
    assert read(text.encode(encoding)).table.names == tuple(text.split("\n")[0].split(","))


def test_full_width_commas_are_text_beside_another_delimiter(read):
    table = read("很好，喜欢,1\n不好，失望,0\n一般，还行,1\n").table
    assert table.columns[0].texts() == ["很好，喜欢", "不好，失望", "一般，还行"]

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.table.codebook import Codebook, typed_codes, typed_labels


@pytest.mark.parametrize(
    "text",
    [
        "1 = 男; 2 = 女",
        "1=男 2=女",
        "1＝男，2＝女；",
        "1:男、2：女",
        "1=男\n2=女\n",
        "1 = 男,  2 = 女",
    ],
)
def test_labels_are_read_as_people_write_them(text):
    assert typed_labels(text) == {"1": "男", "2": "女"}


@pytest.mark.parametrize(
    "labels",
    [
        {"1": "<= 25", "2": "26, or more; not 99", "3": "age >= 70"},
        {"-1": "8", "0.5": "5 or more", "2": "9:30"},
        {"New York": "NY", "M": "male"},
        {},
    ],
)
def test_labels_read_back_from_their_text(labels):
    assert typed_labels(Codebook(labels=labels).labels_text) == labels


@pytest.mark.parametrize(("text", "said"), [("男 女", "not a code"), ("1=a; 1.0=b", "two labels")])
def test_what_is_not_a_list_of_labels_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        typed_labels(text)


def test_missing_codes_may_be_numbers_or_words():
    assert typed_codes("98 99，-3; don't know, 99") == ("98", "99", "-3", "don't know")


def test_a_label_is_never_a_missing_mark_unless_its_code_is_missing():
    book = Codebook(labels={"0": "-", "1": "+", "9": "not done"}, missing=("9.0",))
    assert book.marks(frozenset({"", "-"})) == {"", "9.0", "not done"}

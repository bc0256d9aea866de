from dataclasses import replace

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.typed import cuts_text, typed_cuts, typed_value

MONTHS = Feature("months", Kind.CONTINUOUS, span=(0, 720))
PAY = replace(MONTHS, span=(0, 500_000))
COMMAS = replace(MONTHS, rules=CellRules(decimal_mark=","))
KILOS = replace(MONTHS, rules=CellRules(units=frozenset({"kg"})))
DAYS = Feature("day", Kind.DATE, span=(0, 40 * 86_400))
SIZES = Feature("size", Kind.ORDERED, values=("very small", "small, or so", "large"), span=(0, 2))


@pytest.mark.parametrize("text", ["12,36", "12，36", "1.234,5", "0,5", "$12,36"])
def test_a_comma_is_no_decimal_mark_in_a_column_of_points(text):
    with pytest.raises(InputError, match="is not one number"):
        typed_value(MONTHS, text)


@pytest.mark.parametrize(
    ("feature", "text", "value"),
    [(MONTHS, "1,234.5", 1234.5), (COMMAS, "12,36", 12.36), (COMMAS, "12.36", 12.36)],
)
def test_a_number_is_typed_as_its_column_writes_it(feature, text, value):
    assert typed_value(feature, text) == value


@pytest.mark.parametrize(
    ("feature", "text", "cuts"),
    [
        *((MONTHS, text, (12, 36)) for text in ("12,36", "12 36", "36; 12", "12，36", "12, 36,")),
        (MONTHS, " ", ()),
        (MONTHS, "0.5,1.5 , 7", (0.5, 1.5, 7)),
        (MONTHS, "100,200", (100, 200)),
        (MONTHS, "1,000", (1000,)),
        (PAY, "100,200", (100_200,)),
        (PAY, "1,000, 2,500", (1000, 2500)),
        (COMMAS, "12,36", (12.36,)),
        (COMMAS, "1,5 2,5", (1.5, 2.5)),
        (KILOS, "12 kg,36 kg", (12, 36)),
        (DAYS, "1970-01-02,1970/1/11", (86_400, 864_000)),
        (SIZES, "small, or so; very small", (0, 1)),
    ],
)
def test_cuts_are_read_as_listed_and_written_to_be_read_again(feature, text, cuts):
    assert typed_cuts(feature, text) == cuts
    assert typed_cuts(feature, cuts_text(feature, cuts)) == cuts


@pytest.mark.parametrize(
    ("feature", "text", "reason"),
    [
        (MONTHS, "12, many", "“many” is not a number"),
        (MONTHS, "12, 12.0", "12 is there twice"),
        (DAYS, "1970-01-02, soon", "“soon” cannot be read. Type it as in 1970-02-10"),
        (SIZES, "huge", "“huge” is not one of “very small”"),
    ],
)
def test_cuts_that_cannot_be_read_say_why(feature, text, reason):
    with pytest.raises(InputError, match=reason):
        typed_cuts(feature, text)

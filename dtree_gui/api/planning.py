"""From `--test-on` and `--test-share`, or their keywords, to a test plan."""

from dataclasses import replace
from numbers import Real

from dtree_gui.api.choosing import find_column, typed_names
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.evaluation_plan import DEFAULT_SHARES, EvaluationPlan, PlanKind
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import Table

PLAN_FORMS = "auto, folds, share, groups:COL, latest:COL, where:COL=VALUE"


def with_test_plan(table: Table, choices: Choices, test_on: object, share: object) -> Choices:
    """The choices with the plan that was typed. A share alone is a random share."""
    if test_on is None:
        test_on = PlanKind.AUTO if share is None else PlanKind.SHARE
    word, _, name = str(test_on).partition(":")
    kind = PlanKind(word) if word in list(PlanKind) else None
    lacks_value = kind is PlanKind.WHERE and "=" not in name
    if kind is None or kind.takes_column != bool(name) or lacks_value:
        message = translate("Api", "There is no test plan “{name}”. The plans are {known}.")
        raise InputError(message.format(name=test_on, known=PLAN_FORMS))
    if share is not None and (kind not in DEFAULT_SHARES or not isinstance(share, Real)):
        raise InputError(
            translate("Api", "A test share is a number such as 0.3, for share or latest:COL only.")
        )
    value = ""
    if kind is PlanKind.WHERE:  # the name and the value may each hold an equals sign
        signs = [at for at, letter in enumerate(name) if letter == "="]
        at = next((at for at in signs if typed_names(name[:at]) <= {*table.names}), signs[0])
        name, value = name[:at], name[at + 1 :].strip()
    column = find_column(table, name) if kind.takes_column else ""
    plan = EvaluationPlan(kind, column, value, None if share is None else float(share))
    return replace(choices, test_plan=plan)


def set_aside_notes(fitted: Fit) -> list[str]:
    """A note if a newly built tree was not built on all of its table."""
    note = translate("Api", "Left out of training, to test the tree: {rows}.")
    return [note.format(rows=rows_text(fitted.test.case_count))] if fitted.test else []

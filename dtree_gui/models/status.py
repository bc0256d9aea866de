"""What the title, the status bar and the side panel say of the document."""

from dtree_gui.core.base.words import leaves_text, rows_text, translate
from dtree_gui.core.learning.encoding import MOST_NUMBERS_IN_A_LABEL
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import Column
from dtree_gui.core.tree.settings import MOST_ROWS_FOR_ID3, Method, method_name
from dtree_gui.models.state import State


def status_line(state: State) -> str:
    """'1,000 rows · Compact · 12 leaves · depth 5 · pruned from 174 to 12 leaves'."""
    parts = []
    if state.table and state.choices:
        parts.append(rows_text(state.table.row_count))
        if unlabelled := state.table.column(state.choices.label).facts.missing:
            parts.append(translate("Summary", "{count:,} with no label").format(count=unlabelled))
    if state.fit:
        parts += _tree_facts(state.fit)
    elif state.table:
        parts.append(translate("Summary", "ready to build"))
    return " · ".join(parts)


def tree_note(state: State) -> str:
    """What to know before trusting the tree, if anything."""
    if state.fit is None:
        return ""
    if state.out_of_date:
        if state.fit.recipe and state.fit.recipe.table is state.table:
            return translate(
                "Summary", "Out of date: the setup has changed since this tree was built."
            )
        return translate("Summary", "Out of date: the table has changed since this tree was built.")
    if state.table is None:
        return translate(
            "Summary", "A model without its rows: read it, predict with it or export it."
        )
    if state.fit.tree.fell_back:
        note = translate(
            "Summary",
            "{method} alone kept no split, so this tree was grown as CART and pruned by "
            "cross-validation.",
        )
        return note.format(method=method_name(state.fit.tree.settings.method))
    return ""


def label_note(label: Column) -> str:
    """How many classes the label has, and how many rows it leaves out."""
    facts = label.facts
    if facts.numeric and facts.distinct > MOST_NUMBERS_IN_A_LABEL:
        note = translate("Summary", "{count:,} different numbers: a measurement, not classes?")
    elif facts.distinct == 1:
        note = translate("Summary", "1 class")
    else:
        note = translate("Summary", "{count:,} classes")
    lines = [note.format(count=facts.distinct)]
    if facts.missing:
        left_out = translate("Summary", "Left out for having no label: {rows}")
        lines.append(left_out.format(rows=rows_text(facts.missing)))
    return "\n".join(lines)


def default_method_note(method: Method) -> str:
    """Why the table starts on this method."""
    if method is Method.ID3:
        note = translate("Summary", "Up to {limit} rows start on the textbook's tree.")
    else:
        note = translate("Summary", "Over {limit} rows start on a small tree that generalises.")
    return note.format(limit=MOST_ROWS_FOR_ID3)


def _tree_facts(fit: Fit) -> list[str]:
    tree = fit.tree
    facts = [
        method_name(tree.settings.method),
        leaves_text(tree.leaf_count),
        translate("Summary", "depth {depth:,}").format(depth=tree.depth),
    ]
    if tree.grown_leaf_count > tree.leaf_count:
        pruned = translate("Summary", "pruned from {grown:,} to {leaves}")
        facts.append(
            pruned.format(grown=tree.grown_leaf_count, leaves=leaves_text(tree.leaf_count))
        )
    if fit.is_altered:
        facts.append(translate("Summary", "changed by hand"))
    return facts

"""What a manager is told: a few points, each titled with its finding, for slides or one page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.blocks import Block, Bullets, Grid, Headline, Headlines, Note
from dtree_gui.core.base.words import rate_text, sentences_text, translate, weight_text
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.breakdowns import bar_chart
from dtree_gui.core.evaluation.class_outcomes import ClassOutcomes
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.core.evaluation.outcomes import Verdict
from dtree_gui.core.evaluation.segment_statistics import Group
from dtree_gui.core.tree.naming import class_rows, counted, group_name, rows_word
from dtree_gui.core.tree.tree import ROOT

_MAX_GROUPS, _MAX_GROUPS_ON_A_PAGE, _MAX_VALUES = 8, 5, 4


class Point(NamedTuple):
    """A finding and what backs it. A page has no room for its `details`."""

    title: str
    blocks: Sequence[Block]
    details: Sequence[Block] = ()


def summary_point(found: Findings, prepared: Sequence[str]) -> Point:
    """All the rows, beside the high and the low group. `prepared` is the small print."""
    segments, statistic, tree = found.segments, found.segments.statistic, found.segments.tree
    title, blocks = found.sentences[0].rstrip(".。"), list[Block]()
    if groups := _named_groups(found):
        text = translate("Briefing", "{overall}, but {level} in one group of {count}")
        if not statistic.is_share:
            text = translate(
                "Briefing", "Mean {label} is {usual}, but {level} in one group of {rows}"
            )
        high = next(iter(groups.values()))
        title = text.format(
            overall=title,
            label=tree.schema.label.name,
            usual=statistic.text(statistic.levels[ROOT]),
            level=statistic.text(high.level),
            count=weight_text(high.rows),
            rows=counted(tree, high.rows),
        )
        everyone = {translate("Briefing", "Overall"): segments.group(ROOT)}
        cards = [
            Headline(name, statistic.text(group.level), counted(tree, group.rows))
            for name, group in (everyone | groups).items()
        ]
        blocks.append(Headlines(cards))
    verdict = found.evaluation and wording.verdict(found.evaluation, with_figures=True)
    said = [each for each in found.sentences[1:] if not groups or each != verdict]
    blocks.append(Bullets([*found.warnings, *said]))
    return Point(title, blocks + [Note(sentences_text(prepared), quiet=True)] * bool(prepared))


def groups_point(found: Findings, on_a_page: bool) -> Point | None:
    """The first groups of the ranking and its last: a bar each, or on a page a line each."""
    segments, statistic, tree = found.segments, found.segments.statistic, found.segments.tree
    order = found.order[segments.rows[found.order] > 0]
    if len(order) < 2 or not found.names_groups:
        return None
    most = _MAX_GROUPS_ON_A_PAGE if on_a_page else _MAX_GROUPS
    if not statistic.is_ranked:
        text = translate("Briefing", "The largest of {count:,} groups holds {share} of the {rows}")
        share = rate_text(segments.shares[order[0]])
        title = text.format(count=len(order), share=share, rows=rows_word(tree))
        return Point(title, [found.grid(order[:most], brief=True)])
    shown = (
        order
        if len(order) <= most
        else np.append(order[: most - 1], _lowest(found, order[most - 1 :]))
    )
    shown = shown[np.argsort(-segments.levels[shown], kind="stable")]
    text = translate("Briefing", "{figure} runs from {low} to {high} across {count:,} groups")
    if len(shown) < len(order):
        text = translate(
            "Briefing", "{figure} runs from {low} to {high} in these {shown} of {count:,} groups"
        )
    high, low = map(statistic.text, segments.levels[shown[[0, -1]]].tolist())
    title = text.format(
        figure=statistic.title, low=low, high=high, count=len(order), shown=len(shown)
    )
    if on_a_page:
        return Point(title, [found.grid(shown, brief=True)])
    labels = [
        f"#{rule.number} · {counted(tree, rule.value.rows)} · {rule.after_name(rule.spoken)}"
        for rule in (segments.rules.rule(index, _MAX_VALUES) for index in shown.tolist())
    ]
    return Point(title, [bar_chart(statistic, "", "", labels, segments.levels[shown])])


def tree_title(found: Findings) -> str:
    """What the tree's first question does."""
    tree, statistic = found.segments.tree, found.segments.statistic
    if tree.is_leaf[ROOT]:
        return translate("Briefing", "The tree makes no split")
    levels = [statistic.levels[child] for child in tree.children(ROOT) if tree.rows[child]]
    text = translate("Briefing", "The tree asks first about {name}")
    if _named_groups(found):
        text = translate(
            "Briefing", "The first split is by {name}: {high} on one branch, {low} on another"
        )
    low, high = statistic.text(min(levels)), statistic.text(max(levels))
    return text.format(name=tree.feature(ROOT).name, low=low, high=high)


def action_point(found: Findings) -> Point | None:
    """What acting on the groups that are surely over the average reaches, or with a cost saves."""
    segments, evaluation, tree = found.segments, found.evaluation, found.segments.tree
    if not _named_groups(found) or (gains := found.gains) is None:
        return None
    scored = evaluation.outcomes if evaluation and evaluation.held_out else None
    if isinstance(scored, ClassOutcomes) and tree.focus and tree.focus.cost is not None:
        return _saving(found, scored)
    is_over = segments.lows[segments.ranking] > segments.statistic.levels[ROOT]
    top = segments.ranking[: max(int(is_over.sum()), 1)]
    text = translate(
        "Briefing", "The top {count:,} groups hold {share} of the {rows}, and {reached} of {whole}"
    )
    if len(top) == 1:
        text = translate(
            "Briefing", "The top group holds {share} of the {rows}, and {reached} of {whole}"
        )
    share, reached = segments.shares[top].sum(), rate_text(segments.cumulative[top[-1]])
    words = {"share": rate_text(share), "rows": rows_word(tree), "whole": segments.statistic.whole}
    title, said = text.format(count=len(top), reached=reached, **words), _at_stake(found, top)
    if evaluation and scored:
        text = translate(
            "Briefing", "On {new_rows}, acting on the top {share} reached {reached} of {whole}."
        )
        reached = rate_text(float(np.interp(share, gains.series[1].x, gains.series[1].y)))
        said.insert(0, text.format(new_rows=evaluation.new_rows, reached=reached, **words))
    return Point(title, [Note(sentences_text(said))] * bool(said), [gains])


def certainty_point(found: Findings) -> Point | None:
    """Whether it all holds on rows that the tree has not seen."""
    evaluation, segments, text = found.evaluation, found.segments, found.segments.statistic.text
    if evaluation is None or evaluation.verdict is Verdict.ONE_CLASS:
        return None
    title = translate("Briefing", "This tree has no test on {new_rows} yet")
    title = title.format(new_rows=evaluation.new_rows)
    if evaluation.verdict is not Verdict.UNMEASURED:
        title = wording.against_guessing(evaluation, evaluation.new_rows).rstrip(".。")
    headings = found.headings()
    keys = [key for key in ("rows", "level", "expected", "range") if key in headings]
    lines = []
    for name, group in _named_groups(found).items():
        cells = {"rows": weight_text(group.rows), "level": text(group.level)}
        cells |= {"expected": text(group.expected), "range": found.range_text(group)}
        lines.append([name, *map(cells.__getitem__, keys)])
    details: list[Block] = [
        Grid([translate("Findings", "Group"), *map(headings.__getitem__, keys)], lines)
    ] * bool(lines)
    notes = wording.explanations(evaluation)
    if lines and segments.has_expectation:
        notes.append(found.meanings()["expected"])
    notes.append(translate("Briefing", "The groups show what goes together, not what causes what."))
    verdict = wording.verdict(evaluation, with_figures=True).removeprefix(title).lstrip(".。 ")
    return Point(title, [Note(verdict)] * bool(verdict), [*details, Bullets(notes)])


def _named_groups(found: Findings) -> dict[str, Group]:
    """The high and the low group that the sentences name, if they do."""
    segments = found.segments
    if not (found.names_groups and segments.highest and segments.lowest):
        return {}
    usual = translate("Briefing", "High group"), translate("Briefing", "Low group")
    names = [group_name(segments.tree, each.node) for each in (segments.highest, segments.lowest)]
    high, low = (
        f"{plain}: {name}" if name else plain for plain, name in zip(usual, names, strict=True)
    )
    return {high: segments.highest, low: segments.lowest}


def _lowest(found: Findings, leaves: Ints) -> int:
    """The leaf whose range ends lowest."""
    return int(leaves[np.nan_to_num(found.segments.highs[leaves], nan=np.inf).argmin()])


def _at_stake(found: Findings, leaves: Ints) -> list[str]:
    """The total that the user asked for, over some leaves."""
    if found.totals is None:
        return []
    (feature, of_all, of_focus), tree = found.totals, found.segments.tree
    nodes = found.segments.rules.leaves[leaves]
    text = translate("Briefing", "Total {name} in these groups: {total}.")
    said = [text.format(name=feature.name, total=feature.brief(of_all[nodes].sum()))]
    if of_focus is not None and tree.focus:
        text = translate("Briefing", "Of that, {total} is with {rows}.")
        total = feature.brief(of_focus[nodes].sum())
        said.append(text.format(total=total, rows=class_rows(tree, tree.focus.name)))
    return said


def _saving(found: Findings, scored: ClassOutcomes) -> Point:
    """Acting on the rows that the tree flags, against acting on none or on all."""
    tree, counts, segments = scored.tree, scored.counts, found.segments
    assert tree.focus and tree.focus.cost and found.evaluation
    focus, cost, rows = scored.classes.index(tree.focus.name), tree.focus.cost, rows_word(tree)
    has, hits, flagged = counts[focus].sum(), counts[focus, focus], counts[:, focus].sum()
    plans = {  # the rows acted on, those missed, and the false alarms
        translate("Briefing", "None"): (0, has, 0),
        translate("Briefing", "All"): (scored.rows, 0, scored.rows - has),
        translate("Briefing", "Those that the tree flags"): (flagged, has - hits, flagged - hits),
    }
    lines = [
        [name, *map(weight_text, (*figures, cost * figures[1] + figures[2]))]
        for name, figures in plans.items()
    ]
    header = [
        translate("Briefing", "Act on"),
        found.headings()["rows"],
        translate("Briefing", "Missed"),
        translate("Evaluation", "False alarms"),
        translate("Briefing", "Total cost"),
    ]
    text = translate(
        "Briefing",
        "Acting on {share} of the {rows} reaches {reached} of {whole}, "
        "and saves {saved} of the cost",
    )
    saved = 1 - (cost * (has - hits) + flagged - hits) / (
        min(cost * has, scored.rows - has) or np.nan
    )
    if not saved > 0:
        text = translate("Briefing", "At this cost, acting on the tree's groups saves nothing")
        saved = 0
    share, reached = rate_text(flagged / scored.rows), rate_text(hits / (has or 1))
    title = text.format(
        share=share,
        rows=rows,
        reached=reached,
        whole=segments.statistic.whole,
        saved=rate_text(saved),
    )
    text = translate(
        "Briefing",
        "A false alarm costs 1, and a miss {cost:g}. The saving is against the cheaper of acting "
        "on none and on all, and is measured on {new_rows}.",
    )
    said = [text.format(cost=cost, new_rows=found.evaluation.new_rows)]
    acted = found.order[tree.values.predictions[segments.rules.leaves[found.order]] == focus]
    listed = replace(
        found.grid(acted[:_MAX_GROUPS_ON_A_PAGE], brief=True),
        title=translate("Briefing", "The first of the flagged groups ({count:,} in all)").format(
            count=len(acted)
        ),
    )
    note = Note(sentences_text([*said, *_at_stake(found, acted)]))
    return Point(title, [Grid(header, lines, marked_row=2), note], [listed] * bool(len(acted)))

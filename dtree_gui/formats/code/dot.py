"""The tree as a Graphviz graph."""

import textwrap

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.tree.conditions import branch_conditions, branch_text
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.colours import LIGHT, mix, tint_colour
from dtree_gui.formats.plain_text import one_line

_MAX_VALUES = 30
_LEVELS_IN_A_PART = 100  # Graphviz takes many minutes over one graph with thousands of levels
_LINE_LENGTH = 40
_TINT = 0.8
# Graphviz reads entities such as &lt; even in a quoted string.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_OPENING = """\
digraph tree {
  graph [ordering=out, pack=true, packmode="array_t"];
  node [shape=box, fontname="sans-serif"];
  edge [fontname="sans-serif"];
"""


def dot_text(tree: Tree, progress: Progress = no_progress) -> str:
    """A list of nodes and edges. A very deep tree is drawn in parts, side by side."""
    lines = []
    for done, node in enumerate(tree.preorder()):
        progress(done / len(tree.live))
        lines += [_leaf(tree, node)] if tree.is_leaf[node] else _split(tree, node)
    return _OPENING + "".join(f"  {line};\n" for line in lines) + "}\n"


def _split(tree: Tree, node: int) -> list[str]:
    feature, test = tree.feature(node), tree.test(node)
    about = [rows_text(tree.rows[node]), *(test.lines() if test else ())]
    lines = [f"n{node} [label={_label(feature.name, *about)}]"]
    for child, condition in zip(tree.children(node), branch_conditions(tree, node), strict=True):
        label = _label(branch_text(feature, condition, _MAX_VALUES))
        if tree.is_leaf[child] or tree.node_depth[child] % _LEVELS_IN_A_PART:
            lines.append(f"n{node} -> n{child} [label={label}]")
        else:
            lines += [f"n{node} -> to{child} [label={label}]", *_continuation(child)]
    return lines


def _continuation(node: int) -> list[str]:
    """Where one part ends, and the head of the part that carries it on."""
    end = _label(translate("Export", "go to {number}").format(number=f"#{node}"))
    return [
        f"to{node} [label={end}, shape=plaintext]",
        f'from{node} [label="#{node}", shape=plaintext]',
        f"from{node} -> n{node}",
    ]


def _leaf(tree: Tree, node: int) -> str:
    value = tree.values[node]
    rows = value.rows
    text = _label(value.text, value.support if rows else rows_text(0))
    exact = "" if isinstance(value.prediction, str) else f', tooltip="{value.prediction}"'
    style = "rounded,filled" if rows else "rounded,dashed"
    colour = tint_colour(value.tint)
    fill = mix(colour, LIGHT.paper, _TINT)
    return f'n{node} [label={text}{exact}, style="{style}", color="{colour}", fillcolor="{fill}"]'


def _label(*texts: str) -> str:
    lines = [
        wrapped.translate(_ESCAPES)
        for text in texts
        for line in text.splitlines()
        for wrapped in textwrap.wrap(one_line(line), _LINE_LENGTH, break_on_hyphens=False)
    ]
    # Graphviz refuses a string of over 16 kB, but joins any number of them.
    joint = '\\n" + "' if sum(map(len, lines)) > 2000 else "\\n"
    return f'"{joint.join(lines)}"'

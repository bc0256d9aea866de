"""Trees for the tests and benchmarks of the drawing."""

from dataclasses import replace
from functools import cache

import numpy as np

from dtree_gui.core.learning.fit import problem_of
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning
from tests.core.samples import dataset_of, shared_dataset

AS_TYPED = ("$10-$20", "<15.75", "a<b and c>d", "$$", "x & {y}", r"\alpha_1")


def grown(dataset, method=Method.ID3):
    settings = replace(problem_of(dataset).settings(method), pruning=Pruning.NONE)
    return learn(dataset, settings)


@cache
def shared_tree(relative, method=Method.ID3):
    return learn(shared_dataset(relative), PRESETS[method])


@cache
def melon_tree():
    """纹理 → 清晰: 根蒂 (蜷缩, 硬挺 and the empty 稍蜷); 稍糊: 否; 模糊: 否."""
    return grown(
        dataset_of(
            ["是", "是", "是", "否", "否", "否", "否", "否", "否"],
            纹理=["清晰"] * 4 + ["稍糊"] * 2 + ["模糊"] * 3,
            根蒂=["蜷缩"] * 3 + ["硬挺", "稍蜷", "蜷缩", "蜷缩", "蜷缩", "蜷缩"],
        )
    )


@cache
def typed_tree():
    return grown(dataset_of(AS_TYPED[::-1], **{"$价格$ <b>": list(AS_TYPED)}))


@cache
def noisy_tree(rows=600, classes=3):
    """A bushy binary tree, with rather more nodes than rows."""
    random = np.random.default_rng(0)
    columns = {name: random.random(rows).round(6) for name in ("height", "weight", "age")}
    return grown(dataset_of(random.integers(classes, size=rows), **columns))


@cache
def deep_tree():
    steps = np.arange(2001)
    tree = grown(dataset_of(steps % 2, x=steps.astype(float)))
    assert tree.depth == 2000
    return tree


def many_values_tree(method=Method.ID3, count=200):
    values = np.arange(3 * count) % count
    return grown(dataset_of(values % 2, town=[f"town {value}" for value in values]), method)


def many_classes_tree():
    rows = np.arange(90)
    return grown(dataset_of([f"class {row // 3}" for row in rows], x=rows.astype(float)))


def one_leaf_tree():
    return grown(dataset_of(["only"], x=[1.0]))


def long_names_tree():
    values = [
        "a value that goes on and on " * 4,
        "W" * 90,
        "first\nsecond\r\nthird",
        "很长的名字" * 9,
    ]
    return grown(dataset_of(values[::-1], **{"a_feature_with_a_long_name_" * 3 + "\nend": values}))


HARD_TREES = (
    one_leaf_tree,
    many_classes_tree,
    many_values_tree,
    long_names_tree,
    typed_tree,
    deep_tree,
)


@cache
def churn_tree(rates=(0.69, 0.4, 0.02), rows=1000):
    """A branch of `rows` rows for each rate, with the focus on Yes."""
    labels = ["Yes" if row < round(rate * rows) else "No" for rate in rates for row in range(rows)]
    plans = [f"plan {index}" for index in range(len(rates)) for _ in range(rows)]
    return grown(dataset_of(labels, plan=plans)).focused("Yes")

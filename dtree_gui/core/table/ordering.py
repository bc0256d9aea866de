"""A first guess at the order of a column's values, for the user to correct."""

import math
import re
from collections.abc import Sequence

import numpy as np

from dtree_gui.core.table.cells import MULTIPLES, CellRules, folded, typed_number
from dtree_gui.core.table.times import MONTHS, order_clues, scale_of, seconds_of

# Each runs from low to high. A column need have only some of a ladder's words.
_LADDERS = [
    [word.replace("_", " ") for word in ladder.split()]
    for ladder in (
        "none lowest very_low vlow low lower below_average medium med mid middle moderate average"
        " normal above_average upper high higher very_high vhigh highest",
        "tiny very_small small short little light medium med average normal big large tall long"
        " heavy very_large extra_large huge",
        "xxs xs s m l xl xxl xxxl",
        "terrible very_bad very_poor unacc unacceptable bad poor fair ok acc acceptable average"
        " satisfactory good very_good vgood great premium excellent ideal outstanding",
        "freezing cold cool mild warm hot",
        "none mild moderate severe critical",
        "never rarely seldom occasionally sometimes often frequently usually very_often always",
        "strongly_disagree disagree somewhat_disagree neutral neither_agree_nor_disagree"
        " somewhat_agree agree strongly_agree",
        "very_dissatisfied very_unsatisfied dissatisfied unsatisfied neutral satisfied"
        " very_satisfied",
        "no none maybe few some many most full all yes",
        "infant child teen teenager young youth junior adult middle middle_aged senior old elderly",
        "none primary secondary high_school college tertiary bachelor bachelors master masters phd"
        " doctorate",
        "basic bronze standard silver gold premium platinum diamond",
        "zero one first two second three third four fourth five fifth six sixth seven eight nine",
        "morning noon afternoon evening night",
        "spring summer autumn fall winter",
        "monday mon tuesday tue wednesday wed thursday thu thur friday fri saturday sat sunday sun",
        "january february march april may june july august september october november december",
        " ".join(MONTHS),
        "无 极低 很低 低 较低 偏低 中 中等 一般 正常 偏高 较高 高 很高 极高",
        "很小 小 少 短 轻 弱 较小 中 中等 适中 较大 大 多 长 重 强 很大",
        "很差 差 不及格 较差 及格 合格 一般 中 中等 较好 良 良好 好 很好 非常好 优 优秀",
        "寒冷 冷 凉 凉爽 适中 温和 温暖 暖 热 炎热",
        "无 轻度 中度 重度",
        "从不 很少 偶尔 有时 经常 总是",
        "非常不同意 很不同意 不同意 一般 中立 同意 很同意 非常同意",
        "非常不满意 很不满意 不满意 一般 比较满意 满意 很满意 非常满意",
        "儿童 少年 青年 中年 老年",
        "小学 初中 高中 中专 大专 专科 本科 硕士 研究生 博士",
        "初级 中级 高级",
        "春 春季 夏 夏季 秋 秋季 冬 冬季",
        "否 是",
    )
]
_NUMERALS = {numeral: str(place) for place, numeral in enumerate("零一二三四五六七八九十")}
_NUMERALS |= {"十一": "11", "十二": "12", "周日": "周7", "期日": "期7", "期天": "期7"}
_NUMERAL = re.compile("|".join(sorted(_NUMERALS, key=len, reverse=True)))
_FIRST_NUMBER = re.compile(r"((?<![\w.])-)?(\d+(?:,\d{3})*(?:\.\d+)?) ?([kKM万亿](?![a-z]))?")
_BELOW = re.compile(r"[<≤]|\b(?:under|below|less|up to)\b|以下|以内|不足|小于|低于")
_ABOVE = re.compile(r"[>≥+]|\b(?:over|above)\b|more|以上|大于|高于")


def guessed_order(values: Sequence[str]) -> tuple[str, ...]:
    """The values sorted by a known scale of words, else by their dates or numbers, else A to Z."""
    words = {value: re.sub(r"[-_ ]+", " ", folded(value).casefold()) for value in values}
    ladder = max(_LADDERS, key=lambda rungs: sum(word in rungs for word in words.values()))
    ranks = {value: ladder.index(word) for value, word in words.items() if word in ladder}
    if len(ranks) > 1 and 2 * len(ranks) >= len(values):
        return tuple(sorted(values, key=lambda value: ranks.get(value, math.inf)))
    seconds = seconds_of(values, scale_of(values), order_clues(values)[0])
    if not np.isnan(seconds).any():
        return tuple(values[index] for index in np.argsort(seconds, kind="stable"))
    return tuple(sorted(values, key=lambda value: (_place(value), words[value])))


def _place(value: str) -> tuple[float, int]:
    """The sort key of a band: `<18` comes before `18-25`, and `65+` after `65`."""
    if (number := typed_number(value)) is not None:
        return number, 0
    text = _NUMERAL.sub(lambda found: _NUMERALS[found[0]], folded(value))
    if not (found := _FIRST_NUMBER.search(text)):
        return math.inf, 0
    number = typed_number(found[0].strip(), CellRules(units=frozenset(MULTIPLES))) or 0
    return number, bool(_ABOVE.search(text.lower())) - bool(_BELOW.search(text.lower()))

"""A first guess at the order of a column's values, for the user to correct."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence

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
        "difficult hard easy",
        "oppose support favor favour",
        "negative worse same better positive",
        "no none maybe few some many most full all yes",
        "infant child teen teenager young youth junior adult middle middle_aged senior old elderly",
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
        "困难 难 容易 简单",
        "反对 赞成 赞同 同意 支持",
        "讨厌 喜欢",
        "儿童 少年 青年 中年 老年",
        "初级 中级 高级",
        "春 春季 夏 夏季 秋 秋季 冬 冬季",
        "否 是",
    )
]
# Levels of schooling, from low to high, which may stand anywhere in an answer.
_SCHOOLING = (
    r"^none$|no (?:formal|school)|illiterate|文盲|未上|没上|不识字",
    r"pre ?school|kindergarten|幼儿园",
    r"primary|elementary|小学",
    r"middle school|junior (?:high|secondary)|lower secondary|初中",
    r"high ?school|\bhs\b|secondary|\bged\b|高中",
    r"vocational|technical|中专|中职|职高|技校",
    r"associate|(?:2|two) year|大专|专科|高职",
    r"college|tertiary|university|大学(?!专)",
    r"bachelor|undergrad|本科|学士",
    r"graduate",
    r"master|post ?grad|硕士",
    r"professional|研究生",
    r"ph\.?d|doctor|博士(?!后)",
    r"post ?doc|博士后",
)
_LEVEL = re.compile("|".join(f"({level})" for level in _SCHOOLING))
# How strongly a degree word says its stem, which alone is 3. Those that deny it are negative.
_DEGREES = {
    word.replace("_", " "): degree
    for degree, words in {
        -7: "not_at_all 一点也不 一点都不 根本不 毫不",
        -2: "not_very not_so not_too not_really 不太 不大 不很 不是很 不怎么 不够",
        1: "slightly a_little a_bit 有点 有些 稍微 略微 稍",
        1.5: "somewhat partly tend_to 部分 基本",
        2: "moderately fairly rather mostly 比较 较为 较",
        4: "quite 很 挺 相当",
        5: "very highly strongly much 非常 十分 特别 强烈",
        6: "extremely completely totally entirely definitely 完全 极其 极度 极",
    }.items()
    for word in words.split()
}
_DEGREE = re.compile(rf"(?<![a-z])(?:{'|'.join(sorted(_DEGREES, key=len, reverse=True))})(?![a-z])")
_DENIAL = re.compile(r"not? |un|dis|i[nm]|[不没无]")
_NEUTRAL = re.compile(
    r"neutral|neither .*|undecided|unsure|not sure|average|fair|ok|(?:about )?the same"
    r"|一般.?|中立|中等|普通|适中|还行|不确定|说不[清准]|不好说|无所谓|既不.*"
)
_NUMERALS = {numeral: str(place) for place, numeral in enumerate("零一二三四五六七八九十")}
_NUMERALS |= {"十一": "11", "十二": "12", "周日": "周7", "期日": "期7", "期天": "期7"}
_NUMERAL = re.compile("|".join(sorted(_NUMERALS, key=len, reverse=True)))
_FIRST_NUMBER = re.compile(r"((?<![\w.])-)?(\d+(?:,\d{3})*(?:\.\d+)?) ?([kKM万亿](?![a-z]))?")
_BELOW = re.compile(r"[<≤]|\b(?:under|below|less|up to)\b|以下|以内|不足|小于|低于")
_ABOVE = re.compile(r"[>≥+]|\b(?:over|above)\b|more|以上|大于|高于")


def guessed_order(values: Sequence[str]) -> tuple[str, ...]:
    """The values sorted by a known scale of words, else by their dates or numbers, else A to Z."""
    words = {value: re.sub(r"[-_ ]+", " ", folded(value).casefold()) for value in values}
    scales = (_by_ladder, _by_schooling, _by_degree)
    ranks = max((scale(sorted(words.values())) for scale in scales), key=len)
    if len(ranks) > 1 and 2 * len(ranks) >= len(values):
        return tuple(sorted(values, key=lambda value: ranks.get(words[value], math.inf)))
    seconds = seconds_of(values, scale_of(values), order_clues(values)[0])
    if not np.isnan(seconds).any():
        return tuple(values[index] for index in np.argsort(seconds, kind="stable"))
    return tuple(sorted(values, key=lambda value: (_place(value), words[value])))


def _by_ladder(words: Collection[str]) -> dict[str, float]:
    """The ranks of the words on the ladder that has most of them."""
    ladder = max(_LADDERS, key=lambda rungs: sum(word in rungs for word in words))
    return {word: ladder.index(word) for word in words if word in ladder}


def _by_schooling(words: Collection[str]) -> dict[str, float]:
    """The ranks of levels of schooling: `some college` comes just before `college`."""
    ranks = {}
    for word in words:
        if level := _LEVEL.search(word):
            step = _side(word) - word.startswith("some ") / 2
            ranks[word] = (level.lastindex or 0) + step / 4
    return ranks


def _by_degree(words: Collection[str]) -> dict[str, float]:
    """The ranks of answers that say one stem, or its opposite, more or less strongly."""
    neutral = {word: 0.0 for word in words if _NEUTRAL.fullmatch(word)}
    said = {}
    for word in (word for word in words if word not in neutral):
        found = _DEGREE.search(word)
        said[word] = _DEGREES[found[0]] if found else 3, _DEGREE.sub("", word).strip()
    stems = {stem.removeprefix("有") for _, stem in said.values()}
    for word, (degree, stem) in said.items():
        denial = _DENIAL.match(stem)
        if denial and (rest := stem[denial.end() :].removeprefix("有")) in stems:
            said[word] = -degree, rest
        else:
            said[word] = degree, stem.removeprefix("有")
    counts = Counter(stem for _, stem in said.values())
    commonest = [stem for stem, _ in counts.most_common(2)]
    signs = {stem: 1 for stem in commonest[:1] if counts[stem] > 1 or len(counts) == 1}
    if len(opposites := _by_ladder(commonest)) == 2:
        signs = dict(zip(sorted(opposites, key=opposites.__getitem__), (-1, 1), strict=True))
    ranks = {word: degree * signs[stem] for word, (degree, stem) in said.items() if stem in signs}
    return neutral | ranks if ranks else {}


def _side(text: str) -> int:
    """1 for `65 or more`, -1 for `under 18`, and otherwise 0."""
    return bool(_ABOVE.search(text)) - bool(_BELOW.search(text))


def _place(value: str) -> tuple[float, int]:
    """The sort key of a band: `<18` comes before `18-25`, and `65+` after `65`."""
    if (number := typed_number(value)) is not None:
        return number, 0
    text = _NUMERAL.sub(lambda found: _NUMERALS[found[0]], folded(value))
    if not (found := _FIRST_NUMBER.search(text)):
        return math.inf, 0
    number = typed_number(found[0].strip(), CellRules(units=frozenset(MULTIPLES))) or 0
    return number, _side(text.lower())

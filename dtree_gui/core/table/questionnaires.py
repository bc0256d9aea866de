"""Recognising a questionnaire's export, with the columns and skip codes that its site adds."""

import re
from collections.abc import Sequence

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.table.cells import folded

SKIP_CODES = frozenset({"-2", "-3", "-99"})
_SURE_COUNT = 4  # of a site's names, which then need no questions beside them
# Each site's own columns, without spaces or case. Every export has the first.
_SITES = [
    names.split()
    for names in (
        "提交答卷时间 序号 所用时间 来源 来源详情 来自ip 用户id",  # 问卷星
        "开始答题时间 结束答题时间 答题时长 编号 地理位置国家和地区 地理位置省 地理位置市 用户类型"
        " 用户标识 昵称 自定义字段 ip ua referrer 清洗数据结果 智能清洗数据无效概率",  # 腾讯问卷
        "recordeddate startdate enddate status ipaddress progress duration(inseconds) finished"
        " responseid responsetype recipientlastname recipientfirstname recipientemail"
        " externalreference externaldatareference locationlatitude locationlongitude"
        " distributionchannel userlanguage",  # Qualtrics
        "completiontime starttime id email name lastmodifiedtime",  # Microsoft Forms
        "完成时间 开始时间 id 电子邮件 名称 姓名 上次修改时间",
        "timestamp emailaddress username",  # Google Forms
        "时间戳记 电子邮件地址 用户名",
    )
]
_QUESTION = re.compile(r"\?|^\d+[、.]\D|^Q\d|\w \[.{12,}\]$|^(?:\S+ ){5}")


def own_columns(names: Sequence[str]) -> set[str]:
    """The columns that a questionnaire's site has added to the answers. None in other tables."""
    keys = {folded(name).casefold().replace(" ", ""): name for name in names}
    for site in (site for site in _SITES if site[0] in keys):
        own = {keys[key] for key in site if key in keys}
        questions = sum(bool(_QUESTION.search(folded(name))) for name in names)
        if len(own) >= _SURE_COUNT or questions >= max(2, (len(names) - len(own)) / 3):
            return own
    return set()


def skip_codes(numbers: Floats) -> frozenset[str]:
    """The codes that mean no answer in a column: none on a scale that runs below zero."""
    negative = {f"{number:g}" for number in np.unique(numbers[numbers < 0]).tolist()}
    return SKIP_CODES if negative <= SKIP_CODES else frozenset()

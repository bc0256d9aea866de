"""Tables as offices keep them: text, quotes, dates, gaps, many values and noisy labels."""

import numpy as np
import pandas as pd

PLANS = ["Basic", "Plus, monthly", 'The "Max" plan', "家庭套餐"]


def mixed_table(rows, label, seed=0):
    """`label` is a number of classes, or "amount". One label in ten is noise."""
    random = np.random.default_rng(seed)
    shop, plan = random.integers(300, size=rows), random.integers(len(PLANS), size=rows)
    age, day = random.integers(18, 90, rows), random.integers(1500, size=rows)
    income, visits = random.lognormal(10, 0.6, rows).round(2), random.poisson(3, rows)
    member = random.random(rows) < 0.4
    signal = random.normal(size=300)[shop] * 0.7 + plan * 0.5 + np.sin(age / 12) + day / 900
    signal += np.log(income) + member * (visits > 3) + random.normal(size=rows) * 0.3
    noisy = np.where(random.random(rows) < 0.1, random.permutation(signal), signal)
    if label == "amount":
        outcome = (noisy * 100).round(1)
    else:
        outcome = np.char.add("class ", pd.qcut(noisy, label, labels=False).astype(str))
    return pd.DataFrame(
        {
            "shop": np.char.add("shop ", shop.astype(str)),
            "plan": np.where(random.random(rows) < 0.03, None, np.array(PLANS, object)[plan]),
            "age": age,
            "income": np.where(random.random(rows) < 0.05, np.nan, income),
            "joined": (np.datetime64("2020-01-01") + day).astype(str),
            "visits": visits,
            "member": np.where(member, "yes", "no"),
            "outcome": outcome,
        }
    )

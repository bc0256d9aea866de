"""A scikit-learn model given a dataset as its users would prepare it."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def peer_figures(model, training, held):
    """Each held row's probabilities, or its amount."""
    is_numeric = np.array([feature.is_numeric for feature in training.schema.features])
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler()), is_numeric),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ~is_numeric),
    )
    known, new = (pd.DataFrame(dict(enumerate(rows.columns))) for rows in (training, held))
    fitted = make_pipeline(columns, model).fit(known, training.labels)
    if training.schema.label.is_numeric:
        return fitted.predict(new)[:, None]
    figures = np.zeros((len(held), training.schema.target.width))
    figures[:, fitted.classes_] = fitted.predict_proba(new)
    return figures

"""Logistic regression on a frozen encoder's vectors."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from emojikit.classify.arrays import Floats, Integers

_STRENGTH = 5.0  # C, for vectors of unit length on average


def fit_on_vectors(vectors: Floats, targets: Integers, multi_label: bool) -> tuple[Floats, Floats]:
    """Weights, dimensions × labels, and a bias for each label."""
    centre, spread = vectors.mean(axis=0), (vectors.std(axis=0) + 1e-6) * np.sqrt(vectors.shape[1])
    # One post at the centre for every outcome keeps a label that a fold lacks in the fit.
    label_count = targets.shape[1]
    standard = np.vstack([(vectors - centre) / spread, np.zeros((label_count, len(centre)))])
    targets = np.vstack([targets, np.eye(label_count, dtype=targets.dtype)])

    solver = LogisticRegression(C=_STRENGTH, max_iter=1000)
    if multi_label:
        outcomes = [np.append(column > 0, False) for column in targets.T]
        padded = np.vstack([standard, standard[-1:]])
        fits = [_parameters(solver.fit(padded, outcome)) for outcome in outcomes]
        parameters = np.vstack(fits)
    else:
        rows, labels = np.nonzero(targets)
        parameters = _parameters(solver.fit(standard[rows], labels, targets[rows, labels]))
        if label_count == 2:  # scikit-learn gives one row of log odds
            parameters = np.vstack([-parameters / 2, parameters / 2])
    weights = parameters[:, :-1] / spread
    return weights.T, parameters[:, -1] - weights @ centre


def _parameters(fitted: LogisticRegression) -> Floats:
    return np.column_stack([fitted.coef_, fitted.intercept_])

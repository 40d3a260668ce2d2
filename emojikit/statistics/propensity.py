"""Propensity scores: the chance that a post is from the second group, given what is known of it."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from emojikit.statistics.ridge import Matrix

_NEWTON_STEPS = 8
_PENALTY = 1.0
_LEAST = 1e-3


def propensities(
    score: Matrix, covariates: Matrix, is_second: NDArray[np.bool_], weights: Matrix
) -> Matrix:
    """A logistic regression on the covariates and on a spline of a cross-fitted linear score.

    The spline calibrates the score: flat where it is noise, and steep where the groups lie apart.
    """
    score = (score - score.mean()) / max(score.std(), 1e-9)
    knots = np.quantile(score, [0.1, 0.3, 0.5, 0.7, 0.9])
    spline = np.column_stack([score, np.maximum(score[:, None] - knots, 0)])
    if np.cov(score, is_second, aweights=weights)[0, 1] <= 0:  # an artefact of cross-fitting
        spline = spline[:, :0]
    x = np.column_stack([np.ones(len(score)), spline, covariates])
    penalty, coefficients = np.diag([1e-6] + [_PENALTY] * (x.shape[1] - 1)), np.zeros(x.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = expit(x @ coefficients)
        gradient = x.T @ (weights * (is_second - chance)) - penalty @ coefficients
        curvature = x.T @ (x * (weights * chance * (1 - chance))[:, None]) + penalty
        coefficients += np.linalg.solve(curvature, gradient)
    return np.asarray(expit(x @ coefficients).clip(_LEAST, 1 - _LEAST), np.float32)

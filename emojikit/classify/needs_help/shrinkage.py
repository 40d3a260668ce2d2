"""Fit a model of log odds whose weights have normal priors."""

from collections.abc import Callable

import numpy as np
from scipy import optimize, special

from emojikit.classify.arrays import Floats

# From weights to each post's log odds, and to a function that turns the posts' errors into the
# gradient of the weights.
Predictor = Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]


def posterior_mode(
    predict: Predictor, targets: Floats, means: Floats, spreads: Floats, counts: Floats | int = 1
) -> Floats:
    """The likeliest weights, given each prior's mean and standard deviation.

    `counts` says how many posts each target stands for.
    """

    def loss(standard: Floats) -> tuple[float, Floats]:
        log_odds, gradient = predict(means + spreads * standard)
        misfit = np.sum(counts * (np.logaddexp(0, log_odds) - targets * log_odds))
        errors = counts * (special.expit(log_odds) - targets)
        return float(misfit + standard @ standard / 2), spreads * gradient(errors) + standard

    best = optimize.minimize(loss, np.zeros(len(means)), jac=True, method="L-BFGS-B", tol=1e-10)
    return np.asarray(means + spreads * best.x)

"""From the scores of one or more models to probabilities that mean what they say."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from emojikit.classify.arrays import Floats, Integers

# Weak normal priors, as 1 / variance, which keep a fit on a handful of posts finite.
_WEIGHT_PRIOR, _BIAS_PRIOR = 0.05, 0.01
_LEAST_WEIGHT = 1e-3  # at zero, all posts would tie, and could no longer be ranked


@dataclass(frozen=True)
class Calibration:
    """A weighted sum of the models' scores plus a bias, then a softmax, or sigmoids."""

    weights: Floats  # one for each of the `_views`
    bias: Floats  # one for each label
    multi_label: bool

    @classmethod
    def neutral(cls, scores: Floats, multi_label: bool) -> Self:
        """The models' own probabilities, blended evenly."""
        weights = np.zeros(len(_views(scores[:, :1], multi_label)))
        weights[: len(scores)] = 1 / len(scores)
        return cls(weights, np.zeros(scores.shape[2]), multi_label)

    @classmethod
    def fit(
        cls, scores: Floats, targets: Integers, multi_label: bool, shares: Floats | None = None
    ) -> Self:
        """By maximum likelihood. `scores` is models × posts × labels, so this also blends.

        Given the `shares` of the labels that the models learnt from, only the weights are fitted:
        how far from those shares the models may move a post.
        """
        from scipy.optimize import minimize

        views = _views(scores, multi_label)
        view_count, post_count, label_count = views.shape
        observed = _smoothed(targets, multi_label)
        trials = np.ones((post_count, 1)) if multi_label else observed.sum(axis=1, keepdims=True)
        usual = observed.sum(axis=0) / trials.sum() if shares is None else shares
        log_odds = np.log(usual / (1 - usual) if multi_label else usual)
        centre = views.mean(axis=1) if shares is None else np.tile(log_odds, (view_count, 1))
        centred = views - centre[:, None].astype(float)
        start = np.concatenate([cls.neutral(scores, multi_label).weights, log_odds])
        priors = np.repeat([_WEIGHT_PRIOR, _BIAS_PRIOR], [view_count, label_count])

        def objective(point: Floats) -> tuple[float, Floats]:
            trial = cls(point[:view_count], point[view_count:], multi_label)
            logs, probabilities = trial._link(centred)
            errors = probabilities * trials - observed
            gradient = np.concatenate([np.einsum("vpl,pl->v", centred, errors), errors.sum(axis=0)])
            loss = _log_loss(logs, observed, multi_label) + priors @ (point - start) ** 2 / 2
            return loss / post_count, (gradient + priors * (point - start)) / post_count

        bounds: list[tuple[float | None, float | None]] = [(0, None)] * view_count
        bounds[0] = _LEAST_WEIGHT, None
        bounds += [(None, None) if shares is None else (fixed, fixed) for fixed in log_odds]
        best = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-8).x
        weights, bias = best[:view_count], best[view_count:]
        return cls(weights, bias - weights @ centre, multi_label)

    def probabilities(self, scores: Floats) -> Floats:
        return self._link(_views(scores, self.multi_label))[1]

    def loss(self, scores: Floats, targets: Integers) -> float:
        """The mean log loss of a post."""
        logs = self._link(_views(scores, self.multi_label))[0]
        return _log_loss(logs, targets.astype(float), self.multi_label) / len(targets)

    def _link(self, views: Floats) -> tuple[Floats, Floats]:
        """Log odds or log probabilities, whichever the loss needs, and the probabilities."""
        logits = np.einsum("vpl,v->pl", views, self.weights) + self.bias
        if self.multi_label:
            return logits, 1 / (1 + np.exp(-logits.clip(-50, 50)))
        shifted = logits - logits.max(axis=1, keepdims=True)
        powers = np.exp(shifted)
        totals = powers.sum(axis=1, keepdims=True)
        return shifted - np.log(totals), powers / totals


def _views(scores: Floats, multi_label: bool) -> Floats:
    """What is weighted. Sigmoids need more than the scores: their log probabilities, which tame
    the most confident ones (beta calibration), and each label's share among a post's labels."""
    if not multi_label:
        return scores
    shares = scores - np.logaddexp.reduce(scores, axis=2, keepdims=True)
    return np.concatenate([scores, -np.logaddexp(0, -scores), shares])


def _log_loss(logs: Floats, observed: Floats, multi_label: bool) -> float:
    normaliser = np.logaddexp(0, logs).sum() if multi_label else 0
    return float(normaliser - (observed * logs).sum())


def _smoothed(targets: Integers, multi_label: bool) -> Floats:
    """As in Platt scaling: a few posts without a mistake do not prove a model infallible."""
    doubt = 1 / (len(targets) + 2)
    if multi_label:
        return np.asarray(targets * (1 - 2 * doubt) + doubt)
    return np.asarray(targets * (1 - doubt) + doubt * targets.mean(axis=1, keepdims=True))

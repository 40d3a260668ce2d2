"""Ridge regressions of many outcomes at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

Matrix = NDArray[np.float32]
_STEPS = 2


def cross_fitted(
    x: Matrix, y: Matrix | sparse.csr_array, weights: Matrix, part: NDArray[np.intp], penalty: float
) -> NDArray[Any]:
    """For each part, the coefficients that were fitted without its rows."""
    squares = np.empty((part.max() + 1, x.shape[1], x.shape[1]))
    products = np.empty((part.max() + 1, x.shape[1], y.shape[1]))
    for index in range(len(squares)):
        rows = np.flatnonzero(part == index)
        root = np.sqrt(weights[rows, None])
        weighted = x[rows] * root
        squares[index], products[index] = weighted.T @ weighted, ((y[rows] * root).T @ weighted).T
    others = squares.sum(axis=0) - squares + penalty * np.eye(x.shape[1])
    return np.linalg.solve(others, products.sum(axis=0) - products).astype(np.float32)


def predictions(x: Matrix, coefficients: NDArray[Any], part: NDArray[np.intp]) -> Matrix:
    found = np.empty((len(x), coefficients.shape[2]), np.float32)
    for index, own in enumerate(coefficients):
        found[part == index] = x[part == index] @ own
    return found


def sparse_ridge(x: LinearOperator, y: Matrix, squares: Matrix, penalty: float) -> Matrix:
    """Two steps of preconditioned conjugate gradients, which SciPy takes for one outcome at a time.

    `squares` are the sums of squares of the columns of `x`. More steps predict no better.
    """
    scale = 1 / (squares[:, None] + penalty)
    residual = x.T @ y
    coefficients, direction, last_size = np.zeros_like(residual), 0, 1
    for left in reversed(range(_STEPS)):
        size = _column_products(residual, scaled := residual * scale)
        direction, last_size = scaled + size / last_size * direction, size
        fitted = x @ direction
        curvature = _column_products(fitted, fitted)
        step = size / (curvature + penalty * _column_products(direction, direction))
        coefficients += step * direction
        if left:
            residual -= step * (x.T @ fitted + penalty * direction)
    return np.asarray(coefficients)


def _column_products(a: Matrix, b: Matrix) -> Any:
    return np.einsum("ij,ij->j", a, b) + np.float32(1e-20)

"""Small real entries beside large ones are graded, and rounding noise is not."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slatework.kernel import compare


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ([2e30, 0], [2e30, 1.5e11]),
        ([2e30, 1.6e11], [2e30, 1.5e11]),
        ([2e30 / 3, 1e11 / 7], [2e30 / 3, 1e11 / 3]),
        ([1e16, 2.0], [1e16, 1.0]),
        ([1e15, 1.0], [1e15, 2**0.5]),
        ([1e12, 3.0], [1e12, -3.0]),
        ([1e12, 0, 500 / 3], [1e12, 0, 400 / 3]),
        ([1e12, 100 / 3], [1e12, 0]),
        ([2e30, 5], [2e30, 0]),
        ([-1e9, 0.01 / 3], [-1e9, 0.01 / 7]),
        ([-1, 5e-10], [-1, 1e-10]),
        ([np.inf, 1e20, 2], [np.inf, 1e20, 3]),
        ([[1e18, 0], [0, 0.25]], [[1e18, 0], [0, 0.5]]),
        ([2**60 + 1], [2**60]),
        ([2.0**32], [2**32 - 1]),
    ],
)
def test_a_wrong_small_entry_fails_beside_a_huge_one(wrong, right):
    assert not compare.same(np.array(wrong), np.array(right))
    assert compare.same(np.array(right) * (1 + 1e-14), np.array(right))


@given(st.integers(0, 2**32), st.integers(-8, 9), st.integers(3, 300))
def test_the_noise_of_another_valid_route_passes_at_any_scale(seed, power, rows):
    rng = np.random.default_rng(seed)
    table = (rng.normal(size=(rows, 2)) @ rng.normal(size=(2, 4)) + rng.normal(size=4) * 20) * 10.0**power
    centred = table - table.mean(axis=0)
    covariance = np.cov(table.T)
    values, vectors = np.linalg.eigh(covariance)
    singular = np.linalg.svd(np.vstack([centred, np.zeros((4, 4))]), compute_uv=False)
    routes = [
        (singular[::-1] ** 2 / (rows - 1), values),
        (vectors.T @ covariance @ vectors, np.diag(values)),
        (np.cov((centred @ vectors).T), np.diag(values)),
        (centred @ vectors, table @ vectors - table.mean(axis=0) @ vectors),
    ]
    for one, other in routes:
        assert compare.same(one, other) and compare.same(other, one)

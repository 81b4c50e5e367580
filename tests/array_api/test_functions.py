"""The functions that are not elementwise, against NumPy's."""

import numpy as np
import pytest

import ascend_aclnn as an
import ascend_aclnn.array_api as xp
from ascend_aclnn._core import composed
from tests.array_api.checks import (
    EVERY,
    FLOATS,
    INEXACT,
    NUMBERS,
    REALS,
    STORED,
    assert_same,
    compare,
    downloads,
    draw,
)

pytestmark = pytest.mark.usefixtures("aclnn_device")

ORDERED = ["bool", *REALS]
PLACES = np.array([[[2], [0], [-1]]])


def summed(x):
    return x.dtype if x.dtype.kind in "fc" else np.int64


def both(function):
    """A case whose call is spelt alike in NumPy 1 and the standard."""
    return lambda x: function(xp, x), lambda x: function(np, x)


def unique_all(x):
    values, indices, inverse, counts = np.unique(x, True, True, True)
    return values, indices, inverse.reshape(x.shape), counts


def descending_order(x):
    return x.shape[0] - 1 - np.argsort(x[::-1], 0, "stable")[::-1]


# fmt: off
#: By name: the dtypes, our function and NumPy's, each of an array of shape (2, 3, 4).
CASES = {
    "zeros_like": (STORED, *both(lambda m, x: m.zeros_like(x))),
    "ones_like": (STORED, *both(lambda m, x: m.ones_like(x))),
    "full_like": (STORED, *both(lambda m, x: m.full_like(x, 1))),
    "eye": (STORED, *both(lambda m, x: [m.eye(3, 4, k=k, dtype=x.dtype) for k in (0, 2, -1, 9)])),
    "linspace": (NUMBERS, *both(lambda m, x: m.linspace(1, 7, 4, dtype=x.dtype, endpoint=False))),
    "meshgrid": (STORED, *both(lambda m, x: m.meshgrid(x[0, 0], x[0, :, 1], x[:, 1, 1]))),
    "tril": (STORED, *both(lambda m, x: m.tril(x, k=1))),
    "triu": (STORED, *both(lambda m, x: m.triu(x, k=-1))),
    "asarray": (STORED, *both(lambda m, x: m.asarray([[x[0, 0], x[1, 2]], [x[1, 1], x[0, 1]]]))),
    "broadcast_arrays": (["int8"], *both(lambda m, x: m.broadcast_arrays(x[:, :1], x[0]))),
    "concat": (STORED, lambda x: xp.concat([x, x[:, :0], x[:, 1:]], axis=-2),
        lambda x: np.concatenate([x, x[:, 1:]], 1)),
    "concat flat": (["int8"], lambda x: xp.concat([x, x[0]], axis=None),
        lambda x: np.append(x, x[0])),
    "stack": (STORED, *both(lambda m, x: m.stack([x[0], x[1]], axis=-1))),
    "unstack": (["int8"], lambda x: xp.unstack(x, axis=1), lambda x: list(x.swapaxes(0, 1))),
    "expand_dims": (["int8"], *both(lambda m, x: m.expand_dims(x, (-1, 1)))),
    "squeeze": (["int8"], *both(lambda m, x: m.squeeze(x[:1, :, 2:3], (0, -1)))),
    "moveaxis": (["int8"], *both(lambda m, x: m.moveaxis(x, (0, 1), (-1, 0)))),
    "reshape": (["int8"], *both(lambda m, x: m.reshape(x.T, [4, -1]))),
    "flip": (STORED, *both(lambda m, x: [m.flip(x, axis=axis) for axis in (None, 1, ())])),
    "roll": (STORED, *both(lambda m, x: [m.roll(x, 5), m.roll(x, (1, -6), axis=(0, 2))])),
    "tile": (STORED, *both(lambda m, x: [m.tile(x, (2, 1)), m.tile(x[0], (2, 0, 1))])),
    "repeat": (STORED, *both(lambda m, x: [m.repeat(x, 2), m.repeat(x, 3, axis=1)])),
    "take": (STORED, *both(lambda m, x: m.take(x, m.asarray([2, -3, 2]), axis=1))),
    "take_along_axis": (STORED, *both(lambda m, x: m.take_along_axis(x, PLACES, axis=2))),
    "argmax": (ORDERED, *both(lambda m, x: [m.argmax(x, keepdims=True), m.argmax(x, axis=1)])),
    "argmin": (ORDERED, *both(lambda m, x: [m.argmin(x), m.argmin(x, axis=-1, keepdims=True)])),
    "count_nonzero": (EVERY, *both(lambda m, x: m.count_nonzero(m.triu(x), axis=(0, 2)))),
    "nonzero": (EVERY, *both(lambda m, x: m.nonzero(m.tril(x)))),
    "where": (STORED, *both(lambda m, x: m.where(m.eye(3, 4, dtype=bool), x, x[0, 0]))),
    "searchsorted": (ORDERED, *both(lambda m, x: [
        m.searchsorted(m.sort(x[0, 0]), x, side="right"),
        m.searchsorted(x[0, 0], x, sorter=m.argsort(x[0, 0]))])),
    "sort": (ORDERED, *both(lambda m, x: m.sort(x, axis=1))),
    "argsort": (ORDERED, lambda x: xp.argsort(x, axis=0, descending=True), descending_order),
    "unique_all": (EVERY, xp.unique_all, unique_all),
    "unique_counts": (["int8"], xp.unique_counts, lambda x: np.unique(x, return_counts=True)),
    "unique_inverse": (["int8"], xp.unique_inverse, lambda x: unique_all(x)[::2]),
    "unique_values": (["int8"], xp.unique_values, np.unique),
    "isin": (EVERY, *both(lambda m, x: [m.isin(x, x[0, 0]), m.isin(x, x[0, 0, 0], invert=True)])),
    "max": (ORDERED, *both(lambda m, x: [m.max(x), m.max(x, axis=()), m.max(x[:0], axis=1)])),
    "min": (ORDERED, *both(lambda m, x: m.min(x, axis=(0, -1), keepdims=True))),
    "all": (EVERY, *both(lambda m, x: [m.all(m.triu(x), axis=2), m.all(x[:0]), m.all(x, axis=())])),
    "any": (EVERY, *both(lambda m, x: [m.any(m.triu(x, k=2), axis=(0, 2)), m.any(x[:0], axis=0)])),
    "diff": (EVERY, *both(lambda m, x: m.diff(
        x, n=2, axis=1, prepend=x[:, 2:], append=x[0, 0, 0]))),
}
#: The same for results that are rounded, of positive values so that nothing cancels.
ROUNDED = {
    "sum": (EVERY, lambda x: [xp.sum(x, axis=(0, 2)), xp.sum(x[:0]), xp.sum(x, axis=())],
        lambda x: [np.sum(x, (0, 2), summed(x)), np.zeros((), summed(x)), x.astype(summed(x))]),
    "prod": (EVERY, lambda x: [xp.prod(x, axis=(2, 0)), xp.prod(x[:0], axis=0)],
        lambda x: [np.prod(x, (0, 2), summed(x)), np.prod(x[:0], 0, summed(x))]),
    "mean": (INEXACT, *both(lambda m, x: m.mean(x, axis=1, keepdims=True))),
    "var": (INEXACT, lambda x: xp.var(x, axis=(1, 2), correction=1.5),
        lambda x: np.var(x, (1, 2), ddof=1.5).astype(x.real.dtype)),
    "std": (INEXACT, xp.std, np.std),
    "cumulative_sum": (EVERY, lambda x: xp.cumulative_sum(x, axis=1, include_initial=True),
        lambda x: np.cumsum(np.insert(x, 0, 0, 1), 1, summed(x))),
    "cumulative_prod": (EVERY, lambda x: xp.cumulative_prod(x, axis=-2, include_initial=True),
        lambda x: np.cumprod(np.insert(x, 0, 1, 1), 1, summed(x))),
    "matmul": (EVERY, *both(lambda m, x: [
        m.matmul(x, x[0].T), m.matmul(x[0, 0], x[1, 1]), m.matmul(x, x[0, 0]),
        m.matmul(x[0, :, 0], x), m.matmul(x[..., :0], x[0, :0]),
        m.matmul(x[None, None, None, None], x[0].T)])),
    "tensordot": (NUMBERS, *both(lambda m, x: [
        m.tensordot(x, x[0]), m.tensordot(x, x, axes=([2, 0], [-1, 0])),
        m.tensordot(x[0, 0], x[1], axes=0)])),
    "vecdot": (NUMBERS, lambda x: xp.vecdot(x, x[0], axis=-2),
        lambda x: np.sum(x.conj() * x[0], -2, x.dtype)),
}
# fmt: on


@pytest.mark.parametrize("name", [*CASES, *ROUNDED])
def test_matches_numpy(name):
    dtypes, ours, theirs = CASES.get(name) or ROUNDED[name]
    rng = np.random.default_rng(0)
    for dtype in dtypes:
        x = draw(rng, (2, 3, 4), dtype, 0.5 if name in ROUNDED and dtype != "bool" else -4)
        x[1, 2] = x[0, 0]  # Ties.
        compare(ours, theirs, x, ulps=16 * (name in ROUNDED))


@pytest.mark.parametrize("dtype", FLOATS)
def test_sorting_tells_apart_neighbouring_floats_and_keeps_ties_in_order(dtype):
    eps = np.finfo(dtype).eps
    x = np.array([1 + eps, np.nan, 0.0, 1, -1e30, -0.0, -1 - eps, np.inf, -1, -np.nan, 0.0], dtype)
    compare(xp.argsort, lambda x: np.argsort(x, kind="stable"), x)
    compare(xp.unique_values, lambda x: np.unique(x, equal_nan=False), x)


def test_float32_products_are_not_rounded_to_float16():
    x = np.array([[1 + 2**-20, 1e6]], np.float32)
    compare(xp.matmul, np.matmul, x, np.eye(2, dtype=np.float32))


def test_a_long_product_is_summed_in_blocks(monkeypatch):
    monkeypatch.setattr(composed, "_TERMS", 20)
    rng = np.random.default_rng(0)
    compare(xp.matmul, np.matmul, draw(rng, (2, 10), "int64"), draw(rng, (10, 3), "int64"))


def test_repeat_downloads_only_the_total_of_its_counts(aclnn_device):
    x, counts = np.arange(6).reshape(2, 3), np.array([2, 0, 3], np.uint8)
    with downloads() as sizes:
        got = xp.repeat(xp.asarray(x), xp.asarray(counts), axis=1)
    assert sizes == [8] * aclnn_device.simulated
    assert_same(got, np.repeat(x, counts, 1))


def test_copy_is_obeyed():
    x = xp.zeros((2, 3))
    assert xp.asarray(x, copy=False) is xp.astype(x, xp.float32, copy=False) is x
    for copy in (xp.asarray(x, copy=True), xp.astype(x, x.dtype), xp.reshape(x, (6,), copy=True)):
        copy[...] = 1
    xp.reshape(x, (6,), copy=False)[0] = 2
    assert x.tolist() == [[2, 0, 0], [0, 0, 0]]


def test_results_stay_on_the_device_of_the_arguments():
    x = xp.asarray([[3.0, 1.0], [2.0, 2.0]], dtype=xp.float64)
    with an.Device("cpu", "Ascend910" if x.device.soc == "Ascend910B" else "Ascend910B"):
        results = [
            *xp.unique_all(x),
            xp.where(x > 1, 1, 0),
            xp.where([True, False], x, 0),
            xp.add([1, 2], x),
            xp.asarray([[x[0, 0], 1.0], [2, 3]]),
            xp.repeat(x, [1, 2], axis=0),
            xp.cumulative_sum(x, axis=0, include_initial=True),
            xp.linalg.matrix_power(x, 0),
            x[:, [1]] @ x[[True, False]],
        ]
    assert {result.device for result in results} == {x.device}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda x: xp.sum(x, axis=2), "axis 2 is out of range for 2"),
        (lambda x: xp.sum(x, axis=(0, -2)), "must not repeat"),
        (lambda x: xp.sum(x, axis=0.5), "axis must be an integer"),
        (lambda x: xp.max(x[:0]), "no element to pick"),
        (lambda x: xp.argmax(x[:0], axis=0), "no element to pick"),
        (lambda x: xp.cumulative_sum(x), "axis is required"),
        (lambda x: xp.concat([]), "one array at least"),
        (lambda x: xp.concat([x, x.T]), r"cannot join \(2, 3\) and \(3, 2\)"),
        (lambda x: xp.squeeze(x, 0), "must have size 1"),
        (lambda x: xp.reshape(x.T, (6,), copy=False), "copy is False"),
        (lambda x: xp.asarray([1], copy=False), "copy is False"),
        (lambda x: xp.repeat(x, [1, -1], axis=0), "negative count"),
        (lambda x: xp.take(x, x[0], axis=0), "indices must hold integers"),
        (lambda x: xp.searchsorted(x[0], 1, side="up"), "side must be"),
        (lambda x: xp.nonzero(x[0, 0]), "one dimension at least"),
        (lambda x: xp.matmul(x, x), r"cannot multiply \(2, 3\) by \(2, 3\)"),
        (lambda x: xp.tensordot(x, x, axes=1), "must match"),
        (lambda x: xp.linspace(0, 1j, 2, dtype=x.dtype), "need a complex dtype"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(an.ParameterError, match=cause):
        call(xp.ones((2, 3)))

"""Edges and refusals of products, norms and decompositions."""

import tracemalloc

import numpy as np
import pytest

import ascend_aclnn as an


@pytest.fixture(autouse=True)
def on_910b():
    with an.Device("cpu", soc="Ascend910B"):
        yield


@pytest.mark.parametrize(
    "multiply",
    [
        lambda x, weight: an.ops.matmul(x[None], weight),
        lambda x, weight: an.ops.mm(x, weight),
        lambda x, weight: an.ops.addmm(x, x, weight),
        lambda x, weight: an.ops.batch_mat_mul(x[None], weight[None]),
    ],
)
def test_a_transposed_weight_is_not_copied(multiply):
    x, weight = (an.asarray(np.ones((rows, 1024), np.float32)) for rows in (1, 1024))
    multiply(x, weight.T)
    tracemalloc.start()
    try:
        multiply(x, weight.T)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < weight.size


@pytest.mark.parametrize(
    ("mode", "kept"), [(-1, 2**-11 + 2**-20), (0, 2**-11 + 2**-20), (1, 2**-11), (2, 2**-10)]
)
def test_cube_math_type_rounds_the_operands(mode, kept):
    x = an.asarray([[1 + 2**-11 + 2**-20]])
    assert an.ops.mm(x, an.asarray([[1.0]]), mode).item() == 1 + kept


def test_ascend910_multiplies_float32_as_float16():
    with an.Device("cpu", soc="Ascend910"):
        x = an.asarray([[1e6, 0.1]])
        assert an.ops.mm(x.T, an.asarray([[1.0]])).numpy().tolist() == [[65504], [np.float16(0.1)]]
        with pytest.raises(an.ParameterError, match="must be 1 or 2"):
            an.ops.mm(x, x.T, 0)


def test_without_beta_the_addend_is_not_read():
    nan, column, row = an.asarray([[np.nan]]), an.asarray([[2.0]]), an.asarray([[3.0]])
    assert an.ops.addmm(nan, column, row, 0).item() == 6
    assert an.ops.addr(nan, column[0], row[0], 0).item() == 6
    assert an.ops.addmv(nan[0], column, row[0], beta=0).item() == 6


def test_a_product_over_no_elements_is_zero():
    a, b = (an.asarray(np.ones(shape, np.float32)) for shape in [(2, 3, 0), (0, 4)])
    np.testing.assert_array_equal(an.ops.matmul(a, b).numpy(), np.zeros((2, 3, 4)))


def test_a_half_precision_norm_does_not_overflow_on_the_way():
    assert an.ops.norm(an.asarray([3000, 4000], "float16")).item() == 5000


def test_norms_of_few_elements():
    assert an.ops.norm(an.asarray(-2.0)).item() == 2
    assert an.ops.linalg_vector_norm(an.asarray([0.0, 2.0, np.nan]), 0).item() == 2
    assert an.ops.norm(an.empty((2, 0), "float32"), np.inf, [1]).numpy().tolist() == [0, 0]


def test_a_singular_matrix():
    x = an.asarray([[1.0, 2.0], [2.0, 4.0]])
    assert [t.item() for t in an.ops.slogdet(x)] == [0, -np.inf]
    assert an.ops.logdet(x).item() == -np.inf
    with pytest.raises(an.ParameterError, match="singular"):
        an.ops.inverse(x)


def test_refusals_name_the_cause():
    x = an.asarray(np.ones((2, 3), np.float32))
    with pytest.raises(an.ParameterError, match=r"self \(2, 3\) must have as many columns as mat2"):
        an.ops.matmul(x, x)
    with pytest.raises(an.ParameterError, match="equation must be like"):
        an.ops.einsum([x, x.T], "ij,jk->ik")
    with pytest.raises(an.ParameterError, match="must broadcast to the product's shape"):
        an.ops.addmm(x, x[:1, :2], x)
    with pytest.raises(an.ParameterError, match="must not be empty"):
        an.ops.stft(an.empty((0, 8), "float32"), n_fft=4)

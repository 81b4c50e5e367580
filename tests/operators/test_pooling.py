"""Pooling over random geometries, with ties, NaN and infinity."""

import numpy as np
import pytest

import ascend_aclnn as an
from tests.references import autograd, torch

F = torch.nn.functional


@pytest.fixture(autouse=True)
def _on_910b():
    with an.Device("cpu", soc="Ascend910B"):
        yield


def random_cases(dims):
    """Yield images full of ties and special values, and the attributes of some windows."""
    rng = np.random.default_rng(dims)
    for _ in range(40):
        kernel, stride = rng.integers(1, 5, (2, dims))
        padding, shape = rng.integers(0, kernel // 2 + 1), kernel + rng.integers(0, 5, dims)
        x = rng.integers(0, 3, (2, 2, *shape)).astype(np.float32)
        x[0, 0] = -np.inf
        x[1, 1] = rng.choice([0, 1, np.inf, -np.inf, np.nan], shape, p=[0.4, 0.4, 0.05, 0.05, 0.1])
        yield x, [each.tolist() for each in (kernel, stride, padding)], bool(rng.integers(2))


def assert_equal(results, expected):
    for got, want in zip(results, expected, strict=True):
        np.testing.assert_array_equal(got.numpy(), want.numpy())


@pytest.mark.parametrize(
    ("ours", "theirs", "dims"),
    [("MaxPool2dWithIndices", F.max_pool2d, 2), ("MaxPool3dWithArgmax", F.max_pool3d, 3)],
)
def test_maxima_and_positions_match_pytorch(ours, theirs, dims):
    for x, window, ceil_mode in random_cases(dims):
        results = an.operator(ours)(an.asarray(x), *window, 1, ceil_mode)
        assert_equal(results, theirs(torch.from_numpy(x), *window, 1, ceil_mode, True))


def test_adaptive_pooling_matches_pytorch():
    for x, (size, *_), _ in random_cases(2):
        ours, theirs = an.asarray(x), torch.from_numpy(x)
        assert_equal(
            an.ops.adaptive_max_pool2d(ours, size), F.adaptive_max_pool2d(theirs, size, True)
        )
        means = an.ops.adaptive_avg_pool2d(ours, size).numpy()
        np.testing.assert_allclose(means, F.adaptive_avg_pool2d(theirs, size).numpy(), 1e-5)


@pytest.mark.parametrize("counting", [(True, 0), (False, 0), (True, -3)])
def test_means_match_pytorch(counting):
    for x, window, ceil_mode in random_cases(2):
        got = an.ops.avg_pool2d(an.asarray(x), *window, ceil_mode, *counting)
        want = F.avg_pool2d(
            torch.from_numpy(x), *window, ceil_mode, counting[0], counting[1] or None
        )
        np.testing.assert_allclose(got.numpy(), want.numpy(), 1e-5)


def test_a_mask_carries_the_positions_to_the_backward_pass():
    for x, window, ceil_mode in random_cases(2):
        ours, attributes = an.asarray(x), (*window, 1, ceil_mode)
        out, mask = an.ops.max_pool2d_with_mask(ours, *attributes)
        grad = np.arange(out.size, dtype=np.float32).reshape(out.shape)
        got = an.ops.max_pool2d_with_mask_backward(an.asarray(grad), ours, mask, *attributes)
        want = autograd(
            lambda x, a=attributes: F.max_pool2d(x, *a), *map(torch.from_numpy, (grad, x))
        )
        assert_equal([got], [want])


def test_none_means_what_it_does_in_pytorch():
    x = an.asarray([[[1.0, 2, 3, 4], [5, 6, 7, 8]]])
    assert an.ops.avg_pool2d(x, 2, None, 0, False, True, None).numpy().tolist() == [[[3.5, 5.5]]]
    assert an.ops.max_pool2d_with_indices(x, 2, None)[0].numpy().tolist() == [[[6, 8]]]


def test_a_window_of_more_than_255_elements_reports_its_position():
    x = an.asarray(np.arange(300, dtype=np.float32).reshape(1, 1, 300))
    assert [t.item() for t in an.ops.adaptive_max_pool2d(x, 1)] == [299, 299]


@pytest.mark.parametrize("position", [-1, 4])
def test_a_position_outside_the_image_is_refused_before_writing(position):
    value, out = an.asarray([[[1.0]]]), an.asarray(np.full((1, 2, 2), 7, np.float32))
    indices, x = an.asarray([[[position]]], "int32"), an.empty((1, 2, 2), "float32")
    with pytest.raises(
        an.ParameterError, match=f"indices must hold values from 0 to 3; got {position}"
    ):
        an.ops.max_pool2d_with_indices_backward(value, x, indices, 2, out=out)
    with pytest.raises(
        an.ParameterError, match=f"indices must hold values from 0 to 3; got {position}"
    ):
        an.ops.max_unpool2d(value, indices, 2, out=out)
    assert (out.numpy() == 7).all()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("MaxPool2dWithIndices", (2, 1, 0, 2), "dilation must be 1"),
        ("MaxPool2dWithIndices", (2, 1, 2), "at most half of kernel_size"),
        ("AvgPool2d", (5,), "as large as the window"),
        ("AvgPool2d", (2, 2, 0, False, True, 0, 1), "cube_math_type must be 0 or 2"),
        ("AdaptiveAvgPool2d", ([2, 2, 2],), "output_size must have 2 values"),
    ],
)
def test_refusals_name_the_cause(name, arguments, message):
    with pytest.raises(an.ParameterError, match=message):
        an.operator(name)(an.empty((1, 1, 4, 4), "float32"), *arguments)


def test_the_gradient_of_a_global_mean_is_cast_to_its_output():
    grad, x = an.asarray([[[10.0]]], "float16"), an.empty((1, 2, 2), "float16")
    out = an.ops.adaptive_avg_pool2d_backward(grad, x, out=an.empty(x.shape, "int32"))
    assert out.numpy().tolist() == [[[2, 2], [2, 2]]]

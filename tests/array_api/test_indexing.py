"""Masks and integer arrays as indices, against NumPy."""

import numpy as np
import pytest

import ascend_aclnn as an
from tests.array_api.checks import STORED, assert_same, downloads, draw

pytestmark = pytest.mark.usefixtures("aclnn_device")


def random_index(rng, shape):
    """Return a mix of every kind of item, which NumPy may well refuse."""
    items, axis = [], 0
    while axis < len(shape) and (not items or rng.random() < 0.85):
        size = shape[axis]
        kind = rng.choice(["integer", "slice", "array", "array", "mask", "None", "..."])
        width = int(kind != "None")
        if kind == "mask":
            width = rng.choice([0, 1, 1, 2])
            items.append(np.asarray(rng.random(shape[axis : axis + width]) < 0.6))
        elif kind == "array":
            own = [(), (2,), (2,), (1,), (3, 1), (0,)][rng.integers(6)]
            items.append(np.asarray(rng.integers(-size, size, own), rng.choice(["i1", "i4", "i8"])))
        elif kind == "...":
            width = rng.integers(2)
            items.append(...)
        elif kind == "slice":
            items.append(slice(rng.choice([None, 1]), None, rng.choice([1, 2, -1])))
        else:
            items.append(None if kind == "None" else int(rng.integers(-size, size)))
        axis += width
    return tuple(items)


def spelt_for_tensors(rng, index):
    def spelt(item):
        if not isinstance(item, np.ndarray):
            return item
        return [an.asarray(item), an.asarray(item), item, item.tolist()][rng.integers(4)]

    return tuple(map(spelt, index))


def cases(seed):
    """Yield an array, and an index that NumPy takes, in its spelling and in ours."""
    rng = np.random.default_rng(seed)
    for count in range(250):
        array = draw(rng, (3, 4, 2, 3)[: rng.integers(1, 5)], STORED[count % len(STORED)])
        index = random_index(rng, array.shape)
        ours = spelt_for_tensors(rng, index)
        try:
            array[index]
        except IndexError as error:
            if "out of bounds" not in str(error):  # A tensor's values are not checked up front.
                with pytest.raises(IndexError):
                    an.asarray(array)[ours]
        else:
            yield rng, array, index, ours


def test_reading_matches_numpy():
    for _, array, index, ours in cases(0):
        tensor = an.asarray(array.T).T
        with downloads() as sizes:
            got = tensor[ours]
        assert not sizes
        assert_same(got, array[index], note=repr(index))


def test_assignment_matches_numpy():
    for rng, array, index, ours in cases(1):
        # A position that is named twice gets the same value, since either write may win.
        value = draw(rng, array.shape, array.dtype)[index]
        value = np.asarray(value.flat[0] if value.size and rng.random() < 0.3 else value)
        tensor = an.asarray(array.T).T
        with downloads() as sizes:
            tensor[ours] = an.asarray(value) if rng.random() < 0.5 else value
        assert not sizes
        array[index] = value
        assert_same(tensor, array, note=repr(index))


def test_values_broadcast_convert_and_may_overlap():
    x = an.arange(6).reshape(2, 3)
    x[:, [2, 0]] = an.asarray([[[7.9], [8.0]]])
    x[[1, 0]] = x
    x[x > 7] += 10
    assert x.tolist() == [[18, 4, 18], [7, 1, 7]]


def test_a_selection_is_a_copy():
    x = an.arange(3)
    x[[0, 1]][...] = x[an.asarray(2)][...] = x[True][...] = 9
    assert x.tolist() == [0, 1, 2]


def test_one_value_under_a_mask_can_be_captured():
    x, zero = an.asarray([1.0, -2.0]), an.zeros(())
    with an.capture() as graph:
        x[x < 0] = zero
    x[0] = -1
    graph.replay()
    assert x.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        (lambda: [0, 2], "index 2 is out of range for an axis of size 2"),
        (lambda: (..., np.array([-4])), "index -4 is out of range"),
        (lambda: an.ones(3, bool), r"mask of shape \(3,\) cannot index axes of sizes \(2,\)"),
        (lambda: an.ones((2, 3, 1), bool), "too many indices"),
        (lambda: ([0, 1], [0, 1, 2]), "do not fit together"),
        (lambda: an.zeros(1), "got Tensor of float32"),
        (lambda: "a", "got str"),
    ],
)
def test_a_bad_index_is_refused_before_anything_is_written(index, cause):
    x = an.zeros((2, 3))
    with pytest.raises(IndexError, match=cause):
        x[index()]
    with pytest.raises(IndexError, match=cause):
        x[index()] = 1
    assert not x.numpy().any()


def test_a_value_must_fit_the_selection():
    with pytest.raises(ValueError, match=r"shape \(3,\) to a selection of shape \(2,\)"):
        an.zeros(4)[[0, 1]] = [1, 2, 3]


def test_the_fallback_checks_the_range_of_a_tensor_index():
    with an.Device("cpu"), pytest.raises(an.ParameterError, match="indices"):
        an.zeros(2)[an.asarray([2])]

"""What the comparisons with NumPy share."""

from contextlib import contextmanager

import numpy as np

import ascend_aclnn as an
from ascend_aclnn._sim.control import control

INTEGERS = ["int8", "int16", "int32", "int64", "uint8"]
FLOATS = ["float32", "float64"]
COMPLEXES = ["complex64", "complex128"]
REALS = INTEGERS + FLOATS
INEXACT = FLOATS + COMPLEXES
NUMBERS = REALS + COMPLEXES
EVERY = ["bool", *NUMBERS]
STORED = [*EVERY, "uint16", "uint32", "uint64", "float16"]

_DEVICE_TO_HOST = 2


def draw(rng, shape, dtype, low=-4, high=4):
    """Return floats in the range, or integers from all of the dtype's."""
    kind = np.dtype(dtype).kind
    if kind in "iu":
        return np.asarray(rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype))
    real, imag = rng.uniform(low, high, (2, *shape))
    return np.asarray(real > 0 if kind == "b" else real + 1j * imag if kind == "c" else real, dtype)


@contextmanager
def downloads():
    """Collect the size of each copy from the simulator's devices to the host."""
    sizes = []
    with control.tracing() as trace:
        yield sizes
    sizes += [w[3] for name, w in trace if "Memcpy" in name and w[4] == _DEVICE_TO_HOST]


def assert_same(got, want, *, ulps=0, note=""):
    """Check type, device, dtype, shape and values, of one result or of a tuple."""
    if isinstance(want, (tuple, list)):
        for ours, theirs in zip(got, want, strict=True):
            assert_same(ours, theirs, ulps=ulps, note=note)
        return
    want = np.asarray(want)
    assert (type(got), got.device) == (an.Tensor, an.current_device()), note
    assert (got.dtype, got.shape) == (want.dtype, want.shape), note
    if ulps and want.dtype.kind in "fc":
        np.testing.assert_allclose(got.numpy(), want, ulps * np.finfo(want.dtype).eps, err_msg=note)
    else:
        np.testing.assert_array_equal(got.numpy(), want, note)


def compare(ours, theirs, *arrays, ulps=0):
    """Check that ``ours`` gives what NumPy's function does, with no download."""
    tensors = [an.asarray(x) if isinstance(x, np.ndarray) else x for x in arrays]
    with downloads() as sizes:
        got = ours(*tensors)
    assert not sizes
    with np.errstate(all="ignore"):
        want = theirs(*arrays)
    note = " and ".join(f"{np.asarray(x).dtype} {np.shape(x)}" for x in arrays)
    assert_same(got, want, ulps=ulps, note=note)
    return got, want

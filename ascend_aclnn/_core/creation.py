"""Making tensors."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ascend_aclnn._backend import dense_layout
from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.device import Device, backend_of
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._core.values import Scalar, python_number
from ascend_aclnn._core.views import as_shape
from ascend_aclnn._dtypes import (
    C64,
    C128,
    F32,
    F64,
    I64,
    INEXACT,
    Array,
    DType,
    dtype_name,
    numpy_dtype,
)
from ascend_aclnn._errors import ArgumentTypeError, ParameterError
from ascend_aclnn._opdefs.storing import cast


def host_array(obj: Any, dtype: DType | None) -> Array:
    """Return ``obj`` as an array of a dtype that a tensor can have, in native byte order."""
    try:
        array = np.asarray(obj)
    except (TypeError, ValueError) as error:
        raise ParameterError(
            f"cannot make an array of this {type(obj).__name__}: {error}"
        ) from None
    is_python = type(obj) in (bool, int, float, complex) or isinstance(obj, (list, tuple, range))
    if dtype is None:
        dtype = dtype_name(array.dtype)
        if is_python and not _holds_arrays(obj):
            dtype = {F64: F32, C128: C64}.get(dtype, dtype)
    elif array.dtype.kind in "OSUMm" and not (is_python and array.dtype.kind == "O"):
        raise ArgumentTypeError(f"a tensor holds numbers, got {array.dtype}")
    target = numpy_dtype(dtype)
    if is_python and target.kind in "iu" and array.size:
        return _exact_integers(obj, target)
    with np.errstate(all="ignore"):
        return cast(_from_objects(array) if array.dtype.kind == "O" else array, target)


def _holds_arrays(obj: Any) -> bool:
    while isinstance(obj, (list, tuple)) and obj:
        obj = obj[0]
    return hasattr(obj, "dtype")


def _exact_integers(obj: Any, target: np.dtype[Any]) -> Array:
    # NumPy 1 wraps what does not fit, and a mix of large integers passes through float64.
    values = np.asarray(obj, object) if np.asarray(obj).dtype.kind in "fO" else np.asarray(obj)
    try:
        limits = np.iinfo(target)
        if limits.min <= int(values.min()) and int(values.max()) <= limits.max:
            return values.astype(target)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ParameterError(f"the values must be numbers that fit in {target}")


def _from_objects(array: Array) -> Array:
    if any(python_number(value) is None for value in array.flat):
        raise ArgumentTypeError("a tensor holds numbers, got other objects")
    return array.astype(np.complex128)


def asarray(obj: Any, dtype: Any = None, device: str | Device | None = None) -> Tensor:
    """Copy an array, a number or nested lists to a device. Python floats give float32.

    A ``Tensor`` is moved or converted only as far as ``device`` and ``dtype`` ask.
    """
    if isinstance(obj, Tensor):
        moved = obj if device is None else obj.to(device)
        return moved if dtype is None else moved.astype(dtype, copy=False)
    backend = backend_of(device)
    array = host_array(obj, None if dtype is None else dtype_name(dtype))
    return backend.upload(
        Tensor, dense_layout(backend, array.shape, dtype_name(array.dtype)), array
    )


def empty(shape: Any, dtype: Any = F32, device: str | Device | None = None) -> Tensor:
    """Return a tensor whose values are not set."""
    backend = backend_of(device)
    return backend.allocate(Tensor, dense_layout(backend, as_shape(shape), dtype_name(dtype)))


def zeros(shape: Any, dtype: Any = F32, device: str | Device | None = None) -> Tensor:
    """Return a tensor of zeros."""
    return apply("InplaceZero", empty(shape, dtype, device))


def ones(shape: Any, dtype: Any = F32, device: str | Device | None = None) -> Tensor:
    """Return a tensor of ones."""
    return apply("InplaceOne", empty(shape, dtype, device))


def full(shape: Any, value: Any, dtype: Any = None, device: str | Device | None = None) -> Tensor:
    """Return a tensor filled with a number, whose dtype is the default as in ``asarray``."""
    if python_number(value) is None:
        raise ArgumentTypeError(f"value must be a number, got {type(value).__name__}")
    held = host_array(value, None if dtype is None else dtype_name(dtype))
    return apply("InplaceFillScalar", empty(shape, held.dtype, device), Scalar(held, held.dtype))


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1,
    dtype: Any = None,
    device: str | Device | None = None,
) -> Tensor:
    """Return evenly spaced values from ``start`` up to, but without, ``stop``."""
    from ascend_aclnn._core.operator import operator

    bounds = [python_number(v) for v in ((0, start, step) if stop is None else (start, stop, step))]
    if not all(isinstance(v, (int, float)) and math.isfinite(v) for v in bounds) or not step:
        raise ParameterError(f"arange needs finite numbers and a step other than 0, got {bounds}")
    first, end, step = bounds
    whole = all(isinstance(v, int) for v in bounds)
    count = len(range(first, end, int(step))) if whole else math.ceil((end - first) / step)
    name = (I64 if whole else F32) if dtype is None else dtype_name(dtype)
    if not whole and name not in INEXACT:
        return arange(first, end, step, F32, device).astype(name)
    out = empty(max(count, 0), name, device)
    result: Tensor = operator("Arange")(first, end, step, out=out) if count > 0 else out
    return result


def empty_pinned(shape: Any, dtype: Any = F32, device: str | Device | None = None) -> Array:
    """Return a NumPy array in page-locked memory, for copies with ``wait=False``."""
    backend = backend_of(device)
    layout = dense_layout(backend, as_shape(shape), dtype_name(dtype))
    memory = np.asarray(backend.pin(layout.nbytes))
    return memory.view(numpy_dtype(layout.dtype)).reshape(layout.shape)

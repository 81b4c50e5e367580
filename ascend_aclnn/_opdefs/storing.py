"""How values change dtype on their way into and out of a kernel."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascend_aclnn._dtypes import Array

_FLOAT16, _FLOAT32 = np.dtype(np.float16), np.dtype(np.float32)


def cast(values: Array, dtype: np.dtype[Any]) -> Array:
    """Convert as C does; a complex number keeps its real part. Does not copy without need."""
    if values.dtype == dtype:
        return values
    return _castable(values, dtype).astype(dtype)


def widened(values: Array) -> Array:
    """Return half-precision values as float32, and any others as they are."""
    is_half = values.itemsize == 2 and values.dtype.kind not in "iu"
    return values.astype(_FLOAT32) if is_half else values


def store(out: Array, values: Any, saturate: bool) -> None:
    """Write a result into ``out``. Ascend910 saturates: it has no infinity, and NaN becomes 0."""
    values = np.asarray(values)
    out[...] = values if values.dtype == out.dtype else _castable(values, out.dtype)
    if saturate:
        saturate_in_place(out)


def saturate_in_place(out: Array) -> None:
    if out.dtype in (_FLOAT16, _FLOAT32) and not np.isfinite(out).all():
        np.nan_to_num(out, copy=False)


def _castable(values: Array, dtype: np.dtype[Any]) -> Array:
    if values.dtype.kind == "V":  # bfloat16 has no direct cast to some dtypes.
        return values.astype(_FLOAT32)
    return values.real if values.dtype.kind == "c" and dtype.kind not in "cb" else values

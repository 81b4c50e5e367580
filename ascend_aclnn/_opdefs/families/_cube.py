"""``cubeMathType``: the precision in which the cube unit multiplies, for products and convolutions.

The unit rounds its operands and then accumulates in float32.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ascend_aclnn._dtypes import BF16, F32, Array, DType
from ascend_aclnn._opdefs import Call
from ascend_aclnn._opdefs.storing import saturate_in_place

KEEP_DTYPE, ALLOW_FP32_DOWN_PRECISION, USE_FP16, USE_HF32, USE_FP32_ADD = range(5)

Rounding: TypeAlias = Callable[[Array], Array]

# HF32 is float32 with 11 of its 23 fraction bits.
_DROPPED_BITS = 12


def check_cube_math_type(call: Call, dtype: DType, cube_math_type: int) -> None:
    """Check the mode, and that the chip can multiply operands that promote to ``dtype`` in it."""
    call.that(
        KEEP_DTYPE <= cube_math_type <= USE_FP32_ADD,
        f"cube_math_type must be {KEEP_DTYPE} to {USE_FP32_ADD}, got {cube_math_type}",
    )
    call.that(
        not call.on_910 or dtype != F32 or cube_math_type in (ALLOW_FP32_DOWN_PRECISION, USE_FP16),
        "Ascend910 multiplies float32 only by rounding it to float16, "
        f"so cube_math_type must be 1 or 2; got {cube_math_type}",
    )


def cube_rounding(
    call: Call, dtype: DType, cube_math_type: int, *, narrows_bfloat16: bool = False
) -> Rounding:
    """Return what a kernel applies to each widened operand before it multiplies them.

    ``USE_FP16`` turns bfloat16 into float16 in a convolution, but not in a matrix product.
    """
    if dtype == F32 and call.on_910:
        return _to_saturated_float16
    if cube_math_type == USE_FP16 and (dtype == F32 or (dtype == BF16 and narrows_bfloat16)):
        return _to_float16
    if dtype == F32 and cube_math_type in (ALLOW_FP32_DOWN_PRECISION, USE_HF32):
        return _to_hf32
    return unrounded


def unrounded(x: Array) -> Array:
    return x


def _to_float16(x: Array) -> Array:
    return x.astype(np.float16).astype(np.float32)


def _to_saturated_float16(x: Array) -> Array:
    rounded = _to_float16(x)
    if not np.isfinite(rounded).all():
        narrow = rounded.astype(np.float16)
        saturate_in_place(narrow)
        rounded[...] = narrow
    return rounded


def _to_hf32(x: Array) -> Array:
    """Round to the nearest HF32 value, with ties away from zero."""
    rounded = x.astype(np.float32)
    bits = rounded.view(np.uint32)
    bits += np.uint32(1 << (_DROPPED_BITS - 1))
    bits &= np.uint32(2**32 - (1 << _DROPPED_BITS))
    np.copyto(rounded, x, where=np.isnan(x))  # The carry can turn a NaN into a number.
    return rounded

"""Python's operators where CANN has no single operator, or none for every dtype."""

from __future__ import annotations

import math
from typing import Any

from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.coercion import (
    dtype_of,
    parts,
    through_int32,
    unified,
    weak_number,
    where,
)
from ascend_aclnn._core.creation import zeros
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._core.views import broadcast_shapes
from ascend_aclnn._dtypes import COMPLEXES, CORE_FLOATS, F32, I64, INTEGERS, working
from ascend_aclnn._errors import ArgumentTypeError, ParameterError
from ascend_aclnn._opdefs.call import ASCEND910

_MATMUL_RANK = 6
#: A matrix product without the cube unit holds about this many terms at a time.
_TERMS = 2**22


def negative(x: Tensor) -> Tensor:
    return through_int32("Neg", x)


def absolute(x: Tensor) -> Tensor:
    return hypot(*parts(x)) if dtype_of(x) in COMPLEXES else apply("Abs", x)


def hypot(x: Tensor, y: Tensor) -> Tensor:
    """Scale by the longer side, so that no square overflows."""
    dtype = dtype_of(x)
    x, y = (apply("Abs", side.astype(working(dtype), copy=False)) for side in (x, y))
    longer, shorter = apply("Maximum", x, y), apply("Minimum", x, y)
    ratio = where(longer == 0, 0, shorter / longer)
    length = longer * apply("Sqrt", ratio * ratio + 1)
    return where((x == math.inf) | (y == math.inf), math.inf, length).astype(dtype, copy=False)


def divide(x: Any, y: Any) -> Tensor:
    return apply("Div", *unified(x, y, inexact=True))


def floor_divide(x: Any, y: Any) -> Tensor:
    return apply("FloorDivide", *unified(x, y))


def remainder(x: Any, y: Any) -> Tensor:
    return through_int32("RemainderTensorTensor", *unified(x, y))


def power(x: Any, y: Any) -> Tensor:
    return apply("PowTensorTensor", *unified(x, y))


# CANN 8 has no shift operators, so shifts multiply and divide by powers of two.


def left_shift(value: Any, count: Any) -> Tensor:
    x, first, second = _shift_factors(value, count)
    return (x.astype(I64, copy=False) * first * second).astype(x.dtype, copy=False)


def right_shift(value: Any, count: Any) -> Tensor:
    x, first, second = _shift_factors(value, count)
    return (x.astype(I64, copy=False) // first // second).astype(x.dtype, copy=False)


def _shift_factors(value: Any, count: Any) -> tuple[Tensor, Tensor | int, Tensor | int]:
    """Return the value, and ``2 ** count`` as two factors that each fit in int64."""
    number = weak_number(count)
    x, counts = unified(value, count)
    if dtype_of(x) not in INTEGERS:
        raise ArgumentTypeError(f"a shift needs integers, got {x.dtype}")
    if number is None:
        counts = counts.astype(I64, copy=False)
        steps: Any = where((counts < 0) | (counts > 64), 64, counts)
    elif number < 0:
        raise ParameterError(f"a shift count must not be negative, got {number}")
    else:
        steps = min(number, 64)
    half = steps // 2
    return x, 2**half, 2 ** (steps - half)


def matmul(left: Any, right: Any, *, keep_precision: bool = False) -> Tensor:
    x, y = unified(left, right)
    dtype = dtype_of(x)
    rounds = dtype == F32 and x._layout.backend.rules == ASCEND910  # To float16.
    on_cube = dtype in CORE_FLOATS and not (rounds and keep_precision)
    if not x.ndim or not y.ndim or x.shape[-1] != y.shape[-min(y.ndim, 2)]:
        raise ParameterError(f"cannot multiply {x.shape} by {y.shape} as matrices")
    if on_cube and max(x.ndim, y.ndim) <= _MATMUL_RANK:
        return apply("Matmul", x, y)
    batch = broadcast_shapes(x.shape[:-2], y.shape[:-2])
    shape = (*batch, *x.shape[-2:-1], *(y.shape[-1:] if y.ndim > 1 else ()))
    x, y = (
        m.broadcast_to((*batch, *m.shape[-2:])).reshape(math.prod(batch), *m.shape[-2:])
        for m in (x if x.ndim > 1 else x[None], y if y.ndim > 1 else y[:, None])
    )
    return (apply("Matmul", x, y) if on_cube else _sum_of_products(x, y)).reshape(shape)


def _sum_of_products(x: Tensor, y: Tensor) -> Tensor:
    total = zeros((*x.shape[:2], y.shape[2]), x.dtype, x.device)
    width = max(_TERMS // max(total.size, 1), 1)
    for start in range(0, x.shape[2] if total.size else 0, width):
        block = slice(start, start + width)
        terms = x[:, :, block, None] * y[:, None, block]
        total += apply("ReduceSum", terms, [2], False, dtype_of(x))
    return total

"""Tensors filled with one value, or with evenly spaced ones."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ascend_aclnn._dtypes import (
    BOOL,
    COMMON,
    COMPLEXES,
    F32,
    F64,
    FLOATS,
    I16,
    I64,
    INDICES,
    REALS,
    U16,
    WIDE_UNSIGNED,
    Array,
    DType,
)
from ascend_aclnn._errors import ParameterError
from ascend_aclnn._opdefs import (
    Call,
    Direct,
    Kernel,
    Number,
    Operand,
    Values,
    operator,
    promote,
    sample,
    tensor,
)
from ascend_aclnn._opdefs.families._moving import copy, densely, for_blocks
from ascend_aclnn._opdefs.storing import cast, store


def _fill(value: object) -> Kernel:
    return Direct(lambda _, out: copy(out, np.asarray(value, out.dtype)))


@operator("aclnnInplaceZero", samples=[sample(tensor(2, 3))], elementwise=True)
def inplace_zero(call: Call, x: Operand) -> Kernel:
    """Fill ``self`` with zeros."""
    call.dtypes(COMMON | {U16}, x)
    return _fill(0)


@operator("aclnnInplaceOne", samples=[sample(tensor(2, 3))], elementwise=True)
def inplace_one(call: Call, x: Operand) -> Kernel:
    """Fill ``self`` with ones."""
    call.dtypes(REALS | {BOOL}, x)
    return _fill(1)


@operator(
    "aclnnInplaceFillScalar",
    samples=[sample(tensor(2, 3), 2.5), sample(tensor(), 7)],
    elementwise=True,
)
def inplace_fill_scalar(call: Call, x: Operand, value: Number) -> Kernel:
    """Fill ``self`` with a number."""
    call.dtypes(COMMON, x, on_910b=WIDE_UNSIGNED)
    promote(x, value)
    return _fill(value.to(x.dtype))


@operator(
    "aclnnInplaceFillTensor",
    samples=[sample(tensor(2, 3), tensor()), sample(tensor(3), tensor(1, low=0, dtype=F32))],
    strided_output=True,
)
def inplace_fill_tensor(call: Call, x: Operand, value: Operand) -> Kernel:
    """Fill ``self`` with the one element of ``value``."""
    call.dtypes(COMMON, x)
    call.that(value.shape in ((), (1,)), f"{value} must have shape () or (1,)")
    return Direct(lambda _, value, out: copy(out, cast(value.reshape(()), out.dtype)))


def _chosen_dtype(call: Call, default: DType) -> DType:
    out: Operand | None = call.given()
    return default if out is None else out.dtype


def _sequence(call: Call, dtype: DType, formula: Callable[[Array], Values]) -> Kernel:
    """Return the kernel that computes each element from its position, given in ``dtype``."""
    saturate = call.on_910

    def write(out: Array) -> None:
        with densely(out) as dense:
            flat = dense.reshape(-1)

            def work(block: tuple[slice, ...]) -> None:
                positions = np.arange(*block[0].indices(flat.size), dtype=dtype)
                store(flat[block], formula(positions), saturate)

            for_blocks(work, flat.shape)

    return Direct(write)


def _stepped(call: Call, bounds: tuple[Number, ...], default: DType, *, closed: bool) -> Kernel:
    call.dtypes(REALS | {BOOL}, *bounds)
    dtype = _chosen_dtype(call, default)
    exact = I64 if dtype == I64 else F64
    start, end, step = (bound.to(exact).item() for bound in bounds)
    problem = f"step must lead from start to end in {dtype}; got start, end and step {bounds}"
    if not step or not 0 <= (end - start) / step < 2**63 or not math.isfinite(step):
        raise ParameterError(problem)
    call.that(bounds[2].to(dtype if dtype in INDICES else F64 if dtype == F64 else F32), problem)
    if exact == I64:
        count = (end - start) // step + 1 if closed else -((start - end) // step)
    else:
        count = math.floor((end - start) / step) + 1 if closed else math.ceil((end - start) / step)
    out = call.output((count,), dtype, accepts=FLOATS | INDICES, fit="size")
    call.that(out.ndim or not closed, f"{out} must have rank 1 at least")
    return _sequence(call, exact, lambda position: position * step + start)


@operator(
    "aclnnArange",
    samples=[sample(0, 5), sample(1, 2.1, 0.25), sample(9, -2, -3, out=tensor(4))],
    strided_output=True,
)
def arange(call: Call, start: Number, end: Number, step: Number = Number(1)) -> Kernel:
    """Return values from ``start`` up to, but without, ``end``. ``out=`` chooses the dtype."""
    whole = all(bound.dtype not in FLOATS for bound in (start, end, step))
    return _stepped(call, (start, end, step), I64 if whole else F32, closed=False)


@operator(
    "aclnnRange",
    samples=[sample(0, 5), sample(1, 2.1, 0.25), sample(9, -3, -3, out=tensor(5))],
    strided_output=True,
)
def range_(call: Call, start: Number, end: Number, step: Number = Number(1)) -> Kernel:
    """Return values from ``start`` up to and including ``end``. ``out=`` chooses the dtype."""
    return _stepped(call, (start, end, step), F32, closed=True)


@operator(
    "aclnnLinspace",
    samples=[sample(-1, 2.5, 6), sample(9, 0, 5, out=tensor(5)), sample(3, 4, 1)],
    strided_output=True,
)
def linspace(call: Call, start: Number, end: Number, steps: int) -> Kernel:
    """Return ``steps`` evenly spaced values, both ends included. ``out=`` chooses the dtype."""
    for bound in (start, end):
        call.that(bound.dtype not in COMPLEXES, f"{bound.name} must be real, got {bound}")
    if steps < 0:
        raise ParameterError(f"steps must not be negative, got {steps}")
    dtype = _chosen_dtype(call, F32)
    call.supported("out", dtype, REALS - {I16, I64}, on_910b={I16, I64})
    call.output((steps,), dtype, fit="size")
    if steps == 1:
        return lambda: start.to(dtype)
    compute = F32 if dtype == I64 else dtype
    first, last = start.to(compute).item(), end.to(compute).item()
    step = (last - first) / (steps - 1)

    def formula(position: Array) -> Values:
        values = position * step + first
        if position[-1] == steps - 1:
            values[-1] = last
        return values.astype(F32) if dtype == I64 else values

    return _sequence(call, F64, formula)

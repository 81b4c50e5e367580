"""The linear algebra extension, without what needs eigenvalues, singular values or Cholesky."""

from __future__ import annotations

import math
import operator
from typing import Any, NamedTuple

from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.coercion import dtype_of, unified
from ascend_aclnn._core.creation import asarray, ones, zeros
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._dtypes import real_part, working
from ascend_aclnn._errors import ParameterError, UnavailableError
from ascend_aclnn.array_api import _elementwise, _statistics
from ascend_aclnn.array_api._arguments import Axes, inexact
from ascend_aclnn.array_api._creation import diagonal_of, eye
from ascend_aclnn.array_api._linear_algebra import matmul, matrix_transpose, tensordot, vecdot
from ascend_aclnn.array_api._manipulation import broadcast_arrays, moveaxis

__all__ = ["cross", "det", "diagonal", "inv", "matmul", "matrix_norm", "matrix_power"]
__all__ += ["matrix_transpose", "outer", "qr", "slogdet", "solve", "tensordot", "trace", "vecdot"]
__all__ += ["vector_norm"]

_QR_MODES = {"reduced": 0, "complete": 1}


class _QR(NamedTuple):
    Q: Tensor
    R: Tensor


class _Slogdet(NamedTuple):
    sign: Tensor
    logabsdet: Tensor


def _square(x: Tensor) -> Tensor:
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise ParameterError(f"the array must hold square matrices, got shape {x.shape}")
    return x


def cross(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    """Return the cross products of the vectors of size 3 along ``axis``."""
    x, y = (moveaxis(t, axis, -1) for t in unified(x1, x2))
    if x.shape[-1] != 3 or y.shape[-1] != 3:
        raise ParameterError(f"the vectors must have size 3, got {x.shape[-1]} and {y.shape[-1]}")
    return moveaxis(apply("LinalgCross", *broadcast_arrays(x, y), -1), -1, axis)


def outer(x1: Tensor, x2: Tensor, /) -> Tensor:
    """Return the outer product of two vectors."""
    x, y = unified(x1, x2)
    if x.ndim != 1 or y.ndim != 1:
        raise ParameterError(f"both arrays must be 1-d, got shapes {x.shape} and {y.shape}")
    return x[:, None] * y


def diagonal(x: Tensor, /, *, offset: int = 0) -> Tensor:
    """Return a view of one diagonal of each matrix."""
    return diagonal_of(asarray(x), offset)


def trace(x: Tensor, /, *, offset: int = 0, dtype: Any = None) -> Tensor:
    """Return the sum of one diagonal of each matrix."""
    return _statistics.sum(diagonal(x, offset=offset), axis=-1, dtype=dtype)


def slogdet(x: Tensor, /) -> _Slogdet:
    """Return the sign of each determinant, and the logarithm of its absolute value."""
    x = _square(inexact(x))
    if x.size:
        sign, size = apply("Slogdet", x)
    else:
        sign, size = (make(x.shape[:-2], x.dtype, x.device) for make in (ones, zeros))
    return _Slogdet(sign, _elementwise.real(size))


def det(x: Tensor, /) -> Tensor:
    """Return the determinant of each matrix."""
    sign, size = slogdet(x)
    return sign * apply("Exp", size)


def inv(x: Tensor, /) -> Tensor:
    """Return the inverse of each matrix."""
    return apply("Inverse", _square(inexact(x)))


def qr(x: Tensor, /, *, mode: str = "reduced") -> _QR:
    """Return the factors ``Q`` and ``R`` of each matrix."""
    if mode not in _QR_MODES:
        raise ParameterError(f'mode must be "reduced" or "complete", got {mode!r}')
    return _QR(*apply("LinalgQr", inexact(x), _QR_MODES[mode]))


def solve(x1: Tensor, x2: Tensor, /) -> Tensor:
    """Solve ``x1 @ result = x2`` through QR. A singular matrix is not detected."""
    a, b = unified(x1, x2, inexact=True)
    q, r = qr(_square(a))
    projected = _elementwise.conj(q).mT @ (b[:, None] if b.ndim == 1 else b)
    solution, _ = apply("TriangularSolve", projected, r)
    return solution[..., 0] if b.ndim == 1 else solution


def matrix_power(x: Tensor, n: int, /) -> Tensor:
    """Raise each matrix to an integer power."""
    x, n = _square(asarray(x)), operator.index(n)
    if not n:
        return eye(x.shape[-1], dtype=x.dtype, device=x.device).broadcast_to(x.shape).copy()
    result = base = inv(x) if n < 0 else x.copy()
    for bit in f"{abs(n):b}"[1:]:
        result = result @ result @ base if bit == "1" else result @ result
    return result


def vector_norm(
    x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False, ord: float = 2
) -> Tensor:
    """Return the norms of the vectors over ``axis``."""
    x = inexact(x)  # The operator LinalgVectorNorm would compute float64 in float32.
    sizes = abs(x).astype(working(real_part(dtype_of(x))), copy=False)
    if math.isinf(ord):
        name, empty = ("Amax", 0) if ord > 0 else ("Amin", None)
        norm = _statistics.reduce(name, sizes, axis, keepdims, empty)
    elif ord == 0:
        norm = _statistics.sum(sizes != 0, axis=axis, keepdims=keepdims)
    else:
        norm = _statistics.sum(sizes**ord, axis=axis, keepdims=keepdims) ** (1 / ord)
    return norm.astype(real_part(dtype_of(x)), copy=False)


def matrix_norm(x: Tensor, /, *, keepdims: bool = False, ord: float | str = "fro") -> Tensor:
    """Return the norm of each matrix: ``"fro"``, or of order 1, infinity or their negatives."""
    if ord in (2, -2, "nuc"):
        raise UnavailableError(f"ord={ord!r} needs singular values, which CANN 8 does not compute")
    if ord == "fro":
        return vector_norm(x, axis=(-2, -1), keepdims=keepdims)
    if isinstance(ord, str) or abs(ord) not in (1, math.inf):
        raise ParameterError(f'ord must be "fro", 1, -1, inf or -inf; got {ord!r}')
    sums = vector_norm(x, axis=-2 if abs(ord) == 1 else -1, keepdims=True, ord=1)
    return vector_norm(sums, axis=(-2, -1), keepdims=keepdims, ord=ord * math.inf)

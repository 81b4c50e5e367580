"""Indexing functions."""

from __future__ import annotations

from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.coercion import moved
from ascend_aclnn._core.creation import asarray
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._core.views import broadcast_shapes
from ascend_aclnn._errors import ParameterError
from ascend_aclnn._opdefs.operands import resized
from ascend_aclnn.array_api._arguments import along, integers, one_axis, optional_axis

__all__ = ["take", "take_along_axis"]


def take(x: Tensor, indices: Tensor, /, *, axis: int | None = None) -> Tensor:
    """Return the slices along ``axis`` that ``indices`` names."""
    x = asarray(x)
    return x[along(optional_axis(axis, x), integers("indices", indices, x))]


def take_along_axis(x: Tensor, indices: Tensor, /, *, axis: int = -1) -> Tensor:
    """Return ``x`` at ``indices`` along ``axis``, and at each index's own place otherwise."""
    x = asarray(x)
    indices, axis = integers("indices", indices, x), one_axis(axis, x.ndim)
    if indices.ndim != x.ndim:
        raise ParameterError(f"indices {indices.shape} must have the rank of x {x.shape}")
    others = broadcast_shapes(resized(x.shape, axis, 1), resized(indices.shape, axis, 1))
    x, indices = (t.broadcast_to(resized(others, axis, t.shape[axis])) for t in (x, indices))
    return moved(lambda plane: apply("Gather", plane, axis, indices), x)

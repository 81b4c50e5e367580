"""``tensor[index]``, for reading and for assignment."""

from __future__ import annotations

from typing import Any

from ascend_aclnn._core import views
from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.creation import asarray
from ascend_aclnn._core.overlap import same_elements
from ascend_aclnn._core.tensor import Tensor


def get(tensor: Tensor, index: Any) -> Tensor:
    view, flipped = _basic(tensor, index)
    return apply("Flip", view, flipped) if flipped else view


def assign(tensor: Tensor, index: Any, value: Any) -> None:
    view, flipped = _basic(tensor, index)
    if not isinstance(value, Tensor):
        value = asarray(value, tensor.dtype, tensor.device)
    while value.ndim > view.ndim and value.shape[0] == 1:
        value = value[0]
    if flipped:
        value = apply("Flip", value.broadcast_to(view.shape), flipped)
    if not same_elements(view, value) or view.dtype != value.dtype:  # As after ``x[0] += 1``.
        apply("InplaceCopy", view, value)


def _basic(tensor: Tensor, index: Any) -> tuple[Tensor, tuple[int, ...]]:
    items = index if isinstance(index, tuple) else (index,)
    if not all(map(views.is_basic, items)):
        raise IndexError("an index is made of integers, slices, None and ...")
    shape, strides, shift, flipped = views.select(tensor._layout, items)
    return tensor._viewed(shape, strides, shift), flipped

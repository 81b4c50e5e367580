"""``tensor[index]``, for reading and for assignment, by NumPy's rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ascend_aclnn._core import views
from ascend_aclnn._core.arithmetic import apply
from ascend_aclnn._core.coercion import dtype_of, moved, planes
from ascend_aclnn._core.creation import asarray, empty, holds_tensors
from ascend_aclnn._core.overlap import same_elements
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._dtypes import I64, INDICES, WIDE_UNSIGNED, Array
from ascend_aclnn._errors import ParameterError
from ascend_aclnn._opdefs.operands import Shape


class _Key(NamedTuple):
    """An index, split into what a view can do and the arrays that select from that view."""

    view: Tensor
    #: The axes of the view that a negative step reverses.
    flipped: tuple[int, ...]
    #: Each mask or integer array, by the first axis of the view that it covers.
    arrays: dict[int, Tensor | Array]
    #: The arrays' axes lead the result, because something stands between them in the index.
    apart: bool = False


class _Points(NamedTuple):
    """The arguments of Index and IndexPutImpl, and the shape of what they select."""

    view: Tensor
    indices: list[Tensor]
    shape: Shape
    #: The same, but 0-d indices count as vectors of one.
    padded: Shape


def get(tensor: Tensor, index: Any) -> Tensor:
    key = _parse(tensor, index)
    view = flip(key.view, key.flipped) if key.flipped else key.view
    if not key.arrays:
        return view
    points = _points(view, key)
    if 0 in points.shape:  # The operator would read an empty index as ":".
        return empty(points.shape, tensor.dtype, tensor.device)
    return moved(lambda x: apply("Index", x, points.indices), points.view).reshape(points.shape)


def assign(tensor: Tensor, index: Any, value: Any) -> None:
    key = _parse(tensor, index)
    if not isinstance(value, Tensor):
        value = asarray(value, tensor.dtype, tensor.device)
    view = key.view
    if key.arrays:
        target = flip(view, key.flipped) if key.flipped else view
        _put(target, key, value.astype(tensor.dtype, copy=False))
        value = target
    while value.ndim > view.ndim and value.shape[0] == 1:
        value = value[0]
    if key.flipped:
        value = flip(value.broadcast_to(view.shape), key.flipped)
    if not same_elements(view, value) or view.dtype != value.dtype:  # As after ``x[0] += 1``.
        apply("InplaceCopy", view, value)


def flip(x: Tensor, axes: Sequence[int]) -> Tensor:
    if dtype_of(x) in WIDE_UNSIGNED:
        return moved(lambda signed: flip(signed, axes), x)
    return apply("Flip", x, axes)


def nonzero(x: Tensor) -> list[Tensor]:
    """Return the positions of the non-zero elements along each axis. Waits for their number."""
    if not x.size:
        return [empty(0, I64, x.device) for _ in x.shape]
    return list(apply("NonzeroV2", x))


def _put(view: Tensor, key: _Key, value: Tensor) -> None:
    (axis, first), *others = key.arrays.items()
    is_mask = first.dtype == bool and first.size
    if is_mask and not others and value.size == 1:  # No need to wait for the mask's count.
        trailing = (1,) * (view.ndim - axis - first.ndim)
        mask = first if isinstance(first, Tensor) else asarray(first, device=view.device)
        view[...] = apply("SWhere", mask.reshape(first.shape + trailing), value.reshape(()), view)
        return
    points = _points(view, key)
    while value.ndim > len(points.shape) and value.shape[0] == 1:
        value = value[0]
    try:
        value = value.broadcast_to(points.shape).reshape(points.padded)
    except ParameterError:
        raise ParameterError(
            f"cannot assign a value of shape {value.shape} to a selection of shape {points.shape}"
        ) from None
    if value.size:
        for target, source in zip(planes(points.view), planes(value), strict=True):
            apply("IndexPutImpl", target, points.indices, source)


def _parse(tensor: Tensor, index: Any) -> _Key:
    items = index if isinstance(index, tuple) else (index,)
    if all(map(views.is_basic, items)):
        return _Key(*_basic(tensor, items), {})
    items = tuple(item if views.is_basic(item) else _as_array(tensor, item) for item in items)
    spare = tensor.ndim - sum(map(_width, items))
    basic: list[Any] = []
    arrays: dict[int, Tensor | Array] = {}
    axis = 0
    for item in items:
        if views.is_basic(item):
            basic.append(item)
            axis += spare if item is ... else item is None or isinstance(item, slice)
        else:
            # A 0-d mask selects along a new axis.
            basic += [slice(None)] * _width(item) or [None]
            arrays[axis] = item if _width(item) else item.reshape(1)
            axis += _width(item) or 1
    view, flipped = _basic(tensor, basic)
    for axis, array in arrays.items():
        _check(array, view.shape[axis:])
    # Beside an array, an integer counts as one too.
    picking = [
        i for i, item in enumerate(items) if not isinstance(item, (slice, type(None), type(...)))
    ]
    return _Key(view, flipped, arrays, apart=picking[-1] - picking[0] >= len(picking))


def _basic(tensor: Tensor, items: Sequence[Any]) -> tuple[Tensor, tuple[int, ...]]:
    shape, strides, shift, flipped = views.select(tensor._layout, items)
    return tensor._viewed(shape, strides, shift), flipped


def _as_array(tensor: Tensor, item: Any) -> Tensor | Array:
    """Return a mask or an array of integers, which stays on the host if it came from there."""
    array: Tensor | Array
    if isinstance(item, Tensor):
        if item.device != tensor.device:
            raise ParameterError(
                f"an index must be on the tensor's device {tensor.device!r}, got {item.device!r}"
            )
        array = item
    elif holds_tensors(item):
        array = asarray(item, device=tensor.device)
    else:
        array = np.asarray(item)
        array = array.astype(I64) if isinstance(item, Sequence) and not array.size else array
    if array.dtype.kind not in "biu":
        raise IndexError(
            "an index is made of integers, slices, None, ..., masks and integer arrays; "
            f"got {type(item).__name__} of {array.dtype}"
        )
    return array


def _width(item: Any) -> int:
    """Return the number of axes that an item uses up, counting none for ``...``."""
    if item is None or item is ...:
        return 0
    return item.ndim if not views.is_basic(item) and item.dtype == bool else 1


def _check(array: Tensor | Array, sizes: Shape) -> None:
    """Check what can be checked without reading from the device."""
    if array.dtype == bool:
        if any(own not in (size, 0) for own, size in zip(array.shape, sizes, strict=False)):
            raise IndexError(
                f"a mask of shape {array.shape} cannot index axes of sizes {sizes[: array.ndim]}"
            )
    elif isinstance(array, np.ndarray) and array.size:
        for position in (int(array.min()), int(array.max())):
            if not -sizes[0] <= position < sizes[0]:
                raise IndexError(f"index {position} is out of range for an axis of size {sizes[0]}")
    elif array.size and not sizes[0]:
        raise IndexError("every index is out of range for an axis of size 0")


def _positions(array: Tensor | Array, view: Tensor) -> list[Tensor]:
    """Return an integer tensor for each axis that the array covers."""
    if isinstance(array, np.ndarray):
        found = array.nonzero() if array.dtype == bool else [array]
        return [asarray(positions, I64, view.device) for positions in found]
    if array.dtype == bool:
        return nonzero(array)
    return [array if dtype_of(array) in INDICES else array.astype(I64)]


def _points(view: Tensor, key: _Key) -> _Points:
    by_axis = {
        axis: positions
        for first, array in key.arrays.items()
        for axis, positions in enumerate(_positions(array, view), first)
    }
    try:
        common = views.broadcast_shapes(*(positions.shape for positions in by_axis.values()))
    except ParameterError as error:
        raise IndexError(f"the index arrays do not fit together: {error}") from None
    others = [axis for axis in range(view.ndim) if axis not in by_axis]
    start = 0 if key.apart else min(by_axis)
    view = view.permute([*others[:start], *by_axis, *others[start:]])
    before, after = view.shape[:start], view.shape[start + len(by_axis) :]
    colons = [empty(0, I64, view.device)] * start
    indices = colons + [index if index.ndim else index[None] for index in by_axis.values()]
    return _Points(view, indices, before + common + after, before + (common or (1,)) + after)

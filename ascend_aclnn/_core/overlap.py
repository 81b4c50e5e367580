"""Whether tensors share elements."""

from __future__ import annotations

from types import SimpleNamespace

import numpy as np

from ascend_aclnn._backend import Layout, View, array_interface
from ascend_aclnn._dtypes import Array

_MAX_WORK = 10_000


def same_elements(a: View, b: View) -> bool:
    """Tell whether both tensors are the very same elements in the same order."""
    first, second = a._layout, b._layout
    return (
        (first.shape, first.itemsize) == (second.shape, second.itemsize)
        and first.backend.address(a) == second.backend.address(b)
        and all(
            size == 1 or left == right
            for size, left, right in zip(first.shape, first.strides, second.strides, strict=True)
        )
    )


def may_share(a: View, b: View) -> bool:
    """Tell whether the tensors have an element in common; true if that is too hard to decide."""
    if a._buffer is not b._buffer and not (a._layout.foreign or b._layout.foreign):
        return False
    try:
        return bool(np.shares_memory(ghost(a), ghost(b), _MAX_WORK))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


def repeats_elements(layout: Layout) -> bool:
    """Tell whether two indices may name one element, as in a broadcast view."""
    reach = 1
    for stride, size in sorted(zip(layout.strides, layout.shape, strict=True)):
        if size > 1 and stride < reach:
            return layout.size > 0
        reach += stride * (size - 1)
    return False


def ghost(view: View, typestr: str | None = None) -> Array:
    """Return an array with the tensor's addresses, which keeps it alive and must not be read."""
    layout = view._layout
    address = layout.backend.address(view)
    interface = array_interface(address, layout.shape, typestr or f"V{layout.itemsize}")
    interface["strides"] = tuple(stride * layout.itemsize for stride in layout.strides)
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=view))

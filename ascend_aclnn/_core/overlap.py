"""Whether tensors share elements, and which outputs that makes unsafe."""

from __future__ import annotations

from types import SimpleNamespace

import numpy as np

from ascend_aclnn._backend import Layout, Tensors, View, array_interface, members
from ascend_aclnn._dtypes import Array
from ascend_aclnn._errors import ParameterError
from ascend_aclnn._headers.signature import Signature
from ascend_aclnn._opdefs.declare import Declaration

_MAX_WORK = 10_000


def unsafe_outputs(
    signature: Signature, declared: Declaration | None, tensors: Tensors
) -> list[tuple[int, int, str]]:
    """Return the position, list index and trouble of each output that CANN cannot just write."""
    placed = [(i, n, t) for i, value in tensors.items() for n, t in enumerate(members(value))]
    foreign = any(tensor._layout.foreign for _, _, tensor in placed)
    # Lists may be long, and only tensors of one buffer can meet, unless memory is borrowed.
    neighbours: dict[object, list[tuple[int, int, View]]] = {}
    for entry in placed:
        neighbours.setdefault(foreign or entry[2]._buffer, []).append(entry)
    unsafe = []
    for position, index, out in placed:
        if position not in signature.written:
            continue
        name, trouble = signature.keywords[position], None
        if not out._layout.dense and repeats_elements(out._layout):
            raise ParameterError(f"{name} is written, so it must not be a broadcast view")
        if not out._layout.dense and not (declared and declared.strided_output):
            trouble = f"{name} is strided, which this operator ignores"
        for other, other_index, tensor in neighbours[foreign or out._buffer]:
            if (other, other_index) == (position, index) or not may_share(out, tensor):
                continue
            overlap = f"{name} shares elements with {signature.keywords[other]}"
            if other in signature.written:
                raise ParameterError(f"{overlap}, and both are written")
            in_step = declared and declared.aliasing and index == other_index
            if not (in_step and same_elements(out, tensor)):
                trouble = overlap
        if trouble is not None:
            unsafe.append((position, index, trouble))
    return unsafe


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

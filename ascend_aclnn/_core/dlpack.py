"""Sharing memory with other libraries: DLPack in both directions, and bare pointers.

NumPy's C code makes and consumes the capsules, so that no deleter is Python code. We only rewrite
the device and the dtype, which NumPy would refuse.
"""

from __future__ import annotations

import ctypes
import operator
import sys
from typing import Any

import numpy as np

from ascend_aclnn._backend import Backend, dense_strides, layout_of, span_of
from ascend_aclnn._core import selection
from ascend_aclnn._core.creation import asarray
from ascend_aclnn._core.device import Device, backend_of, device_of
from ascend_aclnn._core.overlap import ghost
from ascend_aclnn._core.state import refuse_in_capture, state
from ascend_aclnn._core.stream import Stream
from ascend_aclnn._core.tensor import Tensor
from ascend_aclnn._core.views import as_shape
from ascend_aclnn._dtypes import BF16, ITEMSIZES, dtype_name, numpy_dtype
from ascend_aclnn._errors import ArgumentTypeError, ParameterError
from ascend_aclnn._opdefs.operands import FORMATS

_CPU, _NPU = 1, 12  # torch_npu uses kDLExtDev.
_UNSIGNED, _BFLOAT = 1, 4
_VERSIONED_HEADER_BYTES = 32
_STORAGE_ALIGNMENT = 32


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
    )


class _Producer:
    """Hands a capsule to NumPy, which before 2.0 looks for the method on the class."""

    def __init__(self, capsule: Any) -> None:
        self._capsule = capsule

    def __dlpack__(self, **_: Any) -> Any:
        return self._capsule


def _header(capsule: Any) -> _DLTensor:
    api, capsule_type = ctypes.pythonapi, ctypes.py_object
    name = ctypes.PYFUNCTYPE(ctypes.c_char_p, capsule_type)(("PyCapsule_GetName", api))(capsule)
    if name not in (b"dltensor", b"dltensor_versioned"):
        raise ParameterError(f"the capsule is not an unused DLPack tensor: its name is {name!r}")
    pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, capsule_type, ctypes.c_char_p)
    address = pointer(("PyCapsule_GetPointer", api))(capsule, name)
    return _DLTensor.from_address(address + _VERSIONED_HEADER_BYTES * name.endswith(b"versioned"))


def device_code(backend: Backend) -> tuple[int, int]:
    return (_CPU if backend.kind == "cpu" else _NPU), backend.index


def export(
    tensor: Tensor,
    max_version: tuple[int, int] | None,
    device: tuple[int, int] | None,
    copy: bool | None,
) -> Any:
    refuse_in_capture("export a tensor")
    if device is not None and tuple(device) != device_code(tensor._layout.backend):
        if tuple(device) != (_CPU, 0) or copy is False:
            raise BufferError(f"cannot export a tensor on {tensor.device} to the device {device}")
        tensor = tensor.to("cpu")
    elif copy:
        tensor = tensor.copy()
    layout = tensor._layout
    layout.backend.lend(tensor)  # This waits, as torch_npu negotiates no stream.
    array = ghost(tensor, "u2" if layout.dtype == BF16 else tensor.dtype.str)
    versioned = max_version is not None and np.lib.NumpyVersion(np.__version__) >= "2.1.0"
    capsule = array.__dlpack__(max_version=max_version) if versioned else array.__dlpack__()
    header = _header(capsule)
    header.device_type, header.device_id = device_code(layout.backend)
    if layout.dtype == BF16:
        header.code = _BFLOAT
    return capsule


def from_dlpack(
    obj: Any, /, *, device: str | Device | None = None, copy: bool | None = None
) -> Tensor:
    """Share the memory of another library's array, or of a DLPack capsule.

    Host memory gives a tensor on the fallback, and torch_npu's memory one on its NPU. It is copied
    if ``copy`` is true, ``device`` is another one, or it is read-only or has negative strides.
    """
    tensor, shared = (obj, True) if isinstance(obj, Tensor) else _import(obj, device)
    moved = tensor if device is None else tensor.to(device)
    if copy is False and not (shared and moved is tensor):
        raise BufferError("the memory cannot be shared, and copy is False")
    return moved.copy() if copy and shared and moved is tensor else moved


def _import(obj: Any, device: str | Device | None) -> tuple[Tensor, bool]:
    capsule, stream = _capsule_and_stream(obj)
    if capsule is None:
        return asarray(obj, device=device or device_of(_host_backend(None))), False
    header = _header(capsule)
    kind, index, code = header.device_type, header.device_id, header.code
    if kind not in (_CPU, _NPU):
        raise BufferError(f"DLPack device type {kind} is neither the CPU (1) nor an NPU (12)")
    backend = selection.npu_backend(index) if kind == _NPU else _host_backend(device)
    header.device_type, header.device_id = _CPU, 0
    header.code = _UNSIGNED if code == _BFLOAT else code
    try:
        array = np.from_dlpack(_Producer(capsule))
    finally:
        header.device_type, header.device_id, header.code = kind, index, code
    dtype = BF16 if code == _BFLOAT else dtype_name(array.dtype)
    strides = tuple(stride // array.itemsize for stride in array.strides)
    if kind == _CPU and (min(strides, default=0) < 0 or not array.flags.aligned):
        return asarray(array.view(numpy_dtype(dtype)), device=device_of(backend)), False
    # Keep only its capsule: a traceback that printed an array of device memory would crash.
    place, owner = (array.ctypes.data, array.shape, dtype, array.strides), array.base
    del array
    return from_pointer(*place, device_of(backend), owner=owner, stream=stream), True


def _host_backend(device: str | Device | None) -> Backend:
    chosen = [*state.backends[-1:], *([] if device is None else [backend_of(device)])]
    return next((b for b in reversed(chosen) if b.kind == "cpu"), None) or selection.host_backend()


def _capsule_and_stream(obj: Any) -> tuple[Any, Any]:
    """Return the capsule, or ``None`` for what must be copied, and the producer's stream."""
    if type(obj).__name__ == "PyCapsule":
        return obj, None
    if isinstance(obj, np.ndarray):
        shareable = obj.flags.writeable and obj.dtype.isnative and obj.dtype.kind != "V"
        whole_steps = not any(stride % obj.itemsize for stride in obj.strides)
        return (obj.__dlpack__() if shareable and whole_steps else None), None
    torch_npu, torch = sys.modules.get("torch_npu"), sys.modules.get("torch")
    if torch_npu and torch and getattr(getattr(obj, "device", None), "type", None) == "npu":
        if int(torch_npu.get_npu_format(obj)) not in FORMATS.values():
            raise ParameterError(
                "the tensor has a private format such as FRACTAL_NZ, whose memory is not in "
                "row-major order. Convert it with torch_npu.npu_format_cast(tensor, 2)"
            )
        # torch_npu patches to_dlpack; Tensor.__dlpack__ may not know the device.
        return torch.utils.dlpack.to_dlpack(obj), torch.npu.current_stream(obj.device)
    if not hasattr(obj, "__dlpack__"):
        raise ArgumentTypeError(f"a {type(obj).__name__} does not support DLPack; use asarray")
    return obj.__dlpack__(), None


def from_pointer(
    address: int,
    shape: Any,
    dtype: Any,
    strides: Any = None,
    device: str | Device | None = None,
    *,
    owner: object = None,
    stream: Any = None,
) -> Tensor:
    """Wrap another library's memory, given its first element's address and strides in bytes.

    ``owner`` is kept alive until our work on the memory has run. Our work waits for what ``stream``
    (as for ``Stream.wrap``) has queued; without one, this call waits for the whole device.
    """
    backend, shape, name = backend_of(device), as_shape(shape), dtype_name(dtype)
    address, size = operator.index(address), ITEMSIZES[name]
    steps = tuple(size * s for s in dense_strides(shape)) if strides is None else as_shape(strides)
    if len(steps) != len(shape) or any(step < 0 or step % size for step in steps):
        raise ParameterError(
            f"strides must be one multiple of {size} bytes per axis of {shape}, none negative; "
            f"got {steps}"
        )
    if 0 in shape:
        return asarray(np.empty(shape, numpy_dtype(name)), device=device_of(backend))
    # CANN wants the storage aligned, so the rest of the address becomes an offset.
    slack = address % _STORAGE_ALIGNMENT if backend.kind == "npu" else 0
    if not 0 < address < 2**64 or slack % size:
        raise ParameterError(f"{address:#x} is not the address of a {name} element")
    steps = tuple(step // size for step in steps)
    storage = slack // size + span_of(shape, steps)
    if storage * size >= 2**63:
        raise ParameterError(f"shape {shape} with these strides overflows 64-bit sizes")
    layout = layout_of(backend, shape, name, steps, storage, None, True)
    if stream is None:
        backend.synchronize()
    elif backend.kind == "npu":
        producer = stream if isinstance(stream, Stream) else Stream.wrap(stream, device_of(backend))
        if producer._backend is not backend:
            raise ParameterError(
                f"the stream is on {producer.device}, and the memory on {device_of(backend)}"
            )
        backend.current_stream().wait_stream(producer._queue)
    buffer = backend.borrow(address - slack, storage * size, owner)
    return backend.view(Tensor, layout, buffer, slack // size)

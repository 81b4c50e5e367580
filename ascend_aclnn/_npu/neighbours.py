"""Other libraries that use CANN in this process. None of them is ever imported here."""

from __future__ import annotations

import sys

_MODULES = ("torch_npu", "acl", "mindspore")


def any_loaded() -> bool:
    return any(name in sys.modules for name in _MODULES)


def torch_npu_has_started() -> bool:
    npu = getattr(sys.modules.get("torch"), "npu", None)
    return "torch_npu" in sys.modules and npu is not None and bool(npu.is_initialized())


def drain_torch_npu(index: int) -> None:
    """Make torch_npu submit the launches that it holds on the host, by asking for its stream."""
    int(sys.modules["torch"].npu.current_stream(index).npu_stream)

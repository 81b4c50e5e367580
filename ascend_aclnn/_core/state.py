"""What is current on this thread."""

from __future__ import annotations

import threading
from typing import Any

from ascend_aclnn._backend import Backend
from ascend_aclnn._core.selection import default_backend
from ascend_aclnn._errors import DeviceError

_STREAM_CAPTURED = 107027


class _State(threading.local):
    def __init__(self) -> None:
        #: The devices of the enclosing ``with`` blocks, innermost last.
        self.backends: list[Backend] = []
        #: The streams that the enclosing ``with stream`` blocks replaced.
        self.replaced_streams: list[Any] = []
        #: The graph that is being captured.
        self.graph: Any = None


state = _State()


def current_backend() -> Backend:
    return state.backends[-1] if state.backends else default_backend()[0]


def refuse_in_capture(action: str) -> None:
    if state.graph is not None:
        raise DeviceError(
            f"cannot {action} inside capture(), where calls are recorded and nothing runs. "
            "Do it after graph.replay()",
            _STREAM_CAPTURED,
        )

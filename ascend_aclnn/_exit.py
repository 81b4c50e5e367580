"""One exit hook, registered on import so that the user's own hooks run first and keep the NPU."""

from __future__ import annotations

import atexit
from collections.abc import Callable

hooks: list[Callable[[], None]] = []


@atexit.register
def _run_hooks() -> None:
    for hook in hooks:
        hook()

"""The default ``seed`` and ``offset`` of random operators."""

from __future__ import annotations

import operator
import os
import threading

from ascend_aclnn._errors import ParameterError


class Generator:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.seed = int.from_bytes(os.urandom(7), "little")
        self.offset = 0

    def advance(self, count: int) -> None:
        """Move past ``count`` values, to a multiple of 4 as CANN requires."""
        self.offset += count - count % 4 + 4


generator = Generator()
os.register_at_fork(after_in_child=lambda: setattr(generator, "lock", threading.Lock()))


def manual_seed(seed: int) -> None:
    """Set the default ``seed`` of random operators, and start their ``offset`` again from 0."""
    if not 0 <= operator.index(seed) < 2**63:
        raise ParameterError(f"seed must be 0 to 2**63 - 1, got {seed}")
    with generator.lock:
        generator.seed, generator.offset = int(seed), 0

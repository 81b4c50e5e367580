"""The process's one CANN runtime: starting it, its errors, fork and exit."""

from __future__ import annotations

import os
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ascend_aclnn import _exit
from ascend_aclnn._errors import AclnnError, DeviceError, OutOfMemoryError, UnavailableError
from ascend_aclnn._ffi import diagnosis
from ascend_aclnn._ffi.library import Functions, ffi, load, text_of
from ascend_aclnn._ffi.locate import RUNTIMES, Install

OUT_OF_MEMORY = (207001, 207018)
_ALREADY_INITIALISED = 100002
_OTHER_USERS = ("torch_npu", "acl", "mindspore")
_FAMILIES = {
    r"Ascend910B\d": "Ascend910B",
    r"Ascend910_93": "Ascend910_93",
    r"Ascend910(Pro|Premium)?[AB]$": "Ascend910",  # A bare "Ascend910B" is the first generation.
    r"Ascend310P": "Ascend310P",
    r"Ascend310B": "Ascend310B",
    r"Ascend950": "Ascend950",
}


def family_of(chip: str) -> str:
    """Return the family of a chip name; an unknown chip is its own."""
    return next((family for start, family in _FAMILIES.items() if re.match(start, chip)), chip)


class Runtime:
    """The loaded libraries. Construction raises ``UnavailableError`` if they do not load."""

    def __init__(self, install: Install) -> None:
        self.install = install
        path = next(filter(os.path.lexists, (install.lib / name for name in RUNTIMES)))
        try:
            self.acl = Functions(load(path, True), load(install.lib / "libnnopbase.so", True))
        except OSError as error:
            raise UnavailableError(diagnosis.load_failure(install, str(error))) from None
        self.device_count = 0
        self.chip = ""
        #: Why the runtime may no longer be called, once that is so.
        self.closed: str | None = None
        #: What each opened device does at exit.
        self.on_exit: list[Callable[[], None]] = []
        self._owner: bool | None = None

    def start(self) -> None:
        """Initialise and count the devices. After a failure it can be tried again."""
        self.check_open()
        if self._owner is None:
            status = self.acl.aclInit(ffi.NULL)
            text = self.error_text() if status else ""
            if status not in (0, _ALREADY_INITIALISED):
                raise UnavailableError(diagnosis.start_failure("aclInit", status, text), status)
            self._owner = status == 0
            os.register_at_fork(after_in_child=self._forked)
            _exit.hooks.append(self._exit)
        count = ffi.new("uint32_t *")
        status = self.acl.aclrtGetDeviceCount(count)
        if status or not count[0]:
            problem = diagnosis.start_failure("aclrtGetDeviceCount", status, self.error_text())
            raise UnavailableError(problem, status or None)
        self.chip = text_of(self.acl.aclrtGetSocName())
        if not self.chip:
            raise DeviceError(f"aclrtGetSocName did not name the chip. {self.error_text()}")
        self.device_count = count[0]

    def error_text(self) -> str:
        """Return and clear this thread's error text. Call it after every failure."""
        return text_of(self.acl.aclGetRecentErrMsg()).strip()

    def error(self, function: str, status: int) -> AclnnError:
        text = self.error_text()
        message = f"{function} returned {diagnosis.status_text(status)}"
        kind = OutOfMemoryError if status in OUT_OF_MEMORY else DeviceError
        return kind(f"{message}. CANN says: {text}" if text else message, status)

    def call(self, function: str, *args: Any) -> None:
        """Call a function that returns a status, and raise if it fails."""
        if status := getattr(self.acl, function)(*args):
            raise self.error(function, status)

    def fetch(self, function: str, ctype: str, *args: Any, last: bool = False) -> Any:
        """Like ``call``, and return what comes back through the first or ``last`` parameter."""
        cell = ffi.new(f"{ctype} *")
        self.call(function, *((*args, cell) if last else (cell, *args)))
        return cell[0]

    def check_open(self) -> None:
        if self.closed is not None:
            raise DeviceError(self.closed)

    def _forked(self) -> None:
        self.closed = (
            "the NPU cannot be used in a process forked after CANN had started. Use the 'spawn' "
            "start method, as in multiprocessing.get_context('spawn')"
        )

    def _exit(self) -> None:
        # Another user's exit hook may already have finalised, and a daemon thread may be inside
        # a call. Either way the safe thing is no call at all: the driver reclaims everything.
        alone = self._owner and not any(name in sys.modules for name in _OTHER_USERS)
        if self.closed is None and alone and threading.active_count() == 1:
            for release in self.on_exit:
                with suppress(AclnnError):
                    release()
            if self.acl.has("aclFinalizeReference"):
                self.acl.aclFinalizeReference(ffi.new("uint64_t *"))
            else:
                self.acl.aclFinalize()
        self.closed = self.closed or "the NPU cannot be used while the process is exiting"

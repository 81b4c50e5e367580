"""The stream-ordered memory pool, and the release of whatever queued work still needs."""

from __future__ import annotations

import gc
import threading
import weakref
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import TypeAlias

from ascend_aclnn._backend import Buffer
from ascend_aclnn._errors import OutOfMemoryError
from ascend_aclnn._ffi.library import ffi
from ascend_aclnn._headers.index import constants
from ascend_aclnn._npu.context import Context
from ascend_aclnn._npu.ordering import Ordering
from ascend_aclnn._npu.runtime import OUT_OF_MEMORY
from ascend_aclnn._npu.streams import ForeignStream, FreeList, NativeStream

#: What to do once some streams have finished.
Chore: TypeAlias = tuple[Collection[NativeStream], Callable[[], object]]


def block_size(nbytes: int) -> int:
    """Round up, with the 32-byte tail that kernels may touch.

    Steps of an eighth let growing tensors, such as a key-value cache, reuse blocks.
    """
    needed = nbytes + 32
    step = min(max(512, 1 << max(needed.bit_length() - 4, 0)), 2 << 20)
    return -(-needed // step) * step


class Pool:
    """One device's memory. Every method needs the device bound."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.ordering = Ordering()
        self.streams: list[NativeStream] = []
        #: Finalisers only append here; ``tidy`` does the work.
        self.chores: deque[Chore] = deque()
        #: Held during a graph capture, when waiting for the device is illegal.
        self.capture_lock = threading.RLock()
        self._blocks: dict[int, int] = {}
        self._watched: dict[weakref.ref[object], Chore] = {}

    def free_list(self, stream: NativeStream, nbytes: int) -> FreeList:
        size = block_size(nbytes)
        free = stream.free_lists.get(size)
        if free is None:
            free = FreeList()
            free.size, free.stream = size, stream
            free = stream.free_lists.setdefault(size, free)
        return free

    def take(self, stream: NativeStream, nbytes: int) -> Buffer:
        """Return memory that work on ``stream`` may use at once."""
        return self.take_block(stream, nbytes)[0]

    def take_block(self, stream: NativeStream, nbytes: int) -> tuple[Buffer, bool]:
        """Like ``take``, and tell whether queued work may still use the block."""
        free, buffer = self.free_list(stream, nbytes), object.__new__(Buffer)
        buffer.home, buffer.sole = free, stream
        if not free:
            self._collect_dropped()
        try:
            buffer.__del__ = partial(free.append, address := free.pop())
        except IndexError:
            self._allocate(buffer, free, nbytes)
            return buffer, False
        buffer.address = address
        return buffer, True

    def _allocate(self, buffer: Buffer, free: FreeList, nbytes: int) -> None:
        runtime, cell = self.context.runtime, ffi.new("uintptr_t *")
        policy = constants()["ACL_MEM_MALLOC_HUGE_FIRST"]
        for remedy in (self.tidy, self.empty, self._collect_garbage_and_empty):
            remedy()
            try:
                status = runtime.acl.aclrtMalloc(cell, free.size, policy)
            finally:  # Also after Ctrl-C, which Python raises just as the call returns.
                if cell[0]:
                    self._blocks[cell[0]], buffer.address = free.size, cell[0]
                    buffer.__del__ = partial(free.append, cell[0])
            if status == 0:
                return
            error = runtime.error("aclrtMalloc", status)
            if status not in OUT_OF_MEMORY:
                raise error
        used, cached = self.used_and_cached()
        raise OutOfMemoryError(
            f"npu:{self.context.index} is out of memory: requested {nbytes} bytes, used {used}, "
            f"cached {cached}. {error}",
            status,
        )

    def _collect_dropped(self) -> None:
        """Return the blocks that several streams used, once their own has waited for the rest."""
        dropped = self.ordering.dropped
        with self.context.lock:
            while dropped:
                _, home, users = dropped[0]
                if isinstance(home, FreeList):
                    if users.lent:
                        self.wait_for_device()
                    for stream in users.streams:
                        home.stream.wait_stream(stream)
                    home.append(dropped.popleft()[0])
                else:  # A foreign owner, which must live until our work on its memory has run.
                    self.chores.append((users.streams, partial(id, home)))
                    dropped.popleft()

    def when_gone(
        self, holder: object, streams: Collection[NativeStream], release: Callable[[], object]
    ) -> Callable[[], None]:
        """Make ``release`` a chore once ``holder`` is collected, or the result is called."""

        def retire(_: object = None) -> None:
            if chore := self._watched.pop(watch, None):
                self.chores.append(chore)

        watch = weakref.ref(holder, retire)
        self._watched[watch] = (streams, release)
        return retire

    def tidy(self) -> None:
        """Do the chores whose streams have finished."""
        if self.ordering.dropped:
            self._collect_dropped()
        with self.context.lock:
            for _ in range(len(self.chores)):
                if all(stream.query() for stream in self.chores[0][0]):
                    self.chores.popleft()[1]()
                else:
                    self.chores.rotate(-1)

    def wait_for_device(self) -> None:
        # Ours first, since those waits can be interrupted. A foreign stream may be gone by now.
        for stream in list(self.streams):
            if not isinstance(stream, ForeignStream):
                stream.wait()
        with self.capture_lock:
            if status := self.context.runtime.acl.aclrtSynchronizeDevice():
                raise self.context.fault("aclrtSynchronizeDevice", status)

    def empty(self) -> None:
        """Wait for the device, then give every idle block back to the driver."""
        self.wait_for_device()
        self.tidy()
        # aclrtFree does not wait, and other threads go on queueing work and dropping blocks. So
        # take the blocks out of reach first, and wait again.
        taken: list[tuple[FreeList, int]] = []
        try:
            for free in self._free_lists():
                taken.extend((free, address) for address in _drain(free))
            self.wait_for_device()
            while taken:
                free, address = taken.pop()
                size = self._blocks.pop(address)
                if status := self.context.runtime.acl.aclrtFree(address):
                    self._blocks[address] = size
                    free.append(address)
                    raise self.context.runtime.error("aclrtFree", status)
        finally:
            for free, address in taken:
                free.append(address)

    def _collect_garbage_and_empty(self) -> None:
        gc.collect()
        self.empty()

    def _free_lists(self) -> list[FreeList]:
        return [free for stream in list(self.streams) for free in stream.free_lists.copy().values()]

    def used_and_cached(self) -> tuple[int, int]:
        cached = sum(len(free) * free.size for free in self._free_lists())
        cached += sum(
            home.size for _, home, _ in self.ordering.dropped.copy() if isinstance(home, FreeList)
        )
        return sum(self._blocks.copy().values()) - cached, cached

    def release_all(self) -> None:
        """At exit: free everything, including what live objects hold."""
        self.chores.extend(self._watched.pop(watch) for watch in list(self._watched))
        while self.chores:
            self.chores.popleft()[1]()
        while self._blocks:
            self.context.runtime.call("aclrtFree", self._blocks.popitem()[0])


def _drain(free: FreeList) -> list[int]:
    addresses = []
    try:
        while True:
            addresses.append(free.pop())
    except IndexError:
        return addresses

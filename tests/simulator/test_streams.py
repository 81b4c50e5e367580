"""The rules about contexts, streams, events and graphs."""

import ctypes
import threading

import numpy as np
import pytest

from ascend_aclnn._sim.streams import DEPTH, PATIENCE
from tests.simulator.raw import SYNC, TIME_LINE, TO_HOST, on_thread

VALUES = [1.0, 2.0, 3.0, 4.0]
GLOBAL, THREAD_LOCAL, RELAXED = range(3)


def cell():
    return ctypes.pointer(ctypes.c_uint64())


def status_of(acl, function, handle):
    return acl.get(function, handle, last=True, ctype=ctypes.c_int)


def test_a_new_thread_has_no_context(acl, caught):
    assert on_thread(lambda: acl.aclrtGetCurrentContext(cell())) == 107002
    caught(on_thread(lambda: acl.aclrtMalloc(cell(), 8, 0)), "no context", 107002)
    caught(on_thread(lambda: acl.copy(0, 0)), "GetWorkspaceSize: this thread has no", 107002)
    assert on_thread(lambda: acl.aclrtSetCurrentContext(acl.context) or acl.malloc() % 64) == 0


def test_a_stream_belongs_to_its_context(acl, caught):
    stream, other = acl.stream(), acl.get("aclrtCreateContext", 0)
    caught(acl.aclrtSynchronizeStream(stream), "another context", 107003)
    caught(acl.aclrtDestroyStream(stream), "another context", 107003)
    caught(acl.aclrtSetCurrentContext(0), "NULL is not a Context")
    assert acl.aclrtDestroyContext(other) == 0
    caught(acl.aclrtMalloc(cell(), 8, 0), "context has been destroyed", 107002)


def test_error_text_is_per_thread_and_read_once(acl):
    assert acl.aclrtSetDevice(9) == acl.aclrtPeekAtLastError(0) == 107001
    assert on_thread(acl.aclGetRecentErrMsg) is None
    assert b"no device 9" in acl.aclGetRecentErrMsg()
    assert acl.aclGetRecentErrMsg() is None
    assert [acl.aclrtGetLastError(0), acl.aclrtGetLastError(0)] == [107001, 0]


def test_work_runs_only_when_its_own_stream_is_waited_for(acl, simulator, caught):
    stream, target = acl.stream(), acl.malloc(16)
    assert acl.copy(target, acl.upload(VALUES), stream) == 0
    assert acl.aclrtSynchronizeStream(0) == 0
    assert simulator.pending() == 1
    caught(acl.aclrtDestroyStream(stream), "still has aclnnInplaceCopy queued")
    assert acl.aclrtSynchronizeStream(stream) == 0
    assert acl.download(target) == VALUES
    assert acl.aclrtDestroyStream(stream) == 0
    caught(acl.aclrtSynchronizeStream(stream), "not a live Stream")
    caught(acl.aclrtDestroyStream(0), "NULL is not a Stream")


def test_polling_ends_and_the_two_statuses_are_opposite(acl):
    stream, event = acl.stream(), acl.event()
    assert status_of(acl, "aclrtStreamQuery", stream) == 0
    assert status_of(acl, "aclrtQueryEventStatus", event) == 1
    assert acl.aclrtRecordEvent(event, stream) == 0
    assert status_of(acl, "aclrtStreamQuery", stream) == 1
    polls = [status_of(acl, "aclrtQueryEventStatus", event) for _ in range(PATIENCE)]
    assert (polls[0], polls[-1]) == (0, 1)


def test_a_queue_does_not_grow_without_limit(acl, simulator):
    event = acl.event()
    assert not any(acl.aclrtRecordEvent(event, 0) for _ in range(DEPTH + 10))
    assert 0 < simulator.pending() <= DEPTH


def test_streams_that_share_memory_need_an_event(acl, caught):
    first, second, third, event = acl.stream(), acl.stream(), acl.stream(), acl.event()
    source, middle, target = acl.upload(VALUES), acl.malloc(16), acl.malloc(16)
    assert acl.aclrtRecordEvent(event, first) == 0  # Too early to help.
    assert acl.copy(middle, source, first) == 0
    assert acl.aclrtStreamWaitEvent(second, event) == 0
    caught(acl.copy(target, middle, second), "races with aclnnInplaceCopy")
    caught(acl.copy(source, target, second), "races with aclnnInplaceCopy")
    assert acl.copy(acl.malloc(16), source, second) == 0
    for before, after in ((first, second), (second, third)):
        assert acl.aclrtRecordEvent(event, before) == acl.aclrtStreamWaitEvent(after, event) == 0
    assert acl.aclrtDestroyEvent(event) == 0
    assert acl.copy(target, middle, third) == acl.aclrtSynchronizeStream(third) == 0
    assert acl.download(target) == VALUES


def test_events_need_their_flags_and_their_device(acl, caught):
    plain, start, end = acl.event(SYNC), acl.event(TIME_LINE), acl.event(TIME_LINE)
    assert not any(acl.aclrtRecordEvent(event, 0) for event in (plain, start, end))
    caught(acl.aclrtStreamWaitEvent(0, start), "without ACL_EVENT_SYNC")
    caught(acl.aclrtResetEvent(plain, 0), "cannot be reset")
    caught(acl.aclrtEventElapsedTime(cell(), start, end), "not been recorded and waited for")
    assert acl.aclrtSynchronizeEvent(end) == 0
    assert acl.get("aclrtEventElapsedTime", start, end, ctype=ctypes.c_float) > 0
    caught(acl.aclrtEventElapsedTime(cell(), plain, end), "without ACL_EVENT_TIME_LINE")
    acl.get("aclrtCreateContext", 1)
    caught(acl.aclrtRecordEvent(plain, 0), "different devices")
    caught(acl.aclrtStreamWaitEvent(0, plain), "different devices")


def test_a_held_stream_times_out_and_holds_those_that_wait_for_it(acl, simulator):
    held, follower, event = acl.stream(), acl.stream(), acl.event()
    simulator.hold(held)
    assert acl.aclrtRecordEvent(event, held) == acl.aclrtStreamWaitEvent(follower, event) == 0
    assert acl.aclrtSynchronizeStreamWithTimeout(follower, 1) == 507046
    assert acl.aclrtSynchronizeEventWithTimeout(event, 1) == 507047
    assert acl.aclrtSynchronizeStreamWithTimeout(0, 1) == 0
    timer = threading.Timer(0.05, simulator.release)
    timer.start()
    assert acl.aclrtSynchronizeStream(follower) == 0
    timer.join()


def test_a_graph_records_and_replays_on_fixed_addresses(acl, simulator, caught):
    stream, source, target = acl.stream(), acl.upload(VALUES), acl.upload([0] * 4)
    assert acl.aclmdlRICaptureBegin(stream, GLOBAL) == acl.copy(target, source, stream) == 0
    graph = acl.get("aclmdlRICaptureEnd", stream, last=True)
    assert (simulator.pending(), acl.download(target)) == (0, [0] * 4)
    assert acl.aclmdlRIExecuteAsync(graph, stream) == 0
    caught(acl.aclmdlRIDestroy(graph), "still queued")
    assert acl.aclrtSynchronizeStream(stream) == 0
    assert acl.download(target) == VALUES
    assert acl.aclrtFree(source) == 0
    caught(acl.aclmdlRIExecuteAsync(graph, stream), "memory that has been freed")
    assert acl.aclmdlRIDestroy(graph) == 0
    caught(acl.aclmdlRIExecuteAsync(graph, stream), "not a live Graph")


def read_back(acl, _):
    host = np.zeros(8, np.uint8)
    return acl.aclrtMemcpy(host.ctypes.data, 8, acl.malloc(), 8, TO_HOST)


@pytest.mark.parametrize(
    ("mode", "mistake"),
    [
        (RELAXED, lambda acl, stream: acl.aclrtSynchronizeStream(stream)),
        (RELAXED, lambda acl, stream: acl.aclrtStreamQuery(stream, cell())),
        (RELAXED, lambda acl, stream: acl.aclrtSynchronizeDevice()),
        (RELAXED, lambda acl, stream: acl.aclrtSynchronizeEvent(acl.event())),
        (RELAXED, lambda acl, stream: acl.copy(acl.malloc(), acl.malloc())),
        (GLOBAL, read_back),
        (THREAD_LOCAL, read_back),
    ],
)
def test_an_illegal_call_spoils_a_capture(acl, caught, mode, mistake):
    stream = acl.stream()
    assert acl.aclmdlRICaptureBegin(stream, mode) == 0
    caught(mistake(acl, stream), "illegal")
    assert acl.aclmdlRICaptureEnd(stream, cell()) == 507903
    assert acl.aclrtSynchronizeStream(stream) == 0


def test_a_capture_needs_a_stream_and_unless_relaxed_one_thread(acl, caught):
    def end():
        return acl.aclrtSetCurrentContext(acl.context) or acl.aclmdlRICaptureEnd(stream, cell())

    stream = acl.stream()
    caught(acl.aclmdlRICaptureBegin(0, GLOBAL), "explicit stream")
    caught(end(), "not being captured")
    assert acl.aclmdlRICaptureBegin(stream, THREAD_LOCAL) == 0
    caught(on_thread(end), "on the thread that began it")
    assert end() == 0
    assert acl.aclmdlRICaptureBegin(stream, RELAXED) == read_back(acl, stream) == 0
    assert on_thread(end) == 0

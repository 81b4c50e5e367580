"""Ordering between streams, copies, and several devices."""

import threading

import numpy as np
import pytest

import ascend_aclnn as an
from tests.native.support import no_leak


def test_a_download_waits_for_queued_work(simulator):
    y = an.ones(3) + 1
    assert simulator.pending()
    assert y.tolist() == [2, 2, 2]


def test_an_upload_is_not_changed_by_refilling_its_source(simulator):
    source = np.array([1, 2, 3], np.int32)
    an.current_device().empty_cache()
    with simulator.holding():
        x = an.asarray(source)
        y = x * 2
        source[...] = 9
    assert (x.tolist(), y.tolist()) == ([1, 2, 3], [2, 4, 6])


def test_an_upload_does_not_overtake_queued_work(aclnn_device):
    source, x, results = np.zeros(3, np.float32), an.zeros(3), []
    for step in range(4):
        source[...] = step
        x.copy_from(source)
        results.append(x + an.asarray(source))
    assert [result.tolist() for result in results] == [[2 * step] * 3 for step in range(4)]


def test_streams_are_ordered_without_events(aclnn_device):
    x, streams, seen = an.zeros(4), [an.Stream() for _ in range(3)], []
    for step in range(12):
        with streams[step % 3]:
            an.ops.inplace_adds(x, 1)
        with streams[(step + 1) % 3]:
            seen.append(an.ops.neg(x))
        seen.append(an.ops.neg(x))
    assert [y.tolist()[0] for y in reversed(seen)] == [-(n // 2) for n in range(25, 1, -1)]


def test_reads_on_two_streams_overlap(simulator):
    an.current_device().empty_cache()
    x, held, free = an.ones(2), an.Stream(), an.Stream()
    with simulator.holding(held.handle):
        with held:
            late = x + 1
        with free:
            early = x + 2
        assert any(free.query() for _ in range(100))
        assert (early.tolist(), held.query()) == ([3, 3], False)
    assert late.tolist() == [2, 2]


def test_a_block_read_on_another_stream_is_reused_only_after_that_read(simulator):
    side = an.Stream()
    an.current_device().empty_cache()
    x = an.ones(100)
    with side:
        y = x + 1
    address = x.data_ptr
    del x
    again = an.zeros(100)
    assert again.data_ptr == address
    assert (set(again.tolist()), set(y.tolist())) == ({0}, {2})


def test_queries_tell_pending_from_done(simulator):
    stream = an.Stream()
    with simulator.holding(), stream:
        an.ones(2)
        event = an.Event().record()
        assert (stream.query(), event.query()) == (False, False)
    event.synchronize()
    assert (stream.query(), event.query()) == (True, True)


def test_a_long_wait_times_out_once_and_then_polls(simulator):
    simulator.hold()
    y = an.ones(2) + 1
    timer = threading.Timer(1, simulator.release)
    timer.start()
    assert y.tolist() == [2, 2]
    timer.join()
    assert simulator.calls["aclrtSynchronizeStreamWithTimeout"] <= 2


def test_dropped_streams_and_events_are_reused(simulator):
    before = simulator.live()
    for _ in range(100):
        with an.Stream():
            an.Event().record()
    assert sum((simulator.live() - before).values()) <= 2


def test_copies_between_devices_wait_for_their_source(simulator):
    with an.Stream():
        x = (an.arange(6).reshape(2, 3) + 1).T
    y = x.to("npu:1") * 2
    assert (str(y.device), y.to("npu:0").to("cpu").tolist()) == (
        "npu:1",
        [[2, 8], [4, 10], [6, 12]],
    )


@pytest.mark.parametrize("other", ["npu:1", "cpu"])
def test_mixed_devices_are_refused(simulator, other):
    x, y = an.ones(2), an.ones(2, device=other)
    for _ in range(4):
        an.ops.mul(x, x)
    with pytest.raises(an.ParameterError, match=rf"one device, got npu:0 .* and {other} "):
        an.ops.mul(x, y)
    with pytest.raises(an.ParameterError, match="share a device"):
        an.Stream().wait_stream(an.Stream(other))


def test_pinned_memory_outlives_its_array_while_a_copy_is_queued(simulator):
    x = an.empty(3)
    with no_leak():
        with simulator.holding():
            host = an.empty_pinned(3)
            host[...] = [1, 2, 3]
            x.copy_from(host, wait=False)
            del host
            an.empty_pinned(3)[...] = 9
        assert x.tolist() == [1, 2, 3]


def test_pageable_memory_is_never_copied_asynchronously(simulator):
    x = an.ones(3)
    for array in (np.empty(3, np.float32), an.empty_pinned(3, device="cpu")):
        with pytest.raises(an.ParameterError, match="empty_pinned"):
            x.copy_to(array, wait=False)
    assert not simulator.calls["aclrtMemcpyAsync"]

"""Plans and graphs, on every backend."""

import gc

import numpy as np
import pytest

import ascend_aclnn as an

pytestmark = pytest.mark.usefixtures("aclnn_device")


@pytest.mark.parametrize("warmed_up", [False, True])
def test_a_plan_sees_its_inputs_change(warmed_up):
    x = an.asarray([1.0, 2.0, 3.0 + warmed_up])[:2]
    if warmed_up:  # CANN refuses a repeatable executor for a call that it has seen.
        an.ops.addcmul(x, x, x, 2)
    with an.ops.addcmul.plan(x, x, x, value=2) as plan:
        assert plan.workspace_size >= 0
        out = plan.run()
        assert out.tolist() == [3, 10]
        x[...] = [3, 4]
        assert plan.run() is out
        assert out.tolist() == [21, 36]
    with pytest.raises(an.AclnnError, match="closed"):
        plan.run()
    assert out.tolist() == [21, 36]


def test_planning_runs_nothing_and_refuses_at_once():
    x = an.asarray([8.0])
    plan = an.ops.inplace_subs.plan(x, 1)
    assert x.item() == 8
    for _ in range(3):
        plan.run()
    assert x.item() == 5
    with pytest.raises(an.ParameterError, match="dims"):
        an.ops.reduce_sum.plan(x, [3])
    with pytest.raises(TypeError, match="tensor2"):
        an.ops.addcmul.plan(x, x)


def test_a_plan_with_an_overlapping_output_or_a_varying_shape():
    x = an.asarray([1, 0, 0], "int32")
    shift, find = an.ops.inplace_add.plan(x[1:], x[:-1]), an.ops.nonzero.plan(x)
    assert find.run().tolist() == [[0]]
    shift.run()
    shift.run()
    assert x.tolist() == [1, 2, 1]
    assert find.run().tolist() == [[0], [1], [2]]


def test_a_graph_records_then_replays_with_current_values():
    x, count = an.asarray([1.0, 2.0]), an.zeros(())
    with an.capture() as graph:
        y = (x * x + 1)[::-1]
        count += 1
        assert "capture" in repr(y)
    assert count.item() == 0
    graph.replay()
    assert y.tolist() == [5, 2]
    x[...] = [3, 4]
    graph.replay()
    assert (y.tolist(), count.item()) == ([17, 10], 2)


def test_a_graph_keeps_its_memory_alive(aclnn_device):
    gc.collect()
    used = aclnn_device.memory_stats()["used"]
    x = an.full(1000, 3.0)
    with an.capture() as graph:
        y = (x + 1) * x
    del x
    aclnn_device.empty_cache()
    others = [an.full(1000, -1.0) for _ in range(4)]
    graph.replay()
    assert set(y.tolist()) == {12}
    assert all(set(other.tolist()) == {-1} for other in others)
    del y, others
    graph.close()
    aclnn_device.synchronize()
    assert aclnn_device.memory_stats()["used"] <= used
    with pytest.raises(an.AclnnError, match="closed"):
        graph.replay()


@pytest.mark.parametrize(
    "read",
    [bool, float, np.asarray, an.Tensor.numpy, an.ops.nonzero, lambda _: an.synchronize()],
    ids=["bool", "float", "asarray", "numpy", "nonzero", "synchronize"],
)
def test_reading_inside_a_capture_is_an_error_and_the_stream_survives(read):
    x = an.asarray([2.0])
    with pytest.raises(an.DeviceError, match="inside capture") as caught, an.capture() as graph:
        read(x + 1)
    assert caught.value.status == 107027
    assert (x + 1).item() == 3
    with pytest.raises(an.AclnnError, match="capture failed"):
        graph.replay()


def test_pinned_copies_are_queued_in_order():
    source, result = an.empty_pinned((2, 3)), an.empty_pinned((3, 2))
    x = an.zeros((2, 6))
    for step in range(2):
        source[...] = np.arange(6).reshape(2, 3) + step
        x[:, ::2].copy_from(source, wait=False)
        (x * 2)[:, ::2].T.copy_to(result, wait=False)
        an.synchronize()
        assert result.tolist() == (2 * source.T).tolist()
    with pytest.raises(an.ParameterError, match="empty_pinned"):
        x.copy_to(np.empty((2, 6), np.float32), wait=False)
    with pytest.raises(an.ParameterError, match=r"float32 \(2, 6\); got float32 \(2, 3\)"):
        x.copy_from(source, wait=False)


def test_a_graph_may_hold_pinned_copies():
    host, x = an.empty_pinned(2), an.empty(2)
    with an.capture() as graph:
        x.copy_from(host, wait=False)
        (x + 1).copy_to(host, wait=False)
    host[...] = [1, 2]
    graph.replay()
    graph.replay()
    an.synchronize()
    assert host.tolist() == [3, 4]


def test_streams_and_events():
    x, side = an.asarray([1.0]), an.Stream()
    with side:
        start = an.Event().record()
        y = x + 1
        end = an.Event().record()
    assert (y * 2).item() == 4
    assert start.elapsed_time(end) >= 0
    side.synchronize()
    assert side.query()
    assert end.query()
    with pytest.raises(an.ParameterError, match="recorded"):
        start.elapsed_time(an.Event())

"""The control surface and the planted faults."""

import signal

import numpy as np
import pytest

import ascend_aclnn as an
from tests import simulated

VALUES = [1.0, 2.0, 3.0, 4.0]


def test_the_nth_call_fails(acl, simulator):
    simulator.fail("aclrtSynchronizeStream", 507000, nth=2, times=2)
    assert [acl.aclrtSynchronizeStream(0) for _ in range(4)] == [0, 507000, 507000, 0]
    assert simulator.calls["aclrtSynchronizeStream"] == 4
    simulator.fail("*", 507000, nth=2)
    with simulator.tracing() as trace:
        assert acl.malloc(8)
        assert acl.tensor(0) == 0
    assert [name for name, _ in trace] == ["aclrtMalloc", "aclCreateTensor"]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (lambda control: control.fail("aclrtMaloc", 1), "no function aclrtMaloc"),
        (lambda control: control.plant("Kast", "late"), "no operator Kast"),
        (lambda control: control.plant("Cast", "slow"), "a fault is one of"),
        (lambda control: control.obey('[{"reset": {}}]'), "'reset' is not one of"),
        (lambda control: control.obey("{"), "ASCEND_ACLNN_SIM_CONTROL cannot be followed"),
    ],
)
def test_a_mistaken_order_is_refused(simulator, order, words):
    with pytest.raises(an.ParameterError, match=words):
        order(simulator)


def test_a_late_fault_comes_once_and_the_stream_carries_on(acl, simulator):
    simulator.plant("InplaceCopy", "late", status=507015, times=1)
    source, lost, kept = acl.upload(VALUES), acl.upload([0] * 4), acl.malloc()
    assert acl.copy(lost, source) == acl.copy(kept, source) == 0
    assert [acl.aclrtSynchronizeStream(0), acl.aclrtSynchronizeStream(0)] == [507015, 0]
    assert b"aclnnInplaceCopy" in acl.aclGetRecentErrMsg()
    assert (acl.download(lost), acl.download(kept)) == ([0] * 4, VALUES)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "float16", "bfloat16", "complex64"])
def test_a_wrong_value_is_planted_on_one_device(simulator, dtype):
    simulator.plant("Flip", "wrong_value", device=1)
    for device, wrong in (("npu:0", 0), ("npu:1", 1)):
        got = an.ops.flip(an.asarray(np.ones((3, 3)), dtype, device), [0]).numpy()
        assert np.count_nonzero(got != 1) == wrong


def test_an_overrun_writes_just_past_the_output(acl, simulator):
    simulator.plant("InplaceCopy", "overrun")
    target = acl.upload([0] * 6)
    assert acl.copy(target, acl.upload(VALUES)) == acl.aclrtSynchronizeStream(0) == 0
    *output, past, beyond = acl.download(target, 6)
    assert (output, bool(past), beyond) == (VALUES, True, 0)


def test_a_refused_dtype_spares_the_others(simulator):
    simulator.plant("Flip", "refused_dtype", dtype="float16")
    assert an.ops.flip(an.asarray([1.0, 2.0]), [0]).tolist() == [2, 1]
    with pytest.raises(an.ParameterError, match="float16 is not supported"):
        an.ops.flip(an.asarray([1.0, 2.0], "float16"), [0])


def test_a_hang_lasts_until_the_reset(acl, simulator):
    simulator.plant("InplaceCopy", "hang")
    assert acl.copy(acl.malloc(), acl.malloc()) == 0
    assert acl.aclrtSynchronizeStreamWithTimeout(0, 5) == 507046
    simulator.reset()
    assert acl.aclrtSynchronizeStream(0) == 0


@pytest.mark.parametrize(("visible", "status"), [("1", 0), ("2", -signal.SIGSEGV)])
def test_a_crash_follows_the_physical_device(visible, status, tmp_path):
    done = simulated.run(
        "an.ops.flip(an.asarray([1.0]), [0]).numpy()",
        orders=[{"plant": {"operator": "Flip", "fault": "crash", "device": 2}}],
        devices=4,
        check=False,
        cwd=tmp_path,
        ASCEND_RT_VISIBLE_DEVICES=visible,
    )
    assert done.returncode == status

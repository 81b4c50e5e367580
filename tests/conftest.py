"""Our own suite runs its native tests on the simulator, unless --aclnn-native says otherwise."""

import signal

import pytest

import ascend_aclnn as an
from tests import simulated


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.option.aclnn_native = config.option.aclnn_native or "simulator"
    # A shell's background job starts with SIGINT ignored, and so would the processes that we start.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _fallback_by_default_and_no_breach():
    with an.Device("cpu"):
        yield
    simulated.control.reset()
    if breaches := simulated.control.take_breaches():
        pytest.fail("the test broke CANN's contract:\n" + "\n".join(breaches), pytrace=False)


@pytest.fixture
def simulator():
    """The control surface, with the simulator's first device current and idle."""
    simulated.root()
    with an.Device("npu") as device:
        if simulated.control.pending():  # An earlier test may have left work on any device.
            for index in range(an.device_count()):
                an.Device(f"npu:{index}").synchronize()
        device.synchronize()
        simulated.control.reset()
        yield simulated.control
        simulated.control.reset()
        device.synchronize()

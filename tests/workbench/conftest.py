import pytest

from ascend_aclnn._sim.launch import Kernel


@pytest.fixture
def tamper(simulator, monkeypatch):
    """Return a function that installs ``change(*arrays)``, to run after each simulated kernel.

    It gets the C arguments' tensors as arrays over the device's memory.
    """

    def install(change):
        def changed(kernel):
            again = original(kernel)
            change(*(array for array in kernel._arrays if array is not None))
            return again

        monkeypatch.setattr(Kernel, "__call__", changed)

    original = Kernel.__call__
    return install

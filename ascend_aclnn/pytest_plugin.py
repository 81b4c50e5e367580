"""The pytest plugin: the ``aclnn_device`` fixture, the ``npu`` marker and ``--aclnn-native``.

Every project in the environment loads it, so it imports nothing more until it is used.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

import ascend_aclnn as an

if TYPE_CHECKING:
    from ascend_aclnn import Device

__all__: list[str] = []


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("ascend_aclnn").addoption(
        "--aclnn-native",
        choices=("simulator", "npu"),
        help="what the native backend is: the simulator, or an NPU, whose absence is then a "
        "failure (default: an NPU if there is one)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "npu: the test needs a real NPU, and is skipped without one")
    if config.getoption("aclnn_native") == "simulator":
        try:
            _use_simulator(config)
        except an.AclnnError as error:
            raise pytest.UsageError(f"--aclnn-native=simulator: {error}") from None


def _use_simulator(config: pytest.Config) -> None:
    import tempfile

    from ascend_aclnn._core.selection import runtime_has_started
    from ascend_aclnn._ffi.locate import find_install
    from ascend_aclnn._sim.build import cached_build

    if runtime_has_started() and not an.Device("npu").simulated:
        raise an.UnavailableError(
            "a process loads one CANN, and the real one has started. "
            "Do not use a device while conftest.py is being imported"
        )
    if hasattr(config, "cache"):
        cache = config.cache.mkdir("aclnn-simulator")
    else:
        scratch = tempfile.TemporaryDirectory()
        config.add_cleanup(scratch.cleanup)
        cache = Path(scratch.name)
    root, patch = cached_build(cache), pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setenv("ASCEND_HOME_PATH", str(root))
    patch.delenv("ASCEND_OPP_PATH", raising=False)
    find_install.cache_clear()  # A conftest.py that merely names an operator has looked already.


def _native(config: pytest.Config, *, real: bool) -> Device:
    """Return the first NPU, or else skip the test or fail it."""
    wanted = config.getoption("aclnn_native")
    if real and wanted == "simulator":
        pytest.skip("needs a real NPU, and this run uses the simulator")
    # Without the option, an NPU that is present but broken still raises here.
    if wanted is None and not an.device_count():
        pytest.skip("needs a real NPU" if real else "no NPU; try --aclnn-native=simulator")
    try:
        device = an.Device("npu")
    except an.UnavailableError as error:
        raise pytest.fail.Exception(f"--aclnn-native={wanted}: {error}", pytrace=False) from None
    if device.simulated and wanted == "npu":
        pytest.fail("--aclnn-native=npu: the CANN that was found is a simulator", pytrace=False)
    if device.simulated and real:
        pytest.skip("needs a real NPU, and this one is simulated")
    return device


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("npu") is not None:
        _native(item.config, real=True)


@pytest.fixture(params=["cpu-Ascend910B", "cpu-Ascend910", "native"])
def aclnn_device(request: pytest.FixtureRequest) -> Iterator[Device]:
    """Each chip family's fallback and then the native backend, as the current device."""
    if request.param == "native":
        device = _native(request.config, real=False)
    else:
        device = an.Device(*request.param.split("-"))
    with device:
        yield device

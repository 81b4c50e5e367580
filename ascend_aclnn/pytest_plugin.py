"""The pytest plugin: the ``aclnn_device`` fixture, the ``npu`` marker and ``--aclnn-native``."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

import ascend_aclnn as an

if TYPE_CHECKING:
    from ascend_aclnn import Device


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "npu: the test needs a real NPU")


@pytest.fixture(params=["cpu-Ascend910B", "cpu-Ascend910"])
def aclnn_device(request: pytest.FixtureRequest) -> Iterator[Device]:
    """Each chip family's fallback, as the current device."""
    with an.Device(*request.param.split("-")) as device:
        yield device

"""Finding the namespace, and what it says about dtypes and devices."""

import subprocess
import sys

import numpy as np
import pytest

import ascend_aclnn as an
import ascend_aclnn.array_api as xp
from tests.array_api.checks import EVERY, STORED


def test_a_tensor_names_its_namespace():
    x = an.zeros(1)
    assert x.__array_namespace__() is x.__array_namespace__(api_version="2024.12") is xp
    with pytest.raises(ValueError, match="api_version must be one of"):
        x.__array_namespace__(api_version="2020.10")


def test_operators_and_indexing_do_not_import_it():
    code = "import sys, ascend_aclnn as an; x = an.arange(3); x[x > 0] << 1; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ascend_aclnn._core.composed" in loaded
    assert "ascend_aclnn.array_api" not in loaded


def test_the_listed_dtypes_are_those_that_the_chip_computes_in(aclnn_device):
    def computes(dtype):
        try:
            return bool(xp.all(xp.ones(2, dtype=dtype) * xp.ones(2, dtype=dtype) == 1))
        except an.ParameterError:
            return False

    info = xp.__array_namespace_info__()
    standard = [name for name in STORED if hasattr(xp, name)]
    assert info.dtypes() == {name: np.dtype(name) for name in standard if computes(name)}
    assert list(info.dtypes(kind=("bool", "unsigned integer"))) == ["bool", "uint8"]


def test_defaults_and_the_highest_rank(aclnn_device):
    info = xp.__array_namespace_info__()
    made = [xp.asarray(1.0), xp.asarray(1j), xp.asarray(1), xp.argmax(xp.ones(1))]
    assert list(info.default_dtypes().values()) == [x.dtype for x in made]
    assert info.default_device() == made[0].device == aclnn_device
    assert aclnn_device.kind == "npu" or aclnn_device in info.devices()
    x = xp.ones((1,) * info.capabilities()["max dimensions"], dtype=xp.float64)
    assert float(xp.prod(xp.sort(xp.repeat(x @ x, 2, axis=0)))) == 1
    with pytest.raises(an.ParameterError, match="rank"):
        -x[None]


def test_devices_lists_every_npu(simulator):
    assert list(map(str, xp.__array_namespace_info__().devices())) == ["npu:0", "npu:1", "cpu"]
    x = xp.arange(3).to_device("npu:1")
    assert (x.device, x.tolist()) == (an.Device("npu:1"), [0, 1, 2])


@pytest.mark.parametrize("first", EVERY)
def test_result_type_is_the_dtype_of_a_result(first):
    x = xp.ones(1, dtype=first)
    for other in [True, 1, 1.0, 1j, *(xp.ones(1, dtype=second) for second in EVERY)]:
        assert xp.result_type(x, other) == (x * other).dtype == xp.where(x, x, other).dtype


def test_dtype_facts():
    assert xp.result_type(xp.uint8, xp.int8) == xp.int16
    assert xp.result_type(xp.uint32, xp.int8) == xp.int64
    assert xp.can_cast(xp.uint8, xp.int16)
    assert not xp.can_cast(xp.ones(1), xp.int64)
    assert xp.isdtype(xp.uint8, ("real floating", "integral"))
    assert not xp.isdtype(xp.bool, "numeric")
    assert xp.finfo(xp.complex64)[:2] == (32, 2**-23)
    assert xp.finfo("bfloat16").eps == 2**-7
    assert xp.iinfo(xp.arange(1, dtype=xp.int8)) == (8, 127, -128, xp.int8)
    with pytest.raises(TypeError, match="needs a floating-point dtype"):
        xp.finfo(xp.int8)
    with pytest.raises(ValueError, match="kind must be"):
        xp.isdtype(xp.int8, "whole")

"""Python's operators on tensors."""

import operator

import numpy as np
import pytest

import ascend_aclnn as an

pytestmark = pytest.mark.usefixtures("aclnn_device")

ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]
BITWISE = ["and", "or", "xor"]
COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
CASES = [
    *((name, "float32") for name in ARITHMETIC + COMPARISONS),
    *((name, "int32") for name in ARITHMETIC + BITWISE + COMPARISONS),
]


def operands(dtype):
    return np.array([[1, 2, 7], [4, 5, 3]], dtype), np.array([3, 2, 1], dtype)


@pytest.mark.parametrize(("name", "dtype"), CASES)
def test_operators_match_numpy(name, dtype):
    function, (a, b) = getattr(operator, f"__{name}__"), operands(dtype)
    x, y = an.asarray(a), an.asarray(b)
    result_dtype = "bool" if name in COMPARISONS else "float32" if name == "truediv" else dtype
    for ours, theirs in [
        ((x, y), (a, b)),
        ((x, 2), (a, 2)),
        ((2, x), (2, a)),
        ((x, b), (a, b)),
        ((b, x), (b, a)),
    ]:
        got = function(*ours)
        assert (type(got), got.dtype) == (an.Tensor, result_dtype)
        np.testing.assert_allclose(got.numpy(), function(*theirs), rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "dtype"), [*((n, "float32") for n in ARITHMETIC), *((n, "int32") for n in BITWISE)]
)
def test_augmented_assignment_writes_through_a_view(name, dtype):
    function, (a, b) = getattr(operator, f"__i{name}__"), operands(dtype)
    x = an.asarray(a)
    for ours, theirs in [(an.asarray(b), b), (2, 2)]:
        function(x[1], ours)
        function(a[1], theirs)
        np.testing.assert_allclose(x.numpy(), a, rtol=1e-6)


def test_unary_operators_and_matmul():
    x = an.asarray([[1, -2], [3, 4]], "float16")
    assert (-x).tolist() == [[-1, 2], [-3, -4]]
    assert abs(+x).tolist() == [[1, 2], [3, 4]]
    assert (~(x > 0)).tolist() == [[False, True], [False, False]]
    assert (x @ x.T).tolist() == [[5, -5], [-5, 25]]


@pytest.mark.parametrize("name", ["add", "sub", "mul", "mod", "pow"])
@pytest.mark.parametrize(
    ("dtype", "number", "result"),
    [("float16", 2.5, "float16"), ("int32", 2, "int32"), ("int32", 2.5, "float32")],
)
def test_a_python_number_never_widens_its_own_kind(name, dtype, number, result):
    function = getattr(operator, name)
    for x in (an.asarray([3], dtype), an.asarray(3, dtype)):
        for got, want in [
            (function(x, number), function(3, number)),
            (function(number, x), function(number, 3)),
        ]:
            assert got.dtype == result
            assert got.item() == pytest.approx(want, rel=2e-3)


def test_comparison_with_a_number_is_exact():
    assert (an.asarray([2**53, 2**53 + 1]) == 2**53 + 1).tolist() == [False, True]
    assert (an.asarray([44, 100], "int8") == 300).tolist() == [False, False]
    assert (an.asarray([44, 100], "uint8") > -1).tolist() == [True, True]
    assert (an.asarray([1, 2], "int32") < 1.5).tolist() == [True, False]
    assert (an.asarray([0.1], "float16") == 0.1).tolist() == [True]


def test_other_objects_are_not_operands():
    x = an.asarray([1.0])
    with pytest.raises(TypeError, match="unsupported operand"):
        x - "1"
    assert operator.eq(x, None) is False


@pytest.mark.parametrize("dtype", ["int8", "int16", "uint8"])
def test_narrow_integers_have_every_operator(dtype):
    a, b = np.array([0, 100, -128, -7]).astype(dtype), np.array([3, -7, 5, 2]).astype(dtype)
    for function in (lambda x, y: -x, operator.mod, operator.floordiv, operator.matmul):
        got = function(an.asarray(a), an.asarray(b)).numpy()
        np.testing.assert_array_equal(got, function(a, b), strict=True)


@pytest.mark.parametrize("count", [0, 1, 31, 62, 63, 64, 100])
def test_shifts_reach_every_bit(count):
    values = [0, 1, -1, 2**63 - 1, -(2**63), -12345]
    x = an.asarray(values)
    for by in (count, an.asarray(count)):
        assert (x >> by).tolist() == [v >> count for v in values]
        assert (x << by).tolist() == [((v << count) + 2**63) % 2**64 - 2**63 for v in values]


def test_composed_operators_work_in_place():
    x = an.asarray([[1, 2], [3, 4]], "int16")
    row = x[1]
    row <<= 3
    row %= 10
    row >>= 1
    row @= x
    assert x.tolist() == [[1, 2], [4, 5]]


def test_an_integer_beyond_the_dtype_is_not_wrapped():
    x = an.asarray([150], "uint8")
    for function in (operator.add, operator.mul, operator.pow, operator.mod, operator.iand):
        with pytest.raises(an.ParameterError, match="fit in uint8"):
            function(x, 300)
    assert ((x / 300).item(), (300 / x).item()) == (0.5, 2)
    assert (an.asarray([2**63 - 1]) < 2**63).item()
    assert (an.asarray([1.0], "float64") * 2**70).item() == 2**70


@pytest.mark.parametrize("name", ["iadd", "imul", "itruediv", "ifloordiv", "imod", "ipow"])
def test_a_fraction_is_not_truncated_into_integers(name):
    x = an.asarray([3, 4])
    with pytest.raises(an.ParameterError, match="float32"):
        getattr(operator, name)(x, 2 if name == "itruediv" else 1.5)
    assert x.tolist() == [3, 4]

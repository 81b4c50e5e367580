"""How a Foreach operator is made from a formula, a dtype list and a way to pass scalars."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ascend_aclnn._dtypes import BF16, F32, F64, FLOATS, I32, I64, DType, DTypes, working
from ascend_aclnn._opdefs import (
    Blockwise,
    Call,
    Direct,
    Formula,
    Kernel,
    Number,
    Numbers,
    Operand,
    Operands,
    Sample,
    operator,
    sample,
    tensor,
)
from ascend_aclnn._opdefs.samples import Draw

# The chip's kernels ignore any further tensors.
_MAX_TENSORS = 256
_SAMPLE_SHAPES = [(3, 4), (), (0,), (5,)]


def check_lists(call: Call, allowed: DTypes, x: Operands, *others: Operands) -> DType:
    """Check lists whose members pair up, and return their dtype."""
    for other in others:
        call.guard(
            len(other) == len(x),
            f"the lists must be equally long, but end with {x[-1].name} and {other[-1].name}",
        )
    call.needs_910b()
    call.that(len(x) <= _MAX_TENSORS, f"a list holds at most {_MAX_TENSORS} tensors, got {len(x)}")
    call.dtypes(allowed, x[0])
    for members in zip(x, *others, strict=True):
        call.same_dtype(x[0], *members)
        call.shape(members[0].shape, *members)
    return x[0].dtype


def outputs_like(call: Call, x: Operands) -> None:
    call.output_list((member.shape, x[0].dtype) for member in x)


class Memberwise(Direct):
    """A formula applied to the tensors at each index of the input lists, and to a scalar.

    ``scalars`` has one value or one for each index. An input tensor after the lists holds them too.
    """

    def __init__(
        self, formula: Formula, dtype: DType, scalars: Sequence[Any] | None = None
    ) -> None:
        self._kernel = Blockwise(formula, working(dtype))
        self._scalars = scalars

    def run(self, inputs: Sequence[Any], outputs: Sequence[Any], saturate: bool) -> None:
        (results,), columns, scalars = outputs, list(inputs), self._scalars
        if isinstance(columns[-1], np.ndarray):
            scalars = columns.pop()
        if scalars is not None:
            values = np.resize(scalars, len(results))
            columns.append([values[index, ...] for index in range(len(results))])
        for out, *members in zip(results, *columns, strict=True):
            self._kernel.run(members, [out], saturate)


def _scalar_dtype(dtype: DType) -> DType:
    """Return the dtype in which the kernel for tensors of ``dtype`` takes a scalar."""
    return F32 if dtype == BF16 else dtype if dtype in FLOATS else I32


def _matched(number: Number, dtype: DType) -> Number:
    """Make a float of an integer that goes with float tensors, which CANN refuses to do."""
    needs_float = dtype in FLOATS and number.dtype == I64
    return Number(float(number.value), name=number.name) if needs_float else number


def _read(call: Call, number: Number, narrow: DType) -> Any:
    call.dtypes({narrow, F64 if narrow in FLOATS else I64}, number)
    return number.to(narrow)


def _one_number(call: Call, x: Operands, number: Number, narrow: DType | None = None) -> list[Any]:
    number = call.adapt(number.name, number, _matched(number, x[0].dtype))
    return [_read(call, number, narrow or _scalar_dtype(x[0].dtype))]


def _one_number_in_range(call: Call, x: Operands, number: Number) -> list[Any]:
    values, dtype = _one_number(call, x, number), x[0].dtype
    if call.strict and number.dtype != dtype:
        top = {BF16: 3.3895314e38, I32: 2**31 - 1}.get(dtype) or float(np.finfo(dtype).max)
        is_outside = number.value > top or number.value < -top - (dtype == I32)
        call.that(not is_outside, f"{number.name} must be in the range of {dtype}, got {number}")
    return values


def _one_wide_number(call: Call, x: Operands, number: Number) -> list[Any]:
    return _one_number(call, x, number, F32 if x[0].dtype in FLOATS else I64)


def _number_each(call: Call, x: Operands, numbers: Numbers) -> list[Any]:
    dtype = x[0].dtype
    call.guard(len(numbers) == len(x), f"scalars must hold {len(x)} values, got {len(numbers)}")
    numbers = call.adapt("scalars", numbers, tuple(_matched(n, dtype) for n in numbers))
    call.dtypes({F32, F64} if dtype in FLOATS else {I64}, *numbers)
    return [number.to(_scalar_dtype(dtype)) for number in numbers]


def _one_element(call: Call, x: Operands, scalar: Operand) -> None:
    call.dtypes({_scalar_dtype(x[0].dtype)}, scalar)
    call.that(scalar.size == 1, f"{scalar} must have one element")


def _element_each(call: Call, x: Operands, scalars: Operand) -> None:
    call.same_dtype(x[0], scalars)
    call.that(scalars.size == len(x), f"{scalars} must have {len(x)} elements, one for each tensor")


class Passing(NamedTuple):
    """A way to pass scalars."""

    #: Checks the argument against the first list, and returns its values unless it is a tensor.
    read: Callable[[Call, Operands, Any], list[Any] | None]
    samples: Sequence[Any]
    doc: str


NUMBER = Passing(_one_number, [2, 0.75], "a number")
NUMBER_IN_RANGE = NUMBER._replace(read=_one_number_in_range)
WIDE_NUMBER = NUMBER._replace(read=_one_wide_number)
NUMBERS = Passing(
    _number_each, [[2, 1, 2, 3], [0.5, 2.0, 1.0, -1.5]], "a list, one for each tensor"
)
ELEMENT = Passing(_one_element, [tensor(1, low=1, dtype=_scalar_dtype)], "a tensor of one element")
ELEMENTS = Passing(_element_each, [tensor(4, low=1)], "a tensor, one element for each tensor")


def tensors(low: float = -3, high: float = 3, dtype: DType | None = None) -> list[Draw]:
    """Return a sample list."""
    return [tensor(*shape, low=low, high=high, dtype=dtype) for shape in _SAMPLE_SHAPES]


class Operation(NamedTuple):
    """What is computed at each index. Its last operand is a scalar in some operators."""

    text: str
    formula: Formula
    operands: Sequence[list[Draw]]
    #: The default of the scalar, if it is passed as a number.
    default: Number | None = None


def foreach(
    symbol: str, operation: Operation, dtypes: DTypes, passing: Passing | None = None
) -> None:
    """Declare an operator that takes tensor lists, of which ``passing`` replaces the last."""
    count = len(operation.operands) - (passing is not None)

    def rule(call: Call, *args: Any) -> Kernel:
        dtype = check_lists(call, dtypes, *args[:count])
        scalars = None if passing is None else passing.read(call, args[0], args[-1])
        outputs_like(call, args[0])
        return Memberwise(operation.formula, dtype, scalars)

    names = ["call", *(f"x{i + 1}" for i in range(len(operation.operands)))]
    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    if passing is NUMBER and operation.default is not None:
        parameters[-1] = parameters[-1].replace(default=operation.default)
    rule.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]

    doc = f"Return ``{operation.text}`` at each index of the lists"
    samples: list[Sample] = [sample(*operation.operands)]
    if passing is not None:
        doc += f"; the last operand is {passing.doc}"
        samples = [sample(*operation.operands[:count], scalar) for scalar in passing.samples]
    operator(symbol, samples=samples, doc=f"{doc}.", aliasing=True)(rule)

"""Python's operators on tensors, each through an aclnn operator on the tensor's device."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ascend_aclnn._backend import View
from ascend_aclnn._core.values import Scalar, python_number
from ascend_aclnn._dtypes import INEXACT
from ascend_aclnn._errors import ParameterError
from ascend_aclnn._opdefs.operands import Number
from ascend_aclnn._opdefs.promotion import category

if TYPE_CHECKING:
    from ascend_aclnn._core.tensor import Tensor

    Method = Callable[["Arithmetic", Any], Tensor]


@cache
def _operator(name: str) -> Callable[..., Tensor]:
    from ascend_aclnn._core.operator import operator  # Operators return tensors, hence the delay.

    return operator(name)


def apply(name: str, *args: Any) -> Tensor:
    return _operator(name)(*args)


def _binary(with_tensor: str, with_number: str | None, *, reflected: bool = False) -> Method:
    def method(self: Arithmetic, other: Any) -> Tensor:
        if not isinstance(other, (View, np.ndarray)):
            other = python_number(other)
            if other is None:
                return NotImplemented  # type: ignore[no-any-return]
            if with_number is not None and _holds(self, other):
                return apply(with_number, self, other)
        return apply(with_tensor, *((other, self) if reflected else (self, other)))

    return method


def _comparison(name: str) -> Method:
    with_tensor = _binary(f"{name}Tensor", None)

    def method(self: Arithmetic, other: Any) -> Tensor:
        number = None if isinstance(other, np.ndarray) else python_number(other)
        if number is None or not _holds(self, number):
            return with_tensor(self, other)
        # Some comparisons promote with the scalar's dtype, so give it the tensor's.
        try:
            scalar = Scalar(number, self._layout.dtype)
        except ParameterError:  # An integer beyond the dtype's range still has an order.
            return apply(f"{name}Tensor", self, np.asarray(number))
        return apply(f"{name}Scalar", self, scalar)

    return method


def _holds(tensor: Arithmetic, number: Any) -> bool:
    """Tell whether the number is of the tensor's own kind, or a lower one."""
    dtype = tensor._layout.dtype
    if dtype in INEXACT and not isinstance(number, complex):
        return True
    return category(dtype) >= category(Number(number).dtype)


class Arithmetic(View):
    __slots__ = ()

    __add__ = __radd__ = _binary("Add", "Adds")
    __sub__ = _binary("Sub", "Subs")
    __rsub__ = _binary("Sub", "Rsubs", reflected=True)
    __mul__ = __rmul__ = _binary("Mul", "Muls")
    __truediv__ = _binary("Div", "Divs")
    __rtruediv__ = _binary("Div", None, reflected=True)
    __floordiv__ = _binary("FloorDivide", "FloorDivides")
    __rfloordiv__ = _binary("FloorDivide", None, reflected=True)
    __mod__ = _binary("RemainderTensorTensor", "RemainderTensorScalar")
    __rmod__ = _binary("RemainderTensorTensor", None, reflected=True)
    __pow__ = _binary("PowTensorTensor", "PowTensorScalar")
    __rpow__ = _binary("PowTensorTensor", None, reflected=True)
    __and__ = __rand__ = _binary("BitwiseAndTensor", "BitwiseAndScalar")
    __or__ = __ror__ = _binary("BitwiseOrTensor", "BitwiseOrScalar")
    __xor__ = __rxor__ = _binary("BitwiseXorTensor", "BitwiseXorScalar")
    __matmul__ = _binary("Matmul", None)
    __rmatmul__ = _binary("Matmul", None, reflected=True)

    __iadd__ = _binary("InplaceAdd", "InplaceAdds")
    __isub__ = _binary("InplaceSub", "InplaceSubs")
    __imul__ = _binary("InplaceMul", "InplaceMuls")
    __itruediv__ = _binary("InplaceDiv", "InplaceDivs")
    __ifloordiv__ = _binary("InplaceFloorDivide", "InplaceFloorDivides")
    __imod__ = _binary("InplaceRemainderTensorTensor", "InplaceRemainderTensorScalar")
    __ipow__ = _binary("InplacePowTensorTensor", "InplacePowTensorScalar")
    __iand__ = _binary("InplaceBitwiseAndTensor", "InplaceBitwiseAndScalar")
    __ior__ = _binary("InplaceBitwiseOrTensor", "InplaceBitwiseOrScalar")
    __ixor__ = _binary("InplaceBitwiseXorTensor", "InplaceBitwiseXorScalar")

    __eq__ = _comparison("Eq")  # type: ignore[assignment]
    __ne__ = _comparison("Ne")  # type: ignore[assignment]
    __lt__ = _comparison("Lt")
    __le__ = _comparison("Le")
    __gt__ = _comparison("Gt")
    __ge__ = _comparison("Ge")

    def __neg__(self) -> Tensor:
        return apply("Neg", self)

    def __pos__(self) -> Tensor:
        return apply("Cast", self, self._layout.dtype)

    def __abs__(self) -> Tensor:
        return apply("Abs", self)

    def __invert__(self) -> Tensor:
        return apply("BitwiseNot", self)

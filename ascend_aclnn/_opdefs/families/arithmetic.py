"""Elementwise arithmetic of several operands."""

from __future__ import annotations

from ascend_aclnn._dtypes import ALL, I16, REALS, Array
from ascend_aclnn._opdefs import (
    Blockwise,
    Call,
    Kernel,
    Number,
    Operand,
    Values,
    broadcast,
    operator,
    promote,
    sample,
    tensor,
)


@operator(
    "aclnnAddcmul",
    inplace="aclnnInplaceAddcmul",
    samples=[
        sample(tensor(2, 3), tensor(3), tensor(2, 1), 2),
        sample(tensor(), tensor(), tensor()),
    ],
    elementwise=True,
)
def addcmul(
    call: Call, x: Operand, tensor1: Operand, tensor2: Operand, value: Number = Number(1)
) -> Kernel:
    """Return ``self + value * tensor1 * tensor2``."""
    call.dtypes(REALS - {I16}, x, tensor1, tensor2)
    dtype = promote(tensor1, tensor2, x)
    call.supported("the promoted dtype", dtype, REALS - {I16})
    call.output(broadcast(x, tensor1, tensor2), dtype, accepts=ALL, castable=True)
    scale = value.to(dtype)

    def formula(x: Array, tensor1: Array, tensor2: Array) -> Values:
        return x + tensor1 * tensor2 * scale

    return Blockwise(formula, dtype)

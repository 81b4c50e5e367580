from functools import reduce

import torch


def _is_bool(x):
    return getattr(x, "dtype", None) == torch.bool


def _sub(x, other, alpha):
    if _is_bool(x):  # PyTorch refuses bool.
        return x ^ other if _is_bool(other) else x.long() - alpha * other
    return torch.sub(x, other, alpha=alpha)


def _scale(x, factor, bias, axis, num_axes, scale_from_blob):
    def aligned(values):
        return values.reshape(*values.shape, *[1] * (x.ndim - axis % x.ndim - values.ndim))

    return x * aligned(factor) if bias is None else torch.addcmul(aligned(bias), x, aligned(factor))


REFERENCES = {
    **dict.fromkeys(["Add", "Adds"], lambda x, other, alpha: torch.add(x, other, alpha=alpha)),
    **dict.fromkeys(["Sub", "Subs"], _sub),
    **dict.fromkeys(["Rsub", "Rsubs"], lambda x, other, alpha: torch.rsub(x, other, alpha=alpha)),
    **dict.fromkeys(["Mul", "Muls"], torch.mul),
    **dict.fromkeys(["Lerp", "Lerps"], torch.lerp),
    "Addcmul": lambda x, tensor1, tensor2, value: torch.addcmul(x, tensor1, tensor2, value=value),
    "Addcdiv": lambda x, tensor1, tensor2, value: torch.addcdiv(x, tensor1, tensor2, value=value),
    "Sum": lambda tensors: reduce(torch.add, tensors),
    "Scale": _scale,
}

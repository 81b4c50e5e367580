import torch


def _is_in(element, test, assume_unique, invert):
    return torch.isin(element, test, invert=invert)


REFERENCES = {
    **{
        f"{name}{form}": getattr(torch, name.lower())
        for name in ("Eq", "Ne", "Ge", "Gt", "Le", "Lt")
        for form in ("Tensor", "Scalar")
    },
    **{
        name: getattr(torch, name.lower())
        for name in ("IsFinite", "IsInf", "IsPosInf", "IsNegInf", "Signbit", "IsClose")
    },
    "Equal": lambda x, other: torch.tensor([torch.equal(x, other)]),
    "IsInTensorScalar": _is_in,
    "IsInScalarTensor": _is_in,
}

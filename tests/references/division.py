import torch

from tests.references import Reference


def _divide(x, other, mode):
    rounding = [None, "trunc", "floor"][mode]
    if torch.result_type(x, other) == torch.bool and rounding:  # PyTorch refuses bool.
        return torch.div(x.int(), other, rounding_mode=rounding).bool()
    return torch.div(x, other, rounding_mode=rounding)


REFERENCES = {
    **dict.fromkeys(["Div", "Divs"], torch.div),
    **dict.fromkeys(["DivMod", "DivMods"], Reference(_divide, precision="float32")),
    **dict.fromkeys(["FloorDivide", "FloorDivides"], lambda x, other: _divide(x, other, 2)),
    **dict.fromkeys(["FmodTensor", "FmodScalar"], torch.fmod),
    "RemainderTensorTensor": torch.remainder,
    "RemainderTensorScalar": torch.remainder,
    "RemainderScalarTensor": torch.remainder,
    "Gcd": torch.gcd,
}

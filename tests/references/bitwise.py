import torch

REFERENCES = {
    **{
        f"Logical{name}": getattr(torch, f"logical_{name.lower()}")
        for name in ("And", "Or", "Xor", "Not")
    },
    **{
        f"Bitwise{name}{form}": getattr(torch, f"bitwise_{name.lower()}")
        for name in ("And", "Or", "Xor")
        for form in ("Tensor", "Scalar")
    },
    "BitwiseNot": torch.bitwise_not,
}

import torch

_AS_IN_PYTORCH = """
    Neg Floor Ceil Trunc Round Reciprocal Sqrt Rsqrt Exp Exp2 Expm1 Log Log2 Log10 Log1p Sin Cos Tan
    Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Sinc Erf Erfc Erfinv Lgamma Digamma
"""


def _round_decimals(x, decimals):
    if x.is_floating_point():
        return torch.round(x, decimals=decimals)
    return torch.round(x.double(), decimals=decimals).to(x.dtype)


REFERENCES = {
    **{name: getattr(torch, name.lower()) for name in _AS_IN_PYTORCH.split()},
    "Abs": lambda x: x if x.dtype == torch.bool else x.abs(),
    "Sign": torch.sgn,
    "Frac": lambda x: x.frac() if x.is_floating_point() else torch.zeros_like(x),
    "RoundDecimals": _round_decimals,
}

import torch

from tests.references import autograd


def _with_floats(function):
    return lambda *tensors: function(*(x if x.is_floating_point() else x.double() for x in tensors))


REFERENCES = {
    **dict.fromkeys(["PowTensorTensor", "PowTensorScalar", "PowScalarTensor"], torch.pow),
    **dict.fromkeys(["XLogYTensor", "XLogYScalarOther", "XLogYScalarSelf"], torch.xlogy),
    "LogAddExp": _with_floats(torch.logaddexp),
    "LogAddExp2": _with_floats(torch.logaddexp2),
    "Logit": torch.logit,
    "LogitGrad": lambda x, dy, eps: autograd(lambda x: torch.logit(x, eps), dy, x),
}

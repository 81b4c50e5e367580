import torch
from torch.nn import functional

from tests.references import Reference, autograd

aten = torch.ops.aten
FORMS = ("none", "tanh")


def gradient_of(forward):
    return lambda grad, x, *rest: autograd(lambda x: forward(x, *rest), grad, x)


def swish(x, beta):
    return x * torch.sigmoid(x * (1 if beta is None else beta))


def gelu(x, form):
    return functional.gelu(x, approximate=form)


def prelu(x, weight):
    return functional.prelu(x, weight.reshape(-1))


def hardswish_backward(grad, x):
    at_a_joint = grad * (x / 3 + 0.5)
    return torch.where(x.abs() == 3, at_a_joint, aten.hardswish_backward(grad, x))


def swi_glu(x, dim):
    gate, value = x.chunk(2, dim)
    return functional.silu(gate) * value


def ge_glu(x, dim, approximate, activate_left=False):
    left, right = x.chunk(2, dim)
    activated = gelu(left if activate_left else right, FORMS[approximate])
    return activated * (right if activate_left else left), activated


def ge_glu_backward(grad, x, activated, dim, approximate, activate_left=False):
    result = autograd(lambda x: ge_glu(x, dim, approximate, activate_left)[0], grad, x)
    # The linear half's gradient comes from the saved activation, which a sample draws at random.
    result.chunk(2, dim)[int(activate_left)].copy_(grad * activated)
    return result


def gelu_mul(x, form):
    gate, value = x.chunk(2, -1)
    return gelu(gate, form) * value


def fatrelu_mul(x, threshold):
    gate, value = x.chunk(2, -1)
    return gate.masked_fill(gate < threshold, 0) * value


REFERENCES = {
    "Sigmoid": torch.sigmoid,
    "Silu": functional.silu,
    "Swish": swish,
    "Gelu": lambda x: gelu(x, "tanh"),
    "GeluV2": lambda x, approximate: gelu(x, FORMS[approximate]),
    "Mish": functional.mish,
    "Softplus": functional.softplus,
    "LogSigmoid": functional.logsigmoid,
    "LogSigmoidForward": lambda x: (functional.logsigmoid(x), None),
    "Elu": aten.elu,
    "Celu": functional.celu,
    "Selu": functional.selu,
    "SigmoidBackward": aten.sigmoid_backward,
    "TanhBackward": aten.tanh_backward,
    "SiluBackward": aten.silu_backward,
    "SwishBackward": gradient_of(swish),
    "GeluBackward": lambda grad, x: aten.gelu_backward(grad, x, approximate="tanh"),
    "GeluBackwardV2": lambda grad, x, form: aten.gelu_backward(grad, x, approximate=form),
    "MishBackward": aten.mish_backward,
    "SoftplusBackward": aten.softplus_backward,
    "LogSigmoidBackward": lambda grad, x, _: autograd(functional.logsigmoid, grad, x),
    "EluBackward": aten.elu_backward,
    "SeluBackward": lambda grad, y: aten.elu_backward(
        grad, 1.6732632423543772, 1.0507009873554805, 1, True, y
    ),
    "Relu": torch.relu,
    "AddRelu": lambda x, other, alpha: torch.add(x, other, alpha=alpha).relu_(),
    "LeakyRelu": Reference(functional.leaky_relu, precision="float32"),
    "Prelu": prelu,
    "Threshold": functional.threshold,
    "Hardtanh": functional.hardtanh,
    "Hardsigmoid": functional.hardsigmoid,
    "Hardswish": functional.hardswish,
    "Hardshrink": functional.hardshrink,
    "Softshrink": functional.softshrink,
    "Shrink": lambda x, lambd, bias: torch.where(x.abs() > lambd, x - x.sign() * bias, 0),
    "ThresholdBackward": aten.threshold_backward,
    "LeakyReluBackward": Reference(aten.leaky_relu_backward, precision="float32"),
    "PreluBackward": lambda grad, x, weight: autograd(prelu, grad.expand_as(x), x, weight),
    "HardtanhBackward": aten.hardtanh_backward,
    "HardsigmoidBackward": aten.hardsigmoid_backward,
    "HardswishBackward": hardswish_backward,
    "HardshrinkBackward": aten.hardshrink_backward,
    "SoftshrinkBackward": aten.softshrink_backward,
    "Softmax": torch.softmax,
    "LogSoftmax": torch.log_softmax,
    "SoftmaxBackward": lambda grad, y, dim: aten._softmax_backward_data(grad, y, dim, y.dtype),
    "LogSoftmaxBackward": lambda grad, y, dim: aten._log_softmax_backward_data(
        grad, y, dim, y.dtype
    ),
    "Glu": functional.glu,
    "GluBackward": aten.glu_backward,
    "SwiGlu": swi_glu,
    "SwiGluGrad": gradient_of(swi_glu),
    "GeGlu": ge_glu,
    "GeGluV3": ge_glu,
    "GeGluBackward": ge_glu_backward,
    "GeGluV3Backward": ge_glu_backward,
    "GeluMul": gelu_mul,
    "FatreluMul": fatrelu_mul,
}

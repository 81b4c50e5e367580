from tests.references import autograd, torch

F = torch.nn.functional


def listed(value):
    return list(value) if isinstance(value, (list, tuple)) else [value]


def convolution(x, weight, bias, stride, padding, dilation, transposed, extra, groups, _=None):
    padding = listed(padding)
    if len(padding) == 2 * (x.ndim - 2):
        pairs = list(zip(padding[::2], padding[1::2], strict=True))
        x, padding = F.pad(x, [end for pair in reversed(pairs) for end in pair]), [0]
    stride, dilation, extra = map(listed, (stride, dilation, extra))
    return torch.convolution(x, weight, bias, stride, padding, dilation, transposed, extra, groups)


def convolution_backward(grad, x, weight, _, *attributes):
    *attributes, wanted, _ = attributes
    bias = grad.new_zeros(grad.shape[1])
    gradients = autograd(lambda *tensors: convolution(*tensors, *attributes), grad, x, weight, bias)
    return tuple(each if want else None for each, want in zip(gradients, wanted, strict=True))


def conv_depthwise2d(x, weight, _, bias, stride, padding, dilation, _mode):
    return convolution(x, weight, bias, stride, padding, dilation, False, 0, x.shape[1])


REFERENCES = {
    "Convolution": convolution,
    "ConvolutionBackward": convolution_backward,
    "ConvDepthwise2d": conv_depthwise2d,
    "ConvTbc": lambda x, weight, bias, pad, _: torch.conv_tbc(x, weight, bias, pad),
    "ConvTbcBackward": lambda grad, x, weight, bias, pad, _: autograd(
        lambda *tensors: torch.conv_tbc(*tensors, pad), grad, x, weight, bias
    ),
}

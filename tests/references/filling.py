import math

import torch


def filled(x, value):
    return torch.as_tensor(value).to(x.dtype).reshape(()).expand_as(x)


def closed_range(start, end, step):
    return start + step * torch.arange(math.floor((end - start) / step) + 1.0)


REFERENCES = {
    "InplaceZero": torch.zeros_like,
    "InplaceOne": torch.ones_like,
    "InplaceFillScalar": filled,
    "InplaceFillTensor": filled,
    "Arange": torch.arange,
    "Range": closed_range,
    "Linspace": torch.linspace,
}

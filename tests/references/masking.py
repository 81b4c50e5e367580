import torch


def masked_fill(x, mask, value):
    return x.masked_fill(mask, torch.as_tensor(value).to(x.dtype))


REFERENCES = {
    "SWhere": lambda condition, x, other: torch.where(condition.bool(), x, other),
    "InplaceMaskedFillScalar": masked_fill,
    "InplaceMaskedFillTensor": masked_fill,
    "InplaceMaskedScatter": lambda x, mask, source: x.masked_scatter_(mask.bool(), source),
    "MaskedSelect": lambda x, mask: x.masked_select(mask.bool()),
    "Nonzero": torch.nonzero,
    "NonzeroV2": lambda x: x.nonzero().T,
}

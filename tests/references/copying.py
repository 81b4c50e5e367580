import torch

from tests.references import torch_dtype

REFERENCES = {
    "InplaceCopy": lambda x, src: src.to(x.dtype).expand_as(x),
    "Cast": lambda x, dtype: (x if dtype.startswith("complex") else x.real).to(torch_dtype(dtype)),
    "Flip": torch.flip,
}

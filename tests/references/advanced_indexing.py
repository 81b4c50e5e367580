import torch


def with_colons(indices):
    return [index if index.numel() else None for index in indices]


def index_put(x, indices, values, accumulate, _):
    return torch.ops.aten.index_put_(x, with_colons(indices), values, accumulate)


REFERENCES = {
    "Index": lambda x, indices: torch.ops.aten.index(x, with_colons(indices)),
    "IndexPutImpl": index_put,
}

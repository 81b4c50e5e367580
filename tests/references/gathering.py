import torch


def gather_v2(x, dim, index):
    slices = x.index_select(dim, index.flatten())
    return slices.unflatten(dim, index.shape) if index.ndim > 1 else slices


REFERENCES = {
    "Gather": lambda x, dim, index: x.gather(dim, index.long()),
    "IndexSelect": torch.index_select,
    "GatherV2": gather_v2,
    "Take": lambda x, index: x.take(index.long()),
    "GatherNd": lambda x, indices, _: x[indices.unbind(-1)],
}

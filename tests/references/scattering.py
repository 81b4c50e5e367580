import torch


def scatter(x, dim, index, src, reduce):
    if reduce:
        return x.scatter_reduce(dim, index.long(), src, "sum" if reduce == 1 else "prod")
    return x.scatter(dim, index.long(), src)


def scatter_value(x, dim, index, value, reduce):
    return scatter(x, dim, index, x.new_tensor(value).expand(index.shape), reduce)


def index_fill(x, dim, index, value):
    return x.index_fill(
        dim, torch.tensor(index, dtype=torch.int64), torch.tensor(value).to(x.dtype)
    )


def scatter_update(data, indices, updates, axis):
    places = indices if indices.ndim == 2 else enumerate(indices.flatten())
    for (row, start), update in zip(places, updates, strict=True):
        data[row][None].narrow(axis, start, updates.shape[axis]).copy_(update)
    return data


REFERENCES = {
    "Scatter": scatter,
    "ScatterAdd": lambda x, dim, index, src: x.scatter_add(dim, index.long(), src),
    "ScatterValue": scatter_value,
    "InplacePut": lambda x, index, source, accumulate: x.put_(index.long(), source, accumulate),
    "IndexCopy": lambda x, dim, index, source: x.index_copy(dim, index.long(), source),
    "IndexAdd": lambda x, dim, index, source, alpha: x.index_add(dim, index, source, alpha=alpha),
    "IndexFillTensor": index_fill,
    "ScatterNd": lambda data, indices, updates: data.index_put(indices.unbind(-1), updates),
    "ScatterNdUpdate": lambda var, indices, updates: var.index_put_(indices.unbind(-1), updates),
    "InplaceScatterUpdate": scatter_update,
}

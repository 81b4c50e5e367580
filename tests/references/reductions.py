import torch

from tests.references import torch_dtype


def cast(x, dtype):
    if dtype is None:
        return x
    return (x if dtype.startswith("complex") else x.real).to(torch_dtype(dtype))


def every(x, dims):
    return tuple(dims or range(x.ndim))


def reduce_sum(x, dims, keep, dtype):
    return torch.sum(x, dims or None, keep, dtype=dtype and torch_dtype(dtype))


def mean(x, dims, keep, dtype=None):
    if x.is_floating_point() or x.is_complex():
        return x.mean(dims or None, keep)
    exact = x.double().mean(dims or None, keep)
    return exact if dtype is None else cast(exact, dtype)


def or_noop(function):
    return lambda x, dims, keep, noop: x if noop and not dims else function(x, dims, keep)


def cumsum_v2(x, dim, exclusive, reverse):
    sums = x.flip(dim).cumsum(dim).flip(dim) if reverse else x.cumsum(dim)
    return sums - x if exclusive else sums


def aminmax(x, dims=None, keep=False):
    return x.amin(every(x, dims), keep), x.amax(every(x, dims), keep)


def corrected(function):
    return lambda x, dims, correction, keep: function(
        x, dims, correction=int(correction), keepdim=keep
    )


def histc(x, bins, low, high):
    return torch.histc(x.double(), bins, low, high).to(x.dtype)


REFERENCES = {
    "ReduceSum": reduce_sum,
    "ReduceNansum": lambda x, dims, keep, dtype: cast(x, dtype).nansum(dims, keep),
    "Mean": mean,
    "MeanV2": or_noop(lambda x, dims, keep: mean(x, dims, keep).to(x.dtype)),
    "Prod": lambda x, dtype: cast(x, dtype).prod(),
    "ProdDim": lambda x, dim, keep, dtype: cast(x, dtype).prod(dim, keep),
    "LogSumExp": lambda x, dims, keep: x.logsumexp(every(x, dims), keep),
    "ReduceLogSum": or_noop(lambda x, dims, keep: x.sum(dims, keep).log()),
    "All": lambda x, dims, keep: x.bool().all(every(x, dims), keep),
    "Any": lambda x, dims, keep: x.bool().any(every(x, dims), keep),
    "Max": torch.max,
    "Min": torch.min,
    "Amax": lambda x, dims, keep: x.amax(every(x, dims), keep),
    "Amin": lambda x, dims, keep: x.amin(every(x, dims), keep),
    "MaxV2": or_noop(lambda x, dims, keep: x.amax(every(x, dims), keep)),
    "Aminmax": aminmax,
    "AminmaxAll": torch.aminmax,
    "AminmaxDim": lambda x, dim, keep: torch.aminmax(x, dim=dim, keepdim=keep),
    "ArgMax": torch.argmax,
    "ArgMin": torch.argmin,
    "MaxDim": torch.max,
    "MinDim": torch.min,
    "Var": corrected(torch.var),
    "VarCorrection": corrected(torch.var),
    "VarMean": corrected(torch.var_mean),
    "Std": corrected(torch.std),
    "StdMeanCorrection": corrected(torch.std_mean),
    "Cumsum": lambda x, dim, dtype: cast(x, dtype).cumsum(dim),
    "CumsumV2": cumsum_v2,
    "Cumprod": lambda x, dim, dtype: cast(x, dtype).cumprod(dim),
    "InplaceCumprod": torch.cumprod,
    "Cummax": torch.cummax,
    "Cummin": torch.cummin,
    "Bincount": torch.bincount,
    "Histc": histc,
}

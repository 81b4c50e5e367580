import torch


def search_sorted(sequence, x, out_int32, right, sorter):
    return torch.searchsorted(sequence, x, out_int32=out_int32, right=right, sorter=sorter)


def unique(x, sort, inverse, counts=False, dim=None):
    results = torch.unique(x, sort, True, True, dim)
    return results[0], results[1] if inverse else None, results[2] if counts else None


def unique_consecutive(x, inverse, counts, dim):
    if x.is_complex():
        assert not x.imag.any()
        values, *rest = unique_consecutive(x.real, inverse, counts, dim)
        return values.to(x.dtype), *rest
    results = torch.unique_consecutive(x, True, True, dim)
    return results[0], results[1] if inverse else None, results[2] if counts else None


REFERENCES = {
    "Sort": lambda x, _, dim, descending: x.sort(stable=True, dim=dim, descending=descending),
    "Argsort": lambda x, dim, descending: x.argsort(stable=True, dim=dim, descending=descending),
    "Topk": torch.topk,
    "Kthvalue": torch.kthvalue,
    "Median": torch.median,
    "MedianDim": torch.median,
    "NanMedian": torch.nanmedian,
    "NanMedianDim": torch.nanmedian,
    "SearchSorted": search_sorted,
    "SearchSorteds": search_sorted,
    "Unique": lambda x, sort, inverse: unique(x, sort, inverse)[:2],
    "Unique2": unique,
    "UniqueConsecutive": unique_consecutive,
    "UniqueDim": lambda x, sort, inverse, dim: unique(x, sort, inverse, True, dim),
}

"""The fallback in float16 against plain NumPy, and its time and memory at 40M elements."""

from __future__ import annotations

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

import ascend_aclnn as an
from benchmarks.operators import against_torch
from benchmarks.timing import best_times

#: Operator, its number of tensors, its other arguments, NumPy's expression and PyTorch's.
CASES: list[tuple[str, int, tuple[float, ...], Callable[..., Any], Callable[..., Any]]] = [
    ("addcmul", 3, (1.5,), lambda x, y, z: x + y * z * 1.5, partial(torch.addcmul, value=1.5)),
    ("sub", 2, (), np.subtract, torch.sub),
    ("ge_tensor", 2, (), np.greater_equal, torch.ge),
    ("reciprocal", 1, (), np.reciprocal, torch.reciprocal),
    ("log", 1, (), np.log, torch.log),
    ("tan", 1, (), np.tan, torch.tan),
    (
        "leaky_relu",
        1,
        (0.5,),
        lambda x: np.where(x > 0, x, x * 0.5),
        partial(torch.nn.functional.leaky_relu, negative_slope=0.5),
    ),
]


def _arrays(count: int, size: int, dtype: str) -> list[Any]:
    rng = np.random.default_rng(0)
    return [(rng.random(size, np.float32) + 0.5).astype(dtype) for _ in range(count)]


def _ours(name: str, arrays: list[Any], extra: tuple[float, ...]) -> Callable[[], an.Tensor]:
    return partial(an.operator(name), *(an.asarray(x, device="cpu") for x in arrays), *extra)


def main() -> None:
    print("operator      float16/NumPy  growth 4M-40M  PyTorch  memory/output")
    for name, count, extra, in_numpy, in_torch in CASES:
        halves = _arrays(count, 4_000_000, "float16")
        half, plain = best_times(_ours(name, halves, extra), partial(in_numpy, *halves))
        times = []
        for size in (4_000_000, 40_000_000):
            arrays = _arrays(count, size, "float32")
            ours = _ours(name, arrays, extra)
            times.append(against_torch(ours, partial(in_torch, *map(torch.from_numpy, arrays))))
        tracemalloc.start()
        out = ours()
        memory = tracemalloc.get_traced_memory()[1] / (out.size * out.dtype.itemsize)
        tracemalloc.stop()
        growth, theirs = (large / small for small, large in zip(*times, strict=True))
        print(f"{name:<12}{half / plain:>15.2f}{growth:>15.1f}{theirs:>9.1f}{memory:>15.2f}")


if __name__ == "__main__":
    main()

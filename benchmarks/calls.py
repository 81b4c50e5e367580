"""Host time per call, for addcmul on 4x2 float32 tensors, over a CANN that does nothing."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import cffi
import numpy as np
import torch

import ascend_aclnn as an
from benchmarks import null_cann
from benchmarks.timing import best_times

_PROTOTYPES = """
void *aclCreateTensor(const int64_t *, uint64_t, int, const int64_t *, int64_t, int,
                      const int64_t *, uint64_t, void *);
void *aclCreateScalar(void *, int);
int aclDestroyTensor(void *);
int aclDestroyScalar(void *);
int aclnnAddcmulGetWorkspaceSize(void *, void *, void *, void *, void *, uint64_t *, void **);
int aclnnAddcmul(void *, uint64_t, void *, void *);
"""


def by_hand(library: Path) -> Callable[[], None]:
    """Return the least cffi sequence with fresh descriptors: it allocates and checks nothing."""
    ffi = cffi.FFI()
    ffi.cdef(_PROTOTYPES)
    lib = ffi.dlopen(str(library))
    dims, strides = ffi.new("int64_t[]", [4, 2]), ffi.new("int64_t[]", [2, 1])
    value, size, executor = ffi.new("double *", 1.2), ffi.new("uint64_t *"), ffi.new("void **")
    data, null = ffi.cast("void *", 64), ffi.NULL

    def call() -> None:
        x = lib.aclCreateTensor(dims, 2, 0, strides, 0, 2, dims, 2, data)
        tensor1 = lib.aclCreateTensor(dims, 2, 0, strides, 0, 2, dims, 2, data)
        tensor2 = lib.aclCreateTensor(dims, 2, 0, strides, 0, 2, dims, 2, data)
        out = lib.aclCreateTensor(dims, 2, 0, strides, 0, 2, dims, 2, data)
        scalar = lib.aclCreateScalar(value, 11)
        lib.aclnnAddcmulGetWorkspaceSize(x, tensor1, tensor2, scalar, out, size, executor)
        lib.aclnnAddcmul(null, size[0], executor[0], null)
        lib.aclDestroyTensor(x)
        lib.aclDestroyTensor(tensor1)
        lib.aclDestroyTensor(tensor2)
        lib.aclDestroyTensor(out)
        lib.aclDestroyScalar(scalar)

    return call


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        null_cann.build(Path(folder))
        os.environ["ASCEND_HOME_PATH"] = folder
        values = np.ones((4, 2), np.float32)
        a, b, c = (an.asarray(values, device="npu") for _ in range(3))
        d, e, f = (an.asarray(values, device="cpu") for _ in range(3))
        x, y, z = (torch.tensor(values) for _ in range(3))
        plan = an.ops.addcmul.plan(a, b, c, 1.2)
        hand, eager, planned, fallback, pytorch = best_times(
            by_hand(Path(folder, "lib64/libopapi.so")),
            lambda: an.ops.addcmul(a, b, c, 1.2),
            lambda: plan.run(),
            lambda: an.ops.addcmul(d, e, f, 1.2),
            lambda: torch.addcmul(x, y, z, value=1.2),
            rounds=100,
            calls=300,
        )
    for name, ours, peer, theirs in (
        ("eager call", eager, "the hand-written cffi sequence", hand),
        ("plan.run()", planned, "PyTorch's eager CPU call", pytorch),
        ("fallback call", fallback, "PyTorch's eager CPU call", pytorch),
    ):
        print(
            f"{name:<16}{ours * 1e6:>6.2f} us{ours / theirs:>6.2f} x {peer} ({theirs * 1e6:.2f} us)"
        )


if __name__ == "__main__":
    main()

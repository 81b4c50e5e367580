"""A caller that shares nothing with the binding, and so can make the mistakes that it avoids."""

import ctypes
import os
import threading
from pathlib import Path

import numpy as np

FLOAT, INT64, BOOL, ND = 0, 9, 12, 2
TO_DEVICE, TO_HOST, ON_DEVICE = 1, 2, 3
SYNC, TIME_LINE = 1, 8


def int64s(values):
    return (ctypes.c_int64 * len(values))(*values)


class Raw:
    """Every C function as an attribute, with conveniences that assert success."""

    def __init__(self):
        lib = Path(os.environ["ASCEND_HOME_PATH"], "lib64")
        names = ("ascendcl", "nnopbase", "opapi")
        self._libraries = [ctypes.CDLL(str(lib / f"lib{name}.so")) for name in names]

    def __getattr__(self, name):
        function = next(getattr(lib, name) for lib in self._libraries if hasattr(lib, name))
        if name.startswith("aclCreate"):
            function.restype = ctypes.c_uint64
        elif name in ("aclGetRecentErrMsg", "aclrtGetSocName"):
            function.restype = ctypes.c_char_p
        return lambda *args: function(*(ctypes.c_int64(a) if type(a) is int else a for a in args))

    def get(self, name, *args, last=False, ctype=ctypes.c_uint64):
        cell = ctypes.pointer(ctype())
        assert getattr(self, name)(*((*args, cell) if last else (cell, *args))) == 0
        return cell[0]

    def stream(self):
        return self.get("aclrtCreateStream")

    def event(self, flags=SYNC):
        return self.get("aclrtCreateEventExWithFlag", flags)

    def malloc(self, size=4096):
        return self.get("aclrtMalloc", size, 0)

    def upload(self, values, dtype=np.float32):
        array = np.array(values, dtype)
        address, size = self.malloc(array.nbytes), array.nbytes
        assert self.aclrtMemcpy(address, size, array.ctypes.data, size, TO_DEVICE) == 0
        return address

    def download(self, address, count=4, dtype=np.float32):
        array = np.empty(count, dtype)
        size = array.nbytes
        assert self.aclrtMemcpy(array.ctypes.data, size, address, size, TO_HOST) == 0
        return array.tolist()

    def tensor(self, data, shape=(4,), strides=None, offset=0, storage=None, dtype=FLOAT):
        storage = shape if storage is None else [storage]
        view = (int64s(shape), len(shape), dtype, strides and int64s(strides), offset, ND)
        return self.aclCreateTensor(*view, int64s(storage), len(storage), data)

    def ints(self, *values):
        return self.aclCreateIntArray(int64s(values), len(values))

    def first(self, name, *args):
        """Return the status, the workspace size and the executor."""
        size, executor = ctypes.pointer(ctypes.c_uint64()), ctypes.pointer(ctypes.c_uint64())
        status = getattr(self, f"aclnn{name}GetWorkspaceSize")(*args, size, executor)
        return status, size[0], executor[0]

    def launch(self, name, *args, stream=0):
        """Run both phases, and return the first status that is not 0."""
        status, size, executor = self.first(name, *args)
        return status or getattr(self, f"aclnn{name}")(
            size and self.malloc(size), size, executor, stream
        )

    def copy(self, target, source, stream=0):
        return self.launch("InplaceCopy", self.tensor(target), self.tensor(source), stream=stream)

    def copier(self, target, source):
        """Return an executor that copies, and its descriptors."""
        tensors = self.tensor(target), self.tensor(source)
        status, _, executor = self.first("InplaceCopy", *tensors)
        assert status == 0
        return executor, *tensors


def on_thread(function):
    results = []
    thread = threading.Thread(target=lambda: results.append(function()))
    thread.start()
    thread.join()
    return results[0]

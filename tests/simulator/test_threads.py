"""The simulator under many threads, from Python and from C++."""

import ctypes
import gc
import sys
from concurrent.futures import ThreadPoolExecutor

from tests import simulated
from tests.simulator.raw import FLOAT

PROGRAM = r"""
#include <cstdio>
#include <thread>
#include "acl/acl.h"
#include "aclnnop/aclnn_nonzero.h"

int64_t count_nonzero(aclrtContext context, float first) {
    float host[] = {first, 0, 3};
    int64_t in[] = {3}, bound[] = {3, 1}, *dims;
    uint64_t size, rank;
    void *data, *indices, *workspace;
    aclOpExecutor *executor;
    if (aclrtGetCurrentContext(&data) != 107002 || aclrtSetCurrentContext(context)) return -1;
    aclrtMalloc(&data, 12, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc(&indices, 24, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(data, 12, host, 12, ACL_MEMCPY_HOST_TO_DEVICE);
    auto x = aclCreateTensor(in, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, in, 1, data);
    auto out = aclCreateTensor(bound, 2, ACL_INT64, nullptr, 0, ACL_FORMAT_ND, bound, 2, indices);
    aclnnNonzeroGetWorkspaceSize(x, out, &size, &executor);
    aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    aclnnNonzero(workspace, size, executor, nullptr);
    aclGetViewShape(out, &dims, &rank);
    int64_t count = dims[0];
    delete[] dims;
    return count;
}

int main() {
    aclrtContext context;
    int64_t counts[2];
    std::thread([&] { aclInit(nullptr), aclrtSetDevice(0), aclrtGetCurrentContext(&context); })
        .join();
    std::thread a([&] { counts[0] = count_nonzero(context, 0); });
    std::thread b([&] { counts[1] = count_nonzero(context, 1); });
    a.join(), b.join();
    printf("%ld %ld", counts[0], counts[1]);
}
"""


def test_threads_of_a_cpp_program_each_have_their_own_context(tmp_path):
    (tmp_path / "main.cpp").write_text(PROGRAM)
    program = simulated.compile_cpp(tmp_path / "main.cpp", tmp_path / "main", "-pthread")
    assert simulated.execute([program]).stdout == "1 2"


def test_threads_share_a_stream_without_losing_work(acl, simulator):
    stream = acl.stream()

    def work(number):
        assert acl.aclrtSetCurrentContext(acl.context) == 0
        for step in range(25):
            values = [number, step, 0, 1]
            target, source = acl.malloc(16), acl.upload(values)
            assert acl.copy(target, source, stream) == acl.aclrtSynchronizeStream(stream) == 0
            assert acl.download(target) == values
            assert acl.aclrtFree(source) == acl.aclrtFree(target) == 0

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(work, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert simulator.calls["aclnnInplaceCopy"] == 200


def test_no_finaliser_runs_inside_a_call(acl):
    class Waiter:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            statuses.append(acl.aclrtSynchronizeStream(0))

    statuses, data, thresholds = [], acl.upload([0] * 4), gc.get_threshold()
    one = acl.tensor(acl.upload([1] * 4))
    scalar = acl.aclCreateScalar(ctypes.pointer(ctypes.c_float(1)), FLOAT)
    try:
        for allocations in range(1, 41):
            assert acl.launch("InplaceAdd", acl.tensor(data), one, scalar) == 0
            gc.collect(0)
            gc.set_threshold(allocations)
            Waiter()
            assert acl.aclrtSynchronizeStream(0) == 0
            gc.set_threshold(*thresholds)
    finally:
        gc.set_threshold(*thresholds)
    gc.collect()
    assert (statuses, acl.download(data)) == ([0] * 40, [40] * 4)

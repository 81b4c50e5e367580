// Calls aclnnAdd once, and compares what it writes with the expected values.
// It needs only CANN. In this folder, after sourcing CANN's set_env.sh:
//
//   c++ -std=c++11 main.cpp -o reproduce -I"$ASCEND_HOME_PATH/include" -L"$ASCEND_HOME_PATH/lib64" -lascendcl -lnnopbase -lopapi
//   ./reproduce [device]
//
// For a custom operator, put -L<package>/op_api/lib -lcust_opapi in front of the libraries.
// The exit status is 0 if the result matches, 1 if it does not, and 2 if a call fails.
// The call itself is in run(), near the end.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iterator>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

// Declared here, because the operator's header has other names in other releases.
extern "C" aclnnStatus aclnnAddGetWorkspaceSize(
    const aclTensor *, const aclTensor *, const aclScalar *, aclTensor *, uint64_t *, aclOpExecutor **);
extern "C" aclnnStatus aclnnAdd(void *, uint64_t, aclOpExecutor *, aclrtStream);

namespace {

typedef std::vector<int64_t> Dims;
typedef std::vector<unsigned char> Bytes;
typedef std::complex<double> Value;

const size_t kGuard = 512;
std::vector<std::function<void()>> cleanups;

void require(int status, const char *what) {
    if (status == 0) return;
    const char *text = aclGetRecentErrMsg();
    std::printf("FAILED: %s returned %d. %s\n", what, status, text ? text : "");
    std::exit(2);
}
#define CALL(function, ...) require(function(__VA_ARGS__), #function)

template <typename T> T *owned(T *handle, aclnnStatus (*destroy)(const T *)) {
    require(handle == nullptr, "creating a descriptor");
    cleanups.push_back([=] { destroy(handle); });
    return handle;
}

void *allocate(size_t size) {
    void *memory = nullptr;
    CALL(aclrtMalloc, &memory, size, ACL_MEM_MALLOC_HUGE_FIRST);
    cleanups.push_back([=] { aclrtFree(memory); });
    return memory;
}

// Returns the data of a .npy file of format 1.0.
Bytes load(const char *path, size_t size) {
    std::ifstream file(path, std::ios::binary);
    Bytes data((std::istreambuf_iterator<char>(file)), std::istreambuf_iterator<char>());
    if (data.size() < 10 || data.size() != 10 + data[8] + 256u * data[9] + size) {
        std::printf("FAILED: %s is missing or damaged. Run this in the bundle's folder.\n", path);
        std::exit(2);
    }
    return Bytes(data.end() - size, data.end());
}

template <typename T> T read(const unsigned char *at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

double from_float16(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? std::ldexp(1024 + fraction, exponent - 25)
                                 : std::ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

Value decode(const unsigned char *at, aclDataType type) {
    const unsigned char widened[] = {0, 0, at[0], type == ACL_BF16 ? at[1] : at[0]};
    switch (type) {
    case ACL_FLOAT16: return from_float16(read<uint16_t>(at));
    case ACL_BF16: return read<float>(widened);
    case ACL_FLOAT: return read<float>(at);
    case ACL_DOUBLE: return read<double>(at);
    case ACL_COMPLEX64: return Value(read<float>(at), read<float>(at + 4));
    case ACL_COMPLEX128: return Value(read<double>(at), read<double>(at + 8));
    case ACL_INT8: return read<int8_t>(at);
    case ACL_INT16: return read<int16_t>(at);
    case ACL_INT32: return read<int32_t>(at);
    case ACL_INT64: return read<int64_t>(at);
    case ACL_UINT16: return read<uint16_t>(at);
    case ACL_UINT32: return read<uint32_t>(at);
    case ACL_UINT64: return read<uint64_t>(at);
    default: return *at;
    }
}

bool near(Value got, Value want, double rtol, double atol) {
    auto is_nan = [](Value x) { return std::isnan(x.real()) || std::isnan(x.imag()); };
    if (got == want || (is_nan(got) && is_nan(want))) return true;
    double error = std::abs(got - want);
    return std::isfinite(error) && error <= atol + rtol * std::abs(want);
}

int64_t count(const Dims &shape) {
    int64_t product = 1;
    for (int64_t size : shape) product *= size;
    return product;
}

// The memory behind one or more tensors, between guard bytes.
struct Storage {
    const char *path;
    int64_t size;
    aclDataType type;
    size_t item;
    Bytes before, after;
    unsigned char *device;

    Storage(const char *path, int64_t size, aclDataType type, unsigned char guard)
        : path(path), size(size), type(type), item(aclDataTypeSize(type)) {
        Bytes data = load(path, size * item);
        before.assign((data.size() + 511) / 512 * 512 + 2 * kGuard, guard);
        std::copy(data.begin(), data.end(), before.begin() + kGuard);
        device = static_cast<unsigned char *>(allocate(before.size()));
        CALL(aclrtMemcpy, device, before.size(), before.data(), before.size(), ACL_MEMCPY_HOST_TO_DEVICE);
    }

    void download() {
        if (!after.empty()) return;
        after.resize(before.size());
        CALL(aclrtMemcpy, after.data(), after.size(), device, after.size(), ACL_MEMCPY_DEVICE_TO_HOST);
    }

    bool intact() {
        download();
        auto first = std::mismatch(before.begin(), before.end(), after.begin()).first;
        if (first == before.end()) return true;
        std::printf("%s: memory outside the outputs changed, first at byte %lld; the data has %zu\n", path,
                    static_cast<long long>(first - before.begin()) - static_cast<long long>(kGuard), size * item);
        return false;
    }
};

struct Tensor {
    const char *name;
    Storage &storage;
    Dims shape, strides;
    int64_t offset;
    aclTensor *handle;

    Tensor(const char *name, Storage &storage, Dims shape, Dims strides, int64_t offset, aclFormat format)
        : name(name), storage(storage), shape(shape), strides(strides), offset(offset) {
        const int64_t none = 0;
        handle = aclCreateTensor(shape.empty() ? &none : shape.data(), shape.size(), storage.type,
                                 shape.empty() ? &none : strides.data(), offset, format, &storage.size, 1,
                                 storage.device + kGuard);
        require(handle == nullptr, "aclCreateTensor");
    }

    // For a tensor that no list owns.
    aclTensor *alone() { return owned(handle, aclDestroyTensor); }

    // Returns where the element with this row-major index is in the storage's bytes.
    size_t place(int64_t index) const {
        int64_t element = offset;
        for (size_t axis = shape.size(); axis--; index /= shape[axis]) element += index % shape[axis] * strides[axis];
        return kGuard + element * storage.item;
    }

    void allow_writes() {
        storage.download();
        for (int64_t i = 0, n = count(shape); i < n; ++i)
            std::memcpy(&storage.before[place(i)], &storage.after[place(i)], storage.item);
    }

    void skip() {
        allow_writes();
        std::printf("%s: not compared, as its values are random or unspecified\n", name);
    }

    bool matches(const char *path, const Dims &wanted, double rtol, double atol) {
        allow_writes();
        const aclDataType type = storage.type;
        const bool is_complex = type == ACL_COMPLEX64 || type == ACL_COMPLEX128;
        const bool is_real = type == ACL_FLOAT16 || type == ACL_BF16 || type == ACL_FLOAT || type == ACL_DOUBLE;
        const aclDataType wide = is_complex ? ACL_COMPLEX128 : is_real ? ACL_DOUBLE : type;
        const size_t step = aclDataTypeSize(wide);
        const Bytes expected = load(path, count(wanted) * step);
        long long wrong = 0, total = count(wanted);
        for (long long i = 0; i < total; ++i) {
            const unsigned char *got = &storage.after[place(i)], *want = &expected[i * step];
            const Value a = decode(got, type), b = decode(want, wide);
            if (is_complex || is_real ? near(a, b, rtol, atol) : !std::memcmp(got, want, step)) continue;
            if (++wrong > 5) continue;
            if (is_complex)
                std::printf("%s: element %lld is %.9g%+.9gi, expected %.9g%+.9gi\n", name, i, a.real(), a.imag(), b.real(), b.imag());
            else
                std::printf("%s: element %lld is %.9g, expected %.9g\n", name, i, a.real(), b.real());
        }
        std::printf("%s: %lld of %lld elements are wrong\n", name, wrong, total);
        return wrong == 0;
    }

    // Where the shape depends on the data, the operator writes it into the descriptor.
    bool has_shape(const Dims &wanted) const {
        int64_t *dims = nullptr;
        uint64_t rank = 0;
        CALL(aclGetViewShape, handle, &dims, &rank);
        const Dims reported(dims, dims + rank);
        delete[] dims;
        if (reported == wanted) return true;
        std::printf("%s: has %lld elements, expected %lld\n", name, static_cast<long long>(count(reported)),
                    static_cast<long long>(count(wanted)));
        return false;
    }
};

inline aclScalar *scalar(const char *bytes, aclDataType type) {
    double value[2];
    std::memcpy(value, bytes, aclDataTypeSize(type));
    return aclCreateScalar(value, type);
}
inline aclScalar *alone(aclScalar *handle) { return owned(handle, aclDestroyScalar); }

// CANN wants a pointer even for an empty array.
template <typename T, typename Element, typename Pointer>
T *array(std::initializer_list<Element> values, T *(*create)(Pointer, uint64_t), aclnnStatus (*destroy)(const T *)) {
    const Element none = Element();
    return owned(create(values.size() ? values.begin() : &none, values.size()), destroy);
}
inline aclIntArray *ints(std::initializer_list<int64_t> x) { return array(x, aclCreateIntArray, aclDestroyIntArray); }
inline aclFloatArray *floats(std::initializer_list<float> x) { return array(x, aclCreateFloatArray, aclDestroyFloatArray); }
inline aclBoolArray *bools(std::initializer_list<bool> x) { return array(x, aclCreateBoolArray, aclDestroyBoolArray); }
inline aclTensorList *tensors(std::initializer_list<aclTensor *> x) { return array(x, aclCreateTensorList, aclDestroyTensorList); }
inline aclScalarList *scalars(std::initializer_list<aclScalar *> x) { return array(x, aclCreateScalarList, aclDestroyScalarList); }

bool run(aclrtStream stream) {
    // A storage is a file, its number of elements, its dtype and the byte around it.
    // A tensor is a name, a storage, a shape, strides, an offset and a format.
    Storage s0("storage0.npy", 6, ACL_BF16, 0xc1);
    Storage s1("storage1.npy", 4, ACL_BF16, 0xc2);
    Tensor t0("self", s0, {2, 2}, {3, 1}, 1, static_cast<aclFormat>(2));  // ND
    Tensor t1("other", s0, {2}, {3}, 0, static_cast<aclFormat>(2));  // ND
    Tensor t2("out", s1, {2, 2}, {2, 1}, 0, static_cast<aclFormat>(2));  // ND

    uint64_t size = 0;
    aclOpExecutor *executor = nullptr;
    require(aclnnAddGetWorkspaceSize(
        t0.alone(),  // self
        t1.alone(),  // other
        alone(scalar("\x02\x00\x00\x00\x00\x00\x00\x00", ACL_INT64 /* 2 */)),  // alpha
        t2.alone(),  // out
        &size, &executor), "aclnnAddGetWorkspaceSize");
    CALL(aclnnAdd, size ? allocate(size) : nullptr, size, executor, stream);
    CALL(aclrtSynchronizeStream, stream);

    // An element matches if |got - expected| <= atol + rtol * |expected|; rtol comes first.
    bool ok = true;
    ok &= t2.matches("expected0.npy", {2, 2}, 0.016, 0.128);
    ok &= s0.intact();
    ok &= s1.intact();
    return ok;
}

}  // namespace

int main(int argc, char **argv) {
    const int device = argc > 1 ? std::atoi(argv[1]) : 0;
    aclrtStream stream = nullptr;
    CALL(aclInit, nullptr);
    CALL(aclrtSetDevice, device);
    CALL(aclrtCreateStream, &stream);
    const bool ok = run(stream);
    std::printf("%s: aclnnAdd on device %d (%s)\n", ok ? "MATCH" : "MISMATCH", device, aclrtGetSocName());
    for (; !cleanups.empty(); cleanups.pop_back()) cleanups.back()();
    CALL(aclrtDestroyStream, stream);
    CALL(aclrtResetDevice, device);
    require(aclFinalize(), "aclFinalize");
    return ok ? 0 : 1;
}

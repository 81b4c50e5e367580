"""A first look. It runs on an NPU if there is one, and on the NumPy fallback if not."""

import ascend_aclnn as an

print("device:", repr(an.current_device()))

x = an.asarray([[0.0, 1.0], [2.0, 3.0]])
y = an.ops.addcmul(x, x, x, 1.5)  # aclnnAddcmul: output allocated, both phases, queued
print("x + 1.5 * x * x:", y.tolist())

an.ops.inplace_sub(y[:, 1], x[0], 2)  # Views work, also as outputs.
print("its second column, less 2 * x[0]:", y.tolist())

print("row sums:", an.ops.reduce_sum(y, [1]).tolist())
print("padded:", an.ops.reflection_pad1d(x, [1, 1]).tolist())

try:
    an.ops.addcmul(x, x, an.asarray([1.0, 2.0, 3.0]))
except an.ParameterError as error:
    print(f"refused with {error.status}: {error}")

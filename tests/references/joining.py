import torch


def slice_v2(x, starts, ends, axes, steps):
    axes, steps = axes or range(len(starts)), steps or [1] * len(starts)
    for bounds in zip(axes, starts, ends, steps, strict=True):
        x = torch.ops.aten.slice(x, *bounds)
    return x


def assign(var, value, begin, end, strides, axes):
    slice_v2(var, begin, end, axes, strides).copy_(value)
    return var


REFERENCES = {
    "Cat": torch.cat,
    "Stack": torch.stack,
    "SplitTensor": torch.split,
    "SplitWithSize": torch.split,
    "Slice": torch.ops.aten.slice,
    "SliceV2": slice_v2,
    "StridedSliceAssignV2": assign,
}

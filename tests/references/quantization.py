import torch


def quantize(x, scales, zero_points, dtype, axis):
    shape = [-1 if i == axis % x.ndim else 1 for i in range(x.ndim)]
    steps = x / scales.reshape(shape) + (0 if zero_points is None else zero_points.reshape(shape))
    dtype = getattr(torch, dtype)
    return steps.round().clamp(torch.iinfo(dtype).min, torch.iinfo(dtype).max).to(dtype)


def per_channel(x, scale, zero_point, axis, low, high):
    zero_point = zero_point.float() if zero_point.is_floating_point() else zero_point
    return torch.ops.aten.fake_quantize_per_channel_affine_cachemask(
        x.float(), scale.float(), zero_point, axis, low, high
    )


def per_tensor(x, scale, zero_point, enabled, low, high):
    return torch._fake_quantize_per_tensor_affine_cachemask_tensor_qparams(
        x.float(), scale.float(), zero_point, torch.tensor([int(enabled)]), low, high
    )


REFERENCES = {
    "Quantize": quantize,
    "FakeQuantPerChannelAffineCachemask": per_channel,
    "FakeQuantPerTensorAffineCachemask": per_tensor,
}

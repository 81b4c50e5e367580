import torch

REFERENCES = {
    "Permute": torch.permute,
    "Expand": torch.Tensor.expand,
    "Flatten": lambda x, axis: x.reshape(x.shape[:axis].numel(), -1),
    "ChannelShuffle": lambda x, groups: x.unflatten(1, (groups, -1)).transpose(1, 2).flatten(1, 2),
    "Roll": lambda x, shifts, dims: x.roll(shifts, dims or ()),
    "Repeat": torch.Tensor.repeat,
    "RepeatInterleave": lambda x, repeats, _: x.repeat_interleave(repeats),
    "RepeatInterleaveInt": lambda x, repeats, _: x.repeat_interleave(repeats),
    "RepeatInterleaveWithDim": lambda x, repeats, dim, _: x.repeat_interleave(repeats, dim),
    "RepeatInterleaveIntWithDim": lambda x, repeats, dim, _: x.repeat_interleave(repeats, dim),
    "RepeatInterleaveTensor": lambda repeats, _: torch.repeat_interleave(repeats),
}
